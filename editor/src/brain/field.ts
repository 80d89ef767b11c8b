/** A value in the open brain, with the means to change it in the file's text. Every form works through one. */

import { batch } from "@preact/signals";
import { removeValue, renameKey, setValue } from "turnwise/formats";
import type { Path } from "turnwise/inspect";
import { announce, messageOf } from "../ui/toasts.js";
import { openFile, source } from "./current.js";
import { setInExcerpt } from "./excerpt.js";

export type Change = (text: string) => string;
/** Copies what is only inherited into the text, before the value at `changed` is set or taken out. */
export type Adopt = (text: string, changed: Path, isRemoval: boolean) => string;

/** One step in the open brain's history. A change that throws is refused, with its message. */
export function changeText(change: Change, gesture?: string): void {
  const file = openFile.value;
  try {
    file.edit(change(file.text.value), gesture);
  } catch (error) {
    announce(messageOf(error), "warn");
  }
}

/** However many changes `work` makes, one Undo takes them all back. */
export function asOneStep(work: () => void): void {
  const { history, text } = openFile.value;
  const [past, before] = [history.past.value, text.value];
  batch(() => {
    work();
    if (text.value !== before) history.past.value = [...past, before];
  });
}

const setIn = (text: string, path: Path, value: unknown): string =>
  text === source.value.text ? setInExcerpt(source.value, path, value) : setValue(text, path, value);

const countComments = (text: string): number => text.split("#").length;

export class Field<Value = unknown> {
  constructor(
    readonly path: Path,
    readonly value: Value | undefined,
    private readonly adopt: Adopt = (text) => text,
  ) {}

  get key(): string {
    return String(this.path.at(-1));
  }

  at<Key extends keyof NonNullable<Value> & (string | number)>(key: Key): Field<NonNullable<NonNullable<Value>[Key]>> {
    return new Field([...this.path, key], this.value?.[key] as never, this.adopt);
  }

  /** The same place, where its value is known to be of a narrower type. */
  as<Narrower>(): Field<Narrower> {
    return this as unknown as Field<Narrower>;
  }

  /** `undefined` removes it. */
  set(value: Value | undefined): void {
    if (value === undefined) changeText((text) => removeValue(this.adopt(text, this.path, true), this.path));
    else this.change((text) => setIn(text, this.path, value), this.path.join("/"));
  }

  /** Writes `short`, unless that would cost a comment, and then `long`, which means the same. */
  abridge(long: Value, short: Value): void {
    this.change((text) => {
      const [full, brief] = [long, short].map((value) => setIn(text, this.path, value));
      return countComments(brief) < countComments(full) ? full : brief;
    });
  }

  /** It can be given a new value in the same step. */
  rename(name: string, value?: Value): void {
    this.change((text) => renameKey(value === undefined ? text : setIn(text, this.path, value), this.path, name));
  }

  private change(change: Change, gesture?: string): void {
    changeText((text) => change(this.adopt(text, this.path, false)), gesture);
  }
}
