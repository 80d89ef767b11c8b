/** A value in the open brain, with the means to change it in the file's text. Every form works through one. */
import { insertItem, moveItem, removeValue, renameKey, setValue } from "turnwise/formats";
import type { Path } from "turnwise/inspect";
import { complain } from "../ui/toasts.js";
import { openFile } from "./current.js";

export type Change = (text: string) => string;

function changeBrain(change: Change, gesture?: string): void {
  try {
    openFile.value.edit(change(openFile.value.text.value), gesture);
  } catch (error) {
    complain(error);
  }
}

export class Field<Value = unknown> {
  /** A value that the brain only inherits comes with `adopt`, which copies it into the file before its first change. */
  constructor(
    readonly path: Path,
    readonly value: Value | undefined,
    private readonly adopt: Change = (text) => text,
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
    if (value === undefined) this.change((text) => removeValue(text, this.path));
    else this.change((text) => setValue(text, this.path, value), this.path.join("/"));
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
    changeBrain((text) => change(this.adopt(text)), gesture);
  }
}
