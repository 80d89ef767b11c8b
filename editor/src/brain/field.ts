/** A value in the open brain, with the means to change it in the file's text. Every form works through one. */

import { insertItem, moveItem, removeValue, renameKey, setValue } from "turnwise/formats";
import type { Path } from "turnwise/inspect";
import { announce, messageOf } from "../ui/toasts.js";
import { openFile, source } from "./current.js";
import { setInExcerpt } from "./excerpt.js";

export type Change = (text: string) => string;

const setIn = (text: string, path: Path, value: unknown): string =>
  text === source.value.text ? setInExcerpt(source.value, path, value) : setValue(text, path, value);

const countComments = (text: string): number => text.split("#").length;

export class Field<Value = unknown> {
  /** A value that the brain only inherits comes with `adopt`, which copies it into the file before its first change. */
  constructor(
    readonly path: Path,
    readonly value: Value | undefined,
    readonly adopt: Change = (text) => text,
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

  /** The same place, with the value that holds while nothing is written there. */
  showing(value: Value | undefined): Field<Value> {
    return new Field(this.path, value, this.adopt);
  }

  /** `undefined` removes it. */
  set(value: Value | undefined): void {
    if (value === undefined) this.change((text) => removeValue(text, this.path));
    else this.change((text) => setIn(text, this.path, value), this.path.join("/"));
  }

  /** Writes `short`, unless that would cost a comment, and then `long`, which means the same. */
  abridge(long: Value, short: Value): void {
    this.change((text) => {
      const [full, brief] = [long, short].map((value) => setIn(text, this.path, value));
      return countComments(brief) < countComments(full) ? full : brief;
    });
  }

  insert(index: number, item: unknown): void {
    this.change((text) => insertItem(text, [...this.path, index], item));
  }

  move(to: number): void {
    this.change((text) => moveItem(text, this.path, to));
  }

  rename(name: string): void {
    this.change((text) => renameKey(text, this.path, name));
  }

  private change(change: Change, gesture?: string): void {
    const file = openFile.value;
    try {
      file.edit(change(this.adopt(file.text.value)), gesture);
    } catch (error) {
      announce(messageOf(error), "warn");
    }
  }
}
