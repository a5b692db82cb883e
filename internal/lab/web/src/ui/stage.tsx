import { ChevronDown, ChevronUp, CloudRain, Maximize, Minus, Plus, X } from "lucide-preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { deviceKinds } from "../devices";
import { MapView, refit, steer } from "../map/view";
import type { World } from "../protocol";
import type { Scene } from "../scene";
import * as store from "../store";
import { clock, drawing, edit, level, notice, pondSettings, problem, scene, send, stage } from "../store";
import { tool } from "../tools";
import { clamp, figure } from "../units";
import { WaterView } from "../water/view";
import { Legend, OverlayPicker, Readout } from "./legend";
import { Button } from "./parts";
import { ToolOptions } from "./toolbox";

interface View {
  frame(scene: Scene, now: number, elapsed: number): void;
  dispose(): void;
}

/** Runs a view for as long as its component is shown. */
function useView(make: () => View) {
  useEffect(() => {
    let view: View;
    try {
      view = make();
    } catch {
      notice.value = { text: "This browser has no WebGL 2, which the lab needs to draw the world." };
      return;
    }
    let last = performance.now();
    let request = requestAnimationFrame(function animate(now) {
      request = requestAnimationFrame(animate);
      const [shown, elapsed] = [scene.peek(), Math.max(now - last, 0)];
      last = now;
      shown?.glide(elapsed);
      if (shown && store.dialog.peek() !== "gallery") view.frame(shown, now, elapsed);
    });
    return () => {
      cancelAnimationFrame(request);
      view.dispose();
    };
  }, []);
}

export const hasSurface = (world: World) => !world.side && world.width > 0 && world.liquids.length > 0;

export function changeLevel(by: number) {
  level.value = clamp(level.value + by, 0, (scene.value?.world.levels ?? 1) - 1);
}

function MapStage({ world }: { world: World }) {
  const [below, above] = [useRef<HTMLCanvasElement>(null), useRef<HTMLCanvasElement>(null)];
  useView(() => new MapView(below.current as HTMLCanvasElement, above.current as HTMLCanvasElement));
  return (
    <>
      <canvas ref={below} />
      <canvas ref={above} class={`map ${tool.value.gesture}`} aria-label="The map" />
      {world.width === 0 ? (
        <p class="nothing">This scenario has no map. Its things are in the inspector, and its probes below.</p>
      ) : (
        <>
          <OverlayPicker world={world} />
          <Legend />
          <Readout />
          <div class="steering">
            {world.levels > 1 && (
              <div class="float">
                <Button icon={ChevronUp} label="Level above" tip="PageUp" bare onClick={() => changeLevel(1)} />
                <output title="Level">{world.z + level.value}</output>
                <Button icon={ChevronDown} label="Level below" tip="PageDown" bare onClick={() => changeLevel(-1)} />
              </div>
            )}
            <div class="float">
              <Button icon={Plus} label="Zoom in" tip="+" bare onClick={() => steer((camera) => camera.zoom(1.4))} />
              <Button icon={Minus} label="Zoom out" tip="−" bare onClick={() => steer((camera) => camera.zoom(0.7))} />
              <Button icon={Maximize} label="Fit the map" tip="0" bare onClick={refit} />
            </div>
          </div>
        </>
      )}
    </>
  );
}

function WaterStage({ isPond }: { isPond: boolean }) {
  const canvas = useRef<HTMLCanvasElement>(null);
  useView(() => new WaterView(canvas.current as HTMLCanvasElement, isPond));
  return <canvas ref={canvas} class="water" aria-label="The water" />;
}

interface SliderProps {
  label: string;
  value: number;
  range: [number, number];
  suffix?: string;
  /** It is set only once it is let go. */
  costly?: boolean;
  set(value: number): void;
}

