/** Form controls. Each takes a `label`, which names it for screen readers whether or not it is shown. */

import { type ComponentChildren, createContext, type VNode } from "preact";
import { useContext, useId, useRef, useState } from "preact/hooks";
import { announce } from "./toasts.js";
import "./inputs.css";

interface Control<Value> {
  readonly label: string;
  readonly value: Value;
  onChange(value: Value): void;
}

export interface Item {
  readonly value: string;
  readonly label?: string;
  readonly group?: string;
}

/** Draws the control again after each change, which puts it back if its owner has refused that. */
function useRefusable<Value>(onChange: (value: Value) => void): (value: Value) => void {
  const [, redraw] = useState({});
  return (value) => {
    onChange(value);
    redraw({});
  };
}

/** A value that is not among the items is shown all the same. */
export function Select({ label, value, items, onChange }: Control<string> & { items: readonly Item[] }): VNode {
  const all = items.some((item) => item.value === value) ? items : [{ value }, ...items];
  const choose = useRefusable(onChange);
  const optionsOf = (group: string | undefined): VNode[] =>
    all
      .filter((item) => item.group === group)
      .map((item) => (
        <option key={item.value} value={item.value}>
          {item.label ?? item.value}
        </option>
      ));
  return (
    <span class="select">
      <select
        class="input menu"
        aria-label={label}
        value={value}
        onChange={(event) => choose(event.currentTarget.value)}
      >
        {[...new Set(all.map(({ group }) => group))].map((group) =>
          group === undefined ? (
            optionsOf(group)
          ) : (
            <optgroup key={group} label={group}>
              {optionsOf(group)}
            </optgroup>
          ),
        )}
      </select>
    </span>
  );
}

/** Notes how things stand, and returns the means to put them back. Without one, a box reports its old value again. */
export const Checkpoint = createContext<(() => () => void) | undefined>(undefined);

interface TextProps extends Control<string> {
  readonly placeholder?: string;
  readonly suggestions?: readonly string[];
  readonly look?: "text" | "code" | "number";
  /** Reports on Enter and on leaving, for text that is wrong while half typed. By default, at every key. */
  readonly whenDone?: boolean;
  isValid?(text: string): boolean;
}

export function TextInput(props: TextProps): VNode {
  const { label, value, onChange, placeholder, suggestions, look = "text", whenDone, isValid = () => true } = props;
  // What is being typed stays as typed, though the file may come to spell it otherwise.
  const [typed, setTyped] = useState<{ text: string; over?: string }>();
  if (typed && typed.over === undefined) typed.over = value;
  const text = typed?.over === value ? typed.text : value;
  const list = useId();
  // "0,5" starts as the number 0, which must not stay once the rest is typed.
  const checkpoint = useContext(Checkpoint);
  const takeBack = useRef<() => void>(undefined);
  const type = (written: string): void => {
    takeBack.current ??= checkpoint?.() ?? (() => onChange(value));
    if (isValid(written)) report(written);
    else if (look === "number") takeBack.current();
  };
  const report = (written: string): void => void (isValid(written) && written !== value && onChange(written));
  const finish = (written: string): void => {
    if (!isValid(written) && look === "number")
      announce(`${label}: “${written}” is not a number such as 2 or 0.5.`, "warn");
    takeBack.current = undefined;
    if (!whenDone) return;
    report(written);
    setTyped(undefined);
  };
  return (
    <>
      <input
        class={`input ${look}`}
        aria-label={label}
        aria-invalid={!isValid(text)}
        value={text}
        placeholder={placeholder}
        spellcheck={false}
        autocomplete="off"
        inputMode={look === "number" ? "decimal" : undefined}
        list={suggestions && list}
        onInput={({ currentTarget }) => {
          setTyped({ text: currentTarget.value });
          if (!whenDone) type(currentTarget.value);
        }}
        onChange={({ currentTarget }) => finish(currentTarget.value)}
        onBlur={() => {
          takeBack.current = undefined;
          setTyped(undefined);
        }}
      />
      {suggestions && (
        <datalist id={list}>
          {suggestions.map((suggestion) => (
            <option key={suggestion} value={suggestion} />
          ))}
        </datalist>
      )}
    </>
  );
}

export const isNumeral = (text: string): boolean => /^\s*-?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?\s*$/i.test(text);

interface NumberProps extends Control<number | undefined> {
  readonly placeholder?: string;
  readonly whenDone?: boolean;
}

/** With a `placeholder`, it may be left empty. */
export function NumberInput({ value, onChange, ...rest }: NumberProps): VNode {
  return (
    <TextInput
      {...rest}
      look="number"
      value={String(value ?? "")}
      isValid={(text) => isNumeral(text) || (text === "" && rest.placeholder !== undefined)}
      onChange={(text) => onChange(text === "" ? undefined : Number(text))}
    />
  );
}

interface SliderProps extends Control<number> {
  readonly min?: number;
  readonly max: number;
  readonly step: number;
}

export function Slider({ label, value, min = 0, max, step, onChange }: SliderProps): VNode {
  const slide = useRefusable(onChange);
  // The ends stretch to a value outside them, and stay put while it is dragged back.
  const [ends] = useState({ low: min, high: max });
  ends.low = Math.min(ends.low, min, value);
  ends.high = Math.max(ends.high, max, value);
  return (
    <input
      type="range"
      class="slider"
      aria-label={label}
      min={ends.low}
      max={ends.high}
      step={step}
      value={value}
      style={{ "--filled": `${((value - ends.low) / (ends.high - ends.low || 1)) * 100}%` }}
      onInput={(event) => slide(event.currentTarget.valueAsNumber)}
    />
  );
}

/** A slider for feel, beside a box for an exact figure. */
export function Amount(props: SliderProps): VNode {
  return (
    <div class="row grow">
      <Slider {...props} />
      <NumberInput
        label={`${props.label}, exactly`}
        value={props.value}
        onChange={(value) => props.onChange(value ?? 0)}
      />
    </div>
  );
}

/** A menu that shows its label, and hands on the name that is chosen. */
export function AddMenu({
  label,
  names,
  onAdd,
}: {
  label: string;
  names: readonly string[];
  onAdd(name: string): void;
}): VNode | null {
  if (names.length === 0) return null;
  const items = [{ value: "", label: `${label}…` }, ...names.map((value) => ({ value }))];
  return <Select label={label} value="" items={items} onChange={onAdd} />;
}

export function Switch({ label, value, onChange }: Control<boolean>): VNode {
  return (
    <button
      type="button"
      role="switch"
      class="switch"
      aria-label={label}
      aria-checked={value}
      title={value ? "On" : "Off"}
      onClick={() => onChange(!value)}
    />
  );
}

/** A line of a form: its name, then its controls. */
export function Labelled({ name, children }: { name: string; children: ComponentChildren }): VNode {
  return (
    <div class="labelled">
      <span class="muted clip" title={name}>
        {name}
      </span>
      <div class="row">{children}</div>
    </div>
  );
}
