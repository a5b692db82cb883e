import { Check, Clock, X } from "lucide-preact";
import { useState } from "preact/hooks";
import { drawing, edit, limits, probes, send, solver } from "../store";
import { figure, spelt } from "../units";
import { Button, Entry, onFields, Section } from "./parts";

const verdicts = {
  held: { Icon: Check, word: "Held" },
  failed: { Icon: X, word: "Failed" },
  "not reached": { Icon: Clock, word: "Not yet judged" },
};

const options = (list: { name: string }[]) =>
  list.map(({ name }) => (
    <option key={name} value={name}>
      {spelt(name)}
    </option>
  ));

function NewLimit() {
  const [when, setWhen] = useState("now");
  const [name, setName] = useState("");
  const probe = probes.value.find((each) => each.name === name) ?? probes.value.at(-1);
  if (!probe) return <p>Inspect a cell or a thing, and pin a reading. You can then set a limit on it here.</p>;
  return (
    <form onSubmit={onFields((limit) => edit("limit", { limit }))}>
      <select name="probe" aria-label="Reading" value={probe.name} onChange={(e) => setName(e.currentTarget.value)}>
        {options(probes.value)}
      </select>
      <select name="side" aria-label="Side">
        <option value="above">is above</option>
        <option value="below">is below</option>
      </select>
      <input name="bound" aria-label="Bound" placeholder={probe.text} required />
      <select name="when" aria-label="When" value={when} onChange={(event) => setWhen(event.currentTarget.value)}>
        <option value="now">from now on</option>
        <option value="">throughout</option>
        <option value="at">at the time</option>
        <option value="after">after the time</option>
      </select>
      {(when === "at" || when === "after") && (
        <input name="time" aria-label="Time" placeholder={`${figure(drawing.value.duration)} s`} required />
      )}
      <Button label="Add the limit" kind="raised" />
    </form>
  );
}

function Solve() {
  const { params, duration } = drawing.value;
  const { runs, text, param, value } = solver.value ?? {};
  if (params.length === 0) return <p>Place a device. Its main figure becomes a parameter that can be solved for.</p>;
  return (
    <>
      <p>Finds the value at which the limits start or stop holding, in runs of {figure(duration)} s.</p>
      <form onSubmit={onFields((solve) => send("solve", { solve }))}>
        <select name="param" aria-label="Parameter" class="whole">
          {options(params)}
        </select>
        <input name="low" aria-label="From" placeholder="from, with its unit" required />
        <input name="high" aria-label="To" placeholder="to" required />
        {runs === undefined ? (
          <Button key="solve" label="Solve" kind="primary whole" />
        ) : (
          <Button key="stop" label={`Stop (${runs} tried)`} kind="raised whole" onClick={() => send("stop-solving")} />
        )}
      </form>
      {text && (
        <div class="answer">
          <p>{text}</p>
          {param && value && (
            <Button
              label={`Use ${value}`}
              kind="raised"
              onClick={() => edit("param", { params: { [param]: value } })}
            />
          )}
        </div>
      )}
    </>
  );
}

export function Limits() {
  const { params } = drawing.value;
  return (
    <article>
      <Section title="Limits">
        {limits.value.map(({ text, verdict, detail, probe }, i) => {
          const { Icon, word } = verdicts[verdict];
          return (
            <div key={`${i} ${text}`} class={`limit ${verdict}`}>
              <Icon size={16} />
              <b>{spelt(text)}</b>
              {probe && (
                <Button icon={X} label="Drop this limit" bare onClick={() => edit("limit", { dropLimit: i + 1 })} />
              )}
              <small>{detail ? `${word}: ${detail}` : word}</small>
            </div>
          );
        })}
        <NewLimit />
      </Section>
      {params.length > 0 && (
        <Section title="Parameters">
          {params.map(({ name, value }) => (
            <Entry
              key={name}
              label={spelt(name)}
              value={value}
              onCommit={(to) => edit("param", { params: { [name]: to } })}
            />
          ))}
        </Section>
      )}
      <Section title="Solve">
        <Solve />
      </Section>
    </article>
  );
}
