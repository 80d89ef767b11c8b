/** The shape of a brain. It checks brains at load, and the build turns it into the published JSON Schema. */
import * as v from "valibot";
import { optional } from "valibot";
import { AIMS, BRAIN_FORMAT, COMBINES, LIMITS, OVERLAY_KINDS, PICKS, REPLACEABLE, TARGETS } from "./brain.js";
import type { Scalar } from "./expression.js";
import {
  checked,
  either,
  expected,
  fields,
  flag,
  formatVersion,
  isMap,
  listOf,
  named,
  numberFrom,
  ofTypes,
  oneOf,
  refusing,
  text,
  wholeFrom,
} from "./shape.js";

const MOST_RULES = 10_000;

const oneOrMore = (item: v.GenericSchema): v.GenericSchema => either(Array.isArray, listOf(item), item);

/** A list with a length from `minItems` to `maxItems`. */
function sized(item: v.GenericSchema, minItems: number, maxItems: number, message: string): v.GenericSchema {
  const isWrong = (value: unknown): boolean =>
    Array.isArray(value) && (value.length < minItems || value.length > maxItems);
  return refusing(isWrong, message, Object.assign(listOf(item), { json: { minItems, maxItems } }));
}

const pair = (item: v.GenericSchema, what: string): v.GenericSchema =>
  sized(item, 2, 2, `expected two numbers, ${what}`);
const positive = checked((value) => Number.isFinite(value) && (value as number) > 0, expected("a number above 0"), {
  type: "number",
  exclusiveMinimum: 0,
});

export const scalar = ofTypes<Scalar | null>(["string", "number", "boolean", "null"], "a number, text, true or false");
export const id = ofTypes<string | number>(["string", "number"], "an id: text or a number");
const formula = ofTypes(["string", "number", "boolean", "function"], "an expression, such as self.hp < 10");

const say = either(isMap, named(text), oneOrMore(text));
const combine = oneOf("way to combine", COMBINES);

const curve = fields({
  bottom: optional(numberFrom(0)),
  top: optional(numberFrom(0)),
  from: optional(numberFrom()),
  to: optional(numberFrom()),
  power: optional(positive),
  step: optional(numberFrom(0, 1)),
  logistic: optional(numberFrom(0.001, 1000)),
  bell: optional(positive),
  points: optional(listOf(pair(numberFrom(), "[input, output]"))),
});

const score: v.GenericSchema = named(v.lazy(() => factor));

const factorKeys = {
  of: optional(formula),
  score: optional(score),
  combine: optional(combine),
  curve: optional(curve),
  weight: optional(formula),
  say: optional(say),
};

const factor: v.GenericSchema = either(isMap, fields(factorKeys), formula);
const variable = fields({ value: scalar, shared: optional(flag), perTarget: optional(flag) });
const limit = fields(Object.fromEntries(LIMITS.map((key) => [key, optional(wholeFrom(0))])));

const rule = fields({
  name: optional(text),
  enabled: optional(flag),
  before: optional(id),
  do: optional(oneOrMore(id)),
  each: optional(oneOrMore(id)),
  target: optional(oneOf("target", TARGETS)),
  when: optional(oneOrMore(formula)),
  prefer: optional(fields({ lowest: optional(formula), highest: optional(formula) })),
  score: optional(score),
  combine: optional(combine),
  weight: optional(formula),
  rank: optional(numberFrom()),
  chance: optional(formula),
  aim: optional(oneOf("aim", AIMS)),
  cooldown: optional(wholeFrom(0)),
  limit: optional(either(isMap, limit, wholeFrom(0))),
  set: optional(named(either(isMap, fields({ of: formula }), scalar))),
  say: optional(say),
});

const param = fields({ value: numberFrom(), min: optional(numberFrom()), max: optional(numberFrom()) });

const lookahead = fields({
  steps: optional(wholeFrom(0)),
  milliseconds: optional(positive),
  candidates: optional(wholeFrom(1, 1000)),
  depth: optional(wholeFrom(1)),
  random: optional(numberFrom(0, 1)),
  value: optional(formula),
  patience: optional(wholeFrom(0)),
  optional: optional(flag),
});

const overlayKeys = {
  pick: optional(oneOf("pick", PICKS)),
  intelligence: optional(formula),
  within: optional(numberFrom(0, 1)),
  strategy: optional(named(numberFrom(0))),
  combine: optional(combine),
  bounds: optional(pair(numberFrom(0), "[low, high]")),
  fallback: optional(either((value) => value === false, v.literal(false), id)),
  params: optional(named(either(isMap, param, numberFrom()))),
  memory: optional(named(either(isMap, variable, scalar))),
  define: optional(named(either(isMap, fields({ ...factorKeys, fallback: optional(flag) }), formula))),
  lookahead: optional(either(isMap, lookahead, wholeFrom(0))),
  rules: optional(sized(rule, 0, MOST_RULES, `a brain may have up to ${MOST_RULES} rules`)),
};

const replaced = (keys: readonly string[]): v.GenericSchema => oneOrMore(oneOf("key to replace", keys));

const overlays = named(
  fields({
    ...overlayKeys,
    enabled: optional(flag),
    replace: optional(either((value) => typeof value === "boolean", flag, replaced(REPLACEABLE))),
  }),
);

export const brainSchema: v.GenericSchema = fields({
  $schema: optional(text),
  turnwise: optional(formatVersion(BRAIN_FORMAT)),
  name: optional(text),
  extends: optional(text),
  replace: optional(replaced([...REPLACEABLE, ...OVERLAY_KINDS])),
  ...overlayKeys,
  difficulty: optional(overlays),
  personality: optional(overlays),
});
