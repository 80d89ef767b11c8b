/**
 * A map may name other files. Readers are generators that yield a path and are given its text, so one reader serves
 * both a disk, which answers at once, and a network, which does not.
 */
import * as v from "valibot";
import { formatPath, InputError, type Position } from "../../brain/fault.js";
import { expected } from "../../brain/shape.js";
import { MAP_LIMITS, type Refuse } from "./map.js";

export type Reading<Result> = Generator<string, Result, string>;

export function refuseIn(file: string | undefined, position?: Position): Refuse {
  return (message) => new InputError([{ file, ...position, message }]);
}

export function within(refuse: Refuse, part: string): Refuse {
  return (message) => refuse(`${part}: ${message}`);
}

export function reasonFor(error: unknown): string {
  if (error instanceof InputError) return error.faults[0].message;
  return error instanceof Error ? error.message : String(error);
}

/** The text without a byte-order mark, if it is neither empty nor past the limit. */
export function checkText(text: string, file: string | undefined): string {
  const refuse = refuseIn(file);
  if (text.length > MAP_LIMITS.bytes) throw refuse(`this file is too large: the limit is ${MAP_LIMITS.bytes} bytes`);
  if (!/\S/.test(text)) throw refuse("this file is empty");
  return text.replace(/^\uFEFF/, "");
}

export function splitLines(text: string, file: string | undefined): string[] {
  const lines = text.split(/\r\n?|\n/, MAP_LIMITS.lines + 1);
  if (lines.length > MAP_LIMITS.lines)
    throw refuseIn(file)(`this file is too large: the limit is ${MAP_LIMITS.lines} lines`);
  return lines;
}

/** The path or URL of what `file` calls `name`. */
export function besideFile(file: string | undefined, name: string): string {
  const path = name.replaceAll("\\", "/");
  const isAbsolute = /^([a-z]:)?\//i.test(path);
  // URL parsers skip white space and control characters.
  if (/^(\/\/|[a-z][a-z\d+.-]+:)/i.test(path.replace(/[\s\p{Cc}]/gu, "")))
    throw refuseIn(file)(`"${name}" is on another host. Keep it beside the map.`);
  return isAbsolute ? path : (file ?? "").replace(/[^/\\]*$/, "") + path;
}

/** Asks for a file's text. `refuse` words the error if there is none. */
export function* request(path: string, refuse: Refuse): Reading<string> {
  let text: string;
  try {
    text = yield path;
  } catch (error) {
    throw refuse(reasonFor(error));
  }
  return checkText(text, path);
}

export function parseJson(text: string, file: string | undefined): unknown {
  try {
    return JSON.parse(text);
  } catch (error) {
    const [reason, offset] = reasonFor(error).split(/(?: in JSON)? at position (\d+)/);
    const lines = text.slice(0, Number(offset)).split("\n");
    const position = offset ? { line: lines.length, column: lines[lines.length - 1].length + 1 } : undefined;
    throw refuseIn(file, position)(`this JSON is damaged or cut short: ${reason.replace(/\s+/g, " ")}`);
  }
}

/** An editor's record, of which only these keys matter here. */
export function record<const Entries extends v.ObjectEntries>(
  entries: Entries,
): v.ObjectSchema<Entries, v.ErrorMessage<v.ObjectIssue>> {
  return v.object(entries, (issue) => (issue.path ? "this is missing" : expected("keys and values")(issue)));
}

/** A list whose items are checked later, or too many to copy. */
export const uncheckedList: v.GenericSchema<unknown, unknown[]> = v.custom<unknown[]>(
  Array.isArray,
  expected("a list"),
);

/** Editors write these files, not people, so the first fault says all there is to say. */
export function check<Data>(schema: v.GenericSchema<unknown, Data>, data: unknown, refuse: Refuse): Data {
  const result = v.safeParse(schema, data, { abortEarly: true });
  if (result.success) return result.output;
  const [{ path = [], message }] = result.issues;
  const place = formatPath(path.map(({ key }) => key as string | number));
  throw refuse(place ? `${place}: ${message}` : message);
}
