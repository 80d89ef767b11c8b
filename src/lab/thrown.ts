/** What a user's game or file threw, turned into words and faults. */
import { type Fault, InputError } from "../brain/fault.js";
import { isMap } from "../brain/shape.js";

/** A game may throw anything, and not only an `Error`. */
export function messageOf(thrown: unknown): string {
  if (!isMap(thrown)) return String(thrown);
  if (typeof thrown.message === "string" && thrown.message !== "") return thrown.message;
  const entries = Object.entries(thrown).map(([key, value]) => `${key}: ${isMap(value) ? "…" : String(value)}`);
  return `the game threw ${thrown instanceof Error ? `an empty ${thrown.name}` : `{ ${entries.join(", ")} }`}`;
}

/** Finds where in a game's code an error was thrown. */
export type Locator = (thrown: unknown) => Pick<Fault, "file" | "line" | "column"> | undefined;

/** Runs `work`. If its input is bad, adds the faults to `faults` and gives `undefined`. */
export function gatherFaults<Result>(faults: Fault[], work: () => Result): Result | undefined {
  try {
    return work();
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    faults.push(...error.faults);
    return undefined;
  }
}

/** Among many games, an error must say which one it is about. An `InputError` does already. */
export function naming<Result>(name: string, work: () => Result): Result {
  try {
    return work();
  } catch (error) {
    throw error instanceof InputError ? error : new Error(`${name}: ${messageOf(error)}`, { cause: error });
  }
}
