import type { LucideIcon } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";

interface ButtonProps {
  icon?: LucideIcon;
  label: string;
  /** Shown on hover, with the label, such as its shortcut. */
  tip?: string;
  /** Only the icon shows. */
  bare?: boolean;
  kind?: string;
  pressed?: boolean;
  disabled?: boolean;
  onClick?(): void;
}

export function Button({ icon: Icon, label, tip, bare, kind = "", pressed, disabled, onClick }: ButtonProps) {
  return (
    <button
      type={onClick ? "button" : "submit"}
      class={`${kind} ${bare ? "bare" : ""}`}
      aria-label={label}
      aria-pressed={pressed}
      title={tip ? `${label} (${tip})` : bare ? label : undefined}
      disabled={disabled}
      onClick={onClick}
    >
      {Icon && <Icon size={16} />}
      {!bare && <span>{label}</span>}
    </button>
  );
}

interface EntryProps {
  label: string;
  value: string;
  placeholder?: string;
  onCommit(value: string): void;
}

/** An Entry shows the server's value, but for the time that it is being typed in. */
export function Entry({ label, value, placeholder, onCommit }: EntryProps) {
  const [typing, setTyping] = useState<string>();
  return (
    <label class="row entry">
      <span>{label}</span>
      <input
        value={typing ?? value}
        placeholder={placeholder}
        spellcheck={false}
        onInput={(event) => setTyping(event.currentTarget.value)}
        onKeyDown={(event) => event.key === "Enter" && event.currentTarget.blur()}
        onBlur={() => {
          if (typing?.trim() && typing !== value) onCommit(typing);
          setTyping(undefined);
        }}
      />
    </label>
  );
}

export function Section({ title, children }: { title: string; children: ComponentChildren }) {
  return (
    <section>
      <h3>{title}</h3>
      {children}
    </section>
  );
}

export function Warnings({ warnings }: { warnings: string[] }) {
  if (warnings.length === 0) return null;
  return (
    <Section title="Warnings">
      {warnings.map((warning) => (
        <p key={warning}>{warning}</p>
      ))}
    </Section>
  );
}

/** Gives a form's fields by name when it is submitted. */
export function onFields(take: (fields: Record<string, string>) => void) {
  return (event: SubmitEvent) => {
    event.preventDefault();
    take(Object.fromEntries(new FormData(event.target as HTMLFormElement)) as Record<string, string>);
  };
}
