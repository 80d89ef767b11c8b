/** Checks the shape of a user's data against a Valibot schema, and words what is wrong for a designer. */
import * as v from "valibot";
import { type Fault, InputError, Place, type Source, throwFaults } from "./fault.js";
import { likelyMeant, unknownName } from "./nearest.js";

export const MOST_DEPTH = 64;
export const MOST_VALUES = 1_000_000;
/** Past this many faults the rest are noise, and wording each would be slow. */
export const MOST_FAULTS = 200;
export const TOO_MANY_VALUES = `more than ${MOST_VALUES} values in one file`;
export const TOO_DEEP = `nested more than ${MOST_DEPTH} levels deep`;

export const RESERVED_KEYS = ["__proto__", "constructor", "prototype"];

export function isMap(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** A value as a message shows it. */
export function showValue(value: unknown): string {
  if (typeof value === "string") return JSON.stringify(value.length > 60 ? `${value.slice(0, 60)}…` : value);
  if (value === undefined || value === null) return "nothing";
  if (typeof value === "function") return "a function";
  return Array.isArray(value) ? "a list" : isMap(value) ? "a map" : String(value);
}

/** How to write `text`, in which a number has a comma or is in groups: `0,5`, `1,000`, `1 000`. */
export function numberMend(text: string): string {
  const decimal = text.replace(/(\d),(\d)/, "$1.$2");
  const whole = text.replace(/\b[1-9]\d{0,2}(?:[,\s_]\d{3})+(?!\d)/, (number) => number.replace(/\D/g, ""));
  if (whole === text) return `Write decimals with a point: ${decimal}`;
  // 1,125 may be a decimal, but nobody writes one as 1,000.
  const isAmbiguous = text.length - whole.length === 1 && /\d,\d\d[1-9]/.test(text);
  return `Write a number with no grouping: ${whole}${isAmbiguous ? `, or with a decimal point: ${decimal}` : ""}`;
}

/** Ends a message about text that was probably meant as a number. */
export function decimalHint(value: unknown): string {
  const isNumber = typeof value === "string" && /^\s*-?\d+(,\d+|([,\s_]\d{3})+(\.\d+)?)\s*$/.test(value);
  return isNumber ? `. ${numberMend(value)}` : "";
}

/** A schema's message, as in `v.number(expected("a number"))`. */
export function expected(what: string): (issue: v.BaseIssue<unknown>) => string {
  return ({ input }) => `expected ${what}, but found ${showValue(input)}${decimalHint(input)}`;
}

type Message = string | ((issue: v.BaseIssue<unknown>) => string);

/**
 * One value, which passes `test`. `json` says the same in JSON Schema, for the build. Valibot has a schema of its own
 * for each type and bound, and a game would ship every one of them.
 */
export function checked<Value>(
  test: (value: unknown) => boolean,
  message: Message,
  json?: object,
): v.GenericSchema<unknown, Value> {
  return Object.assign(v.custom<Value>(test, message), { json });
}

/** Picks a schema by looking at the value, so that a fault is worded by the form that the writer meant. */
export function either<const Yes extends v.GenericSchema, const No extends v.GenericSchema>(
  test: (value: unknown) => boolean,
  yes: Yes,
  no: No,
): v.GenericSchema<v.InferInput<Yes | No>, v.InferOutput<Yes | No>> {
  // JSON Schema conversion asks with no value, and must see both forms.
  const both = { ...no, type: "union", options: [yes, no] };
  return v.lazy((value) => (value === undefined ? both : test(value) ? yes : no));
}

/** A value of any of these types, as `typeof` names them, or "null". */
export function ofTypes<Value>(types: readonly string[], what: string): v.GenericSchema<unknown, Value> {
  const test = (value: unknown): boolean =>
    types.includes(value === null ? "null" : typeof value) && !Number.isNaN(value);
  return checked(test, expected(what), { types });
}

/** YAML takes a lone `need 1 - health` for text, with no error of its own. */
function notMap(issue: v.BaseIssue<unknown>): string {
  const [, key] = (typeof issue.input === "string" && /^(\w+)[: ]/.exec(issue.input)) || [];
  return expected("a map of keys and values")(issue) + (key ? `. Are a colon and a space missing after "${key}"?` : "");
}

/** As `schema`, but for the values that `isWrong` finds. */
export function refusing<Output>(
  isWrong: (value: unknown) => boolean,
  message: Message,
  schema: v.GenericSchema<unknown, Output>,
): v.GenericSchema<unknown, Output> {
  const refusal = checked<Output>(() => false, message);
  return v.lazy((value) => (isWrong(value) ? refusal : schema));
}

/** Valibot would take a list for a map with numbered keys. */
function refuseLists<Output>(schema: v.GenericSchema<unknown, Output>): v.GenericSchema<unknown, Output> {
  return refusing(Array.isArray, notMap, schema);
}

/** A map with these keys. Any other key is a fault, unless `rest` says what it may hold. */
export function fields<const Entries extends v.ObjectEntries>(
  entries: Entries,
  rest: v.GenericSchema = { ...checked(() => false, ""), type: "never", expects: Object.keys(entries).join(" ") },
): v.GenericSchema<unknown, v.InferOutput<v.ObjectSchema<Entries, undefined>>> {
  const message = (issue: v.BaseIssue<unknown>): string =>
    issue.path ? `the key ${issue.expected} is missing` : notMap(issue);
  return refuseLists(v.objectWithRest(entries, rest, message) as v.GenericSchema as v.GenericSchema<unknown, never>);
}

/** A map from the writer's own names to values of one kind. */
export function named<Value>(value: v.GenericSchema<unknown, Value>): v.GenericSchema<unknown, Record<string, Value>> {
  return refuseLists(v.record(text as v.GenericSchema<string>, value, notMap));
}

export function listOf<Item>(item: v.GenericSchema<unknown, Item>): v.GenericSchema<unknown, Item[]> {
  return v.array(item, expected("a list"));
}

export function oneOf<const Name extends string>(kind: string, names: readonly Name[]): v.GenericSchema<unknown, Name> {
  const message: Message = (issue) =>
    typeof issue.input === "string" ? unknownName(kind, issue.input, names) : expected(names.join(", "))(issue);
  return checked((value) => names.includes(value as Name), message, { enum: names, type: "string" });
}

function numberWithin(type: string, what: string, minimum: number, maximum: number): v.GenericSchema<unknown, number> {
  const isOfType = type === "number" ? Number.isFinite : Number.isInteger;
  const test = (value: unknown): boolean =>
    isOfType(value) && (value as number) >= minimum && (value as number) <= maximum;
  return checked(test, expected(what), { type, minimum, maximum });
}

export function numberFrom(least = -Number.MAX_VALUE, most = Number.MAX_VALUE): v.GenericSchema<unknown, number> {
  const upper = most < Number.MAX_VALUE ? `to ${most}` : "up";
  return numberWithin(
    "number",
    least > -Number.MAX_VALUE ? `a number from ${least} ${upper}` : "a number",
    least,
    most,
  );
}

export function wholeFrom(least: number, most = Number.MAX_SAFE_INTEGER): v.GenericSchema<unknown, number> {
  const upper = most < Number.MAX_SAFE_INTEGER ? `to ${most}` : "up";
  return numberWithin("integer", `a whole number from ${least} ${upper}`, least, most);
}

export const text: v.GenericSchema<unknown, string> = ofTypes(["string"], "text");
export const flag: v.GenericSchema<unknown, boolean> = ofTypes(["boolean"], "true or false");

/** The `turnwise:` key that opens every stored file. Each version up to the current one is read. */
export function formatVersion(current: number): v.GenericSchema<unknown, number> {
  const versions: unknown[] = Array.from({ length: current }, (_, index) => index + 1);
  const message: Message = (issue) =>
    typeof issue.input === "number" && issue.input > current
      ? `this file has format version ${issue.input}, and this Turnwise reads up to ${current}. Upgrade Turnwise.`
      : expected(`the format version, ${current}`)(issue);
  return checked((value) => versions.includes(value), message, { enum: versions, type: "number" });
}

/** Copies plain data, refusing quickly what is past the limits. */
function copyWithinLimits(source: Source, faults: Fault[]): unknown {
  let values = 0;
  const path: (string | number)[] = [];
  const here = (): Place => new Place(source, [...path]);
  const copyAt = (key: string | number, value: unknown): unknown => {
    path.push(key);
    const copied = copy(value);
    path.pop();
    return copied;
  };
  const copy = (value: unknown): unknown => {
    // It has no place, as finding one in so long a JSON file would take many seconds.
    if (++values > MOST_VALUES) throw new InputError([{ file: source.file, message: TOO_MANY_VALUES }]);
    if (path.length > MOST_DEPTH) throw new InputError([here().fault(TOO_DEEP)]);
    if (Array.isArray(value)) return value.map((item, index) => copyAt(index, item));
    if (!isMap(value)) return value;
    const map: Record<string, unknown> = {};
    for (const key of Object.keys(value)) {
      if (RESERVED_KEYS.includes(key)) faults.push(here().at(key).fault(`"${key}" cannot be used as a name`, "key"));
      else map[key] = copyAt(key, value[key]);
    }
    return map;
  };
  return copy(source.data);
}

/**
 * Returns a copy of the source's data, and adds what is wrong with it to `faults`. A faulty value is `undefined` in
 * the copy, so that a caller can go on to find the faults in the rest. Throws if nothing can be read.
 */
export function checkShape<Data>(schema: v.GenericSchema<unknown, Data>, source: Source, faults: Fault[]): Data {
  faults.push(...(source.faults ?? []));
  if (source.data === undefined && source.faults?.length) throw new InputError(faults);
  const data = copyWithinLimits(source, faults);
  for (const issue of v.safeParse(schema, data ?? null).issues ?? []) {
    const path = (issue.path ?? []).map(({ key }) => key as string | number);
    const place = new Place(source, path);
    const key = String(path.at(-1));
    const keys = issue.type === "never" ? String(issue.expected).split(" ") : undefined;
    const fault = keys ? place.fault(unknownName("key", key, keys), "key") : place.fault(issue.message);
    // What else is wrong with a file from a later version is not worth saying.
    if (key === "turnwise" && path.length === 1 && typeof issue.input === "number" && issue.input > 1)
      throw new InputError([fault]);
    faults.push(fault);
    if (path.length === 0 || faults.length >= MOST_FAULTS) throw new InputError(faults);
    const holder = issue.path?.at(-1)?.input as Record<string, unknown>;
    holder[key] = undefined;
    // A misspelt key stands for the one that was meant, so that this is not reported again as missing.
    const meant = keys && likelyMeant(key, keys);
    if (meant && !(meant in holder)) holder[meant] = undefined;
  }
  return data as Data;
}

/** The source's data in the schema's shape, or an `InputError` with every fault. */
export function readShape<Data>(schema: v.GenericSchema<unknown, Data>, source: Source): Data {
  const faults: Fault[] = [];
  const data = checkShape(schema, source, faults);
  throwFaults(faults);
  return data;
}