/** A Slider has a logarithmic scale. */
function Slider({ label, value, range: [low, high], suffix = "", costly, set }: SliderProps) {
  const [held, hold] = useState<number>();
  const read = (event: Event) => Number((10 ** (event.currentTarget as HTMLInputElement).valueAsNumber).toPrecision(2));
  return (
    <label>
      {label}
      <input
        type="range"
        min={Math.log10(low)}
        max={Math.log10(high)}
        step="any"
        value={Math.log10(held ?? Math.max(value, low))}
        onInput={(event) => {
          hold(read(event));
          if (!costly) set(read(event));
        }}
        onChange={(event) => {
          set(read(event));
          hold(undefined);
        }}
      />
      <output>{figure(held ?? value, 2) + suffix}</output>
    </label>
  );
}

function PondOptions() {
  const settings = pondSettings.value;
  const set = (key: string) => (value: number) => send("pond", { pond: { settings: { ...settings, [key]: value } } });
  return (
    <div class="options">
      <Slider label="Slow motion" value={settings.speed} range={[0.02, 1]} suffix="×" set={set("speed")} />
      <Slider label="Dissipation" value={settings.dissipation} range={[0.001, 0.1]} set={set("dissipation")} />
      <Slider label="Rain" value={settings.rain} range={[0.001, 1]} set={set("rain")} />
    </div>
  );
}

function WaterOptions({ world }: { world: World }) {
  const addRain = () => {
    const cells = [...store.inFile([0, 0]), ...store.inFile([world.width - 1, world.height - 1])];
    const rain = deviceKinds(world).find(({ name }) => name === "rain");
    edit("rain", { thing: { name: "rain", keys: { ...rain?.keys, cells, ...rain?.figures }, param: "rate" } });
  };
  const setFriction = (value: number) => edit("dissipation", { friction: value });
  const setSpeed = (speed: number) => send("speed", { speed });
  return (
    <div class="options">
      <Slider label="Slow motion" value={clock.value.speed} range={[0.05, 1]} suffix="×" set={setSpeed} />
      <Slider
        label="Dissipation"
        value={drawing.value.friction}
        range={[0.1, 100]}
        suffix="×"
        costly
        set={setFriction}
      />
      <Button icon={CloudRain} label="Add rain" kind="raised" onClick={addRain} />
    </div>
  );
}

function Trouble() {
  const shown = problem.value;
  if (!shown) return null;
  const stopped = shown.title === "The run has stopped";
  return (
    <div class="problem float" role="alert">
      <h2>
        {shown.title}
        {!stopped && <Button icon={X} label="Dismiss" bare onClick={() => send("dismiss")} />}
      </h2>
      <p>{shown.message}</p>
      {shown.lines.length > 0 && (
        <pre>
          {shown.lines.map((line, i) => (
            <code key={shown.first + i} class={shown.first + i === shown.line ? "at" : ""} data-line={shown.first + i}>
              {line}
            </code>
          ))}
        </pre>
      )}
      {stopped && drawing.value.undo && (
        <Button label={`Undo ${drawing.value.undo}`} kind="raised" onClick={() => send("undo")} />
      )}
    </div>
  );
}

export function Stage({ world }: { world: World }) {
  const shown = stage.value;
  const { replayed } = clock.value;
  const flat = !hasSurface(world);
  const tab = (name: typeof shown, label: string, tip?: string) => (
    <Button
      label={label}
      tip={tip}
      pressed={shown === name}
      disabled={name === "water" && flat}
      onClick={() => (stage.value = name)}
    />
  );
  return (
    <>
      <div class="bar">
        {shown === "map" && <ToolOptions world={world} />}
        {shown === "water" && <WaterOptions world={world} />}
        {shown === "pond" && <PondOptions />}
        <div class="segments">
          {tab("map", "Map", "V")}
          {tab("water", "3D", flat ? "for liquids on a map that is seen from the top" : "V")}
          {tab("pond", "Pond")}
        </div>
      </div>
      <div class={`stage ${shown}`}>
        {shown === "map" ? <MapStage world={world} /> : <WaterStage key={shown} isPond={shown === "pond"} />}
        {shown !== "map" && <p class="readout float">Click to splash. Drag to turn, and scroll to zoom.</p>}
        {replayed !== undefined && <p class="replaying float">Replaying… {Math.round(replayed * 100)} %</p>}
        <Trouble />
      </div>
    </>
  );
}
