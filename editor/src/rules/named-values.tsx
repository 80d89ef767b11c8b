/** Lines of a form that the user names, adds and removes. */
import { X } from "lucide-preact";
import type { ComponentChildren, VNode } from "preact";
import type { Rule } from "turnwise";
import { quoted } from "../brain/condition.js";
import { isWrittenHere, overlay } from "../brain/destination.js";
import type { Field } from "../brain/field.js";
import { faultOfName, type Noun } from "../brain/naming.js";
import { isMap } from "../brain/sources.js";
import { IconButton } from "../ui/button.js";
import { isNumeral, Labelled, TextInput } from "../ui/inputs.js";
import { announce } from "../ui/toasts.js";

interface NamedProps {
  readonly name: string;
  readonly children: ComponentChildren;
  /** Missing where it cannot be removed. */
  onRemove?(): void;
}

export function NamedValue({ name, children, onRemove }: NamedProps): VNode {
  return (
    <Labelled name={name}>
      {children}
      <IconButton icon={X} label={`Remove ${name}`} disabled={!onRemove} onClick={onRemove} />
    </Labelled>
  );
}

export const removerOf = (field: Field): (() => void) | undefined =>
  isWrittenHere(field) ? () => field.set(undefined) : undefined;

interface NewNameProps {
  readonly noun: Noun;
  readonly taken: readonly string[];
  onAdd(name: string): void;
}

export function NewName({ noun, taken, onAdd }: NewNameProps): VNode {
  const add = (typed: string): void => {
    const name = typed.trim();
    const fault = name && faultOfName(noun, name, taken);
    if (fault) announce(fault, "warn");
    else if (name) onAdd(name);
  };
  const forAll = overlay.value && (noun === "param" || noun === "variable") ? ", for all" : "";
  return (
    <TextInput label={`New ${noun}`} placeholder={`Name a new ${noun}${forAll}…`} value="" whenDone onChange={add} />
  );
}

/** A rule's `set`. */
type Variables = NonNullable<Rule["set"]>;
type Stored = Variables[string];

export function setVariable(field: Field<Variables>, name: string, value: Stored | undefined): void {
  const all = { ...field.value, [name]: value } as Variables;
  const isEmpty = Object.values(all).every((inner) => inner === undefined);
  field.set(isEmpty ? undefined : all);
}

function showStored(value: Stored): string {
  if (isMap(value)) return String(value.of);
  return typeof value === "string" ? quoted(value) : String(value ?? "");
}

function readStored(text: string, takesFormulas: boolean): Stored {
  if (text === "") return null;
  if (text === "true" || text === "false") return text === "true";
  if (isNumeral(text)) return Number(text);
  if (/^("[^"]*"|'[^']*')$/.test(text)) return text.slice(1, -1);
  return takesFormulas ? { of: text } : text;
}

interface VariableProps {
  readonly name: string;
  readonly value: Stored | undefined;
  /** Whether a rule sets it, and may use a formula. If not, this is its starting value. */
  readonly isSet?: boolean;
  onChange(value: Stored): void;
}

export function VariableInput({ name, value = null, isSet = false, onChange }: VariableProps): VNode {
  return (
    <TextInput
      label={isSet ? `Set ${name} to` : `${name} starts as`}
      look="code"
      placeholder="nothing"
      value={showStored(value)}
      whenDone
      onChange={(text) => onChange(readStored(text.trim(), isSet))}
    />
  );
}

export function VariableList({ field }: { field: Field<Variables> }): VNode {
  return (
    <>
      {Object.entries(isMap(field.value) ? field.value : {}).map(([name, value]) => (
        <NamedValue key={name} name={name} onRemove={() => setVariable(field, name, undefined)}>
          <VariableInput name={name} value={value} isSet onChange={(next) => setVariable(field, name, next)} />
        </NamedValue>
      ))}
    </>
  );
}
