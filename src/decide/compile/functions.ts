/** The functions that an expression may call, and their arguments. */
import type { Expression } from "../../brain/expression.js";
import { unknownName } from "../../brain/nearest.js";

/** Those that are needed, and one that may be left out. "…" stands for any number more. */
const ARGUMENTS = new Map<string, readonly [needed: readonly string[], optional?: string]>([
  ["min", [["a", "b"], "…"]],
  ["max", [["a", "b"], "…"]],
  ["abs", [["x"]]],
  ["floor", [["x"]]],
  ["ceil", [["x"]]],
  ["clamp", [["x", "low", "high"]]],
  ["lerp", [["a", "b", "t"]]],
  ["if", [["test", "a", "b"]]],
  ["has", [["list", "item"]]],
  ["count", [["list"], "test"]],
  ["any", [["list"], "test"]],
  ["all", [["list", "test"]]],
  ["sum", [["list", "value"]]],
  ["lowest", [["list", "value"]]],
  ["highest", [["list", "value"]]],
]);

/** Each function's arguments, as help shows them. Those after "[" may be left out. */
export const FUNCTIONS: ReadonlyMap<string, string> = new Map(
  [...ARGUMENTS].map(([name, [needed, optional]]) => [
    name,
    `${needed.join(", ")}${optional ? `[, ${optional}]` : ""}`,
  ]),
);

/** What is wrong with a call's name or its number of arguments, if anything. */
export function faultOfCall(name: string, { length }: readonly Expression[]): string | undefined {
  const [needed, optional] = ARGUMENTS.get(name) ?? [];
  if (!needed) return unknownName("function", name, ARGUMENTS.keys());
  const most = optional === "…" ? Infinity : needed.length + (optional ? 1 : 0);
  if (length >= needed.length && length <= most) return undefined;
  return `expected ${name}(${FUNCTIONS.get(name)}), but found ${length} argument${length === 1 ? "" : "s"}`;
}
