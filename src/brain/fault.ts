/** Faults in what users write, each tied to the place where it was written. */

export type Path = readonly (string | number)[];

/** Where in a value a fault lies: at its key, or so many characters into its text. By default, at its start. */
export type Spot = "key" | number;

export interface Position {
  readonly line: number;
  readonly column: number;
}

export interface Fault extends Partial<Position> {
  readonly message: string;
  readonly file?: string;
  readonly path?: Path;
  /** A warning does not stop the input from being used. */
  readonly warning?: boolean;
}

/** Data that remembers where it was written. `turnwise/formats` makes one from YAML or JSON text. */
export interface Source {
  readonly data: unknown;
  readonly file?: string;
  /** What was wrong with the text itself. */
  readonly faults?: readonly Fault[];
  locate(path: Path, spot?: Spot): Position | undefined;
  /** Finds what this file names in `extends`. */
  resolve?(name: string): Source | undefined;
}

/** Takes data written in code as a source with no positions. */
export function toSource(input: unknown): Source {
  const isSource = typeof (input as Partial<Source> | undefined)?.locate === "function";
  return isSource ? (input as Source) : { data: input, locate: () => undefined };
}

/** A value's place in a source. */
export class Place {
  constructor(
    readonly source: Source,
    readonly path: Path = [],
  ) {}

  at(...keys: Path): Place {
    return new Place(this.source, [...this.path, ...keys]);
  }

  fault(message: string, spot?: Spot): Fault {
    return { message, file: this.source.file, path: this.path, ...this.source.locate(this.path, spot) };
  }
}

export function formatPath(path: Path): string {
  return path.map((key, index) => (typeof key === "number" ? `[${key}]` : index ? `.${key}` : key)).join("");
}

/** `file:line:column: message`, or the path in place of the position for data written in code. */
export function formatFault({ file, line, column, path = [], warning, message }: Fault): string {
  const place = line === undefined ? [file, formatPath(path)] : [file, line, column];
  return [place.filter(Boolean).join(":"), warning && "warning", message].filter(Boolean).join(": ");
}

/** Bad input, with every fault that was found in it. */
export class InputError extends Error {
  override readonly name = "InputError";
  readonly faults: readonly Fault[];

  constructor(faults: readonly Fault[]) {
    const sorted = sortFaults(faults);
    super(sorted.map(formatFault).join("\n"));
    this.faults = sorted;
  }
}

/** In reading order, each fault once. */
export function sortFaults(faults: readonly Fault[]): Fault[] {
  const distinct = [...new Map(faults.map((fault) => [formatFault(fault), fault])).values()];
  const files = [...new Set(distinct.map((fault) => fault.file))];
  return distinct.sort(
    (a, b) =>
      files.indexOf(a.file) - files.indexOf(b.file) ||
      (a.line ?? 0) - (b.line ?? 0) ||
      (a.column ?? 0) - (b.column ?? 0),
  );
}

export function throwFaults(faults: readonly Fault[]): void {
  const errors = faults.filter((fault) => !fault.warning);
  if (errors.length > 0) throw new InputError(errors);
}
