/** Writes dist/brain.schema.json, with which text editors complete, explain and check brain files. */
import { mkdirSync, writeFileSync } from "node:fs";
import { type JsonSchema, type OverrideSchemaContext, toJsonSchema } from "@valibot/to-json-schema";
import { brainSchema } from "../src/brain/schema.js";

/** A key that means several things is also listed as `neighbour:key`, by another key of the same map. */
const DESCRIPTIONS: Readonly<Record<string, string>> = {
  $schema: "Where a text editor finds this schema.",
  turnwise: "The format version: 2. A file that says 1 plays as it always did, and merges less.",
  name: "The brain's name.",
  extends:
    "A stock brain's name, or a path from this file. This brain is laid over it, and rules and overlays merge by name.",
  "extends:replace": "The keys that take the place of the other brain's, and are not merged with them.",
  pick: "How to choose among the live rules: the best score (default), in proportion to it, by softmax, the first, or each in turn.",
  intelligence: "How sharply softmax favours high scores. 0 is a fair draw; the default is 1.",
  within: "Drops candidates more than this share below the best. With pick: best, the rest are drawn fairly.",
  strategy: "Weights for action ids and tags. An action takes its id's, else the largest of its tags', else 1.",
  combine: "How the factors make one number. The default is product, in which one zero rules the option out.",
  bounds: "The [low, high] range of combine: lerp. The default is [1, 3].",
  fallback: "The action to take when no rule is taken. False takes an inherited one away.",
  params: "Named numbers, read as params.NAME. The tuner moves those that have a min and a max.",
  value: "The param's value.",
  min: "The lowest value that the tuner may try.",
  max: "The highest value that the tuner may try.",
  memory: "The brain's own variables with their starting values, read as memory.NAME and written by a rule's set.",
  define: "Shared formulas and layers, each read by its bare name in any expression.",
  rules: "Each rule claims some of the game's options, and scores them.",
  difficulty:
    "Named overlays, such as easy. One changes only what it writes, in the brain and in an inherited namesake.",
  replace:
    "The keys that are not merged, or false to merge even a list of whole rules. True takes nothing from the inherited overlay of this name.",
  "replace:enabled": "False drops this overlay, with the inherited one of its name.",
  personality: "Named overlays, applied after the difficulty.",

  "do:name": "The rule's name. Without one, it is known by its description.",
  before: "Puts a new rule before the inherited one of this name, or of this number from 1.",
  enabled: "False switches the rule off, as for one that is inherited.",
  do: "An action's id or tag, a list of them, or * for all. The rule is one entry in the draw, and the action is drawn second.",
  each: "As do, but every matching action is an entry of its own.",
  target: "Whom the option must aim at. Allies include self. Left out: any living unit, or no target.",
  when: "A condition, or a list that must all hold, such as target.hp < 10.",
  prefer: "Keeps the options with the lowest or the highest value, without touching the score.",
  lowest: "Keeps the options for which this expression is lowest.",
  highest: "Keeps the options for which this expression is highest.",
  score: "Named factors. Left out, the score is 1.",
  "do:weight": "Multiplies the rule's score. The default is 1.",
  rank: "Only the highest rank that has a live option takes part. The default is 0.",
  chance: "With pick: first or cycle, how often a live rule is taken, from 0 to 1.",
  aim: "The pick used inside the rule, among its actions, targets and cells.",
  cooldown: "The unit's turns to sit out after a use.",
  limit: "Uses in a battle, or { turn, battle }.",
  turn: "Uses in one turn.",
  battle: "Uses in one battle.",
  inARow: "Uses one after another. 2 means never three times running.",
  side: "Uses in one battle, by the unit's whole side.",
  sideTurn: "Uses in one turn, by the unit's whole side.",
  "shared:value": "The variable's starting value.",
  shared: "True gives the unit's whole side the one value.",
  perTarget: "True keeps a value about each unit, read as target.NAME.",
  "curve:fallback": "True uses this define only where the game has no option fact of its name.",
  set: "Values to write to memory when the rule is carried out.",
  say: "Lines to speak, in which {target.name} and the like are filled in. A map gives each line a translation key.",

  of: "The expression that gives the value.",
  weight: "How much this factor counts beside the others. The default is 1, and 0 leaves it out.",
  curve: "Shapes the value: from and to, with one of power, step, logistic and bell; or points alone.",
  from: "The input that maps to 0. The default is 0. Above to, it inverts the curve.",
  to: "The input that maps to 1. The default is 1.",
  power: "Raises the mapped input to this power.",
  step: "Gives 0 below this mapped input, and 1 from it on.",
  logistic: "An S of this steepness about the middle.",
  bottom: "What the lowest output becomes, in place of 0.",
  top: "What the highest output becomes, in place of 1.",
  bell: "A bell of this width about the middle.",
  points: "[input, output] pairs, joined by lines and flat beyond the ends.",

  lookahead: "The search's budget: a number of steps, or its settings. 0 switches it off.",
  steps: "How many steps of the game the search may play out for one decision.",
  milliseconds: "A limit on the search's time. Decisions then depend on the machine's speed.",
  candidates: "How many of the brain's best options are played out.",
  depth: "How far a playout goes before its position is valued.",
  random: "How often a playout strays from the brain's own choice, from 0 to 1.",
  "steps:value": "An expression for how good a position is for the deciding side, from 0 to 1.",
  patience: "How many turns of a standoff the search bears before it weighs fewer options against the brain's own.",
  optional: "Where there is no search, true plays without looking ahead, which is otherwise an error.",
};

function describe({ properties = {} }: JsonSchema): void {
  for (const [key, property] of Object.entries(properties)) {
    const special = Object.keys(properties).find((neighbour) => `${neighbour}:${key}` in DESCRIPTIONS);
    properties[key] = { description: DESCRIPTIONS[special ? `${special}:${key}` : key], ...(property as JsonSchema) };
  }
}

/** Leaves out what only code can hold, and puts the rest as editors word it best. */
function tidy(key: string, value: JsonSchema & unknown[]): unknown {
  if (Math.abs(value as never) === Number.MAX_VALUE) return undefined;
  if (key === "additionalProperties" && value.not) return false;
  if (value?.type === "object") describe(value);
  // Draft 7 ignores whatever stands beside a reference.
  if (!value?.$ref || Object.keys(value).length === 1) return value;
  const { $ref, ...beside } = value;
  return { ...beside, allOf: [{ $ref }] };
}

/** Adds what a schema of shape.ts says of itself in JSON Schema. */
function overrideSchema({ valibotSchema, jsonSchema }: OverrideSchemaContext): JsonSchema | undefined {
  const { type, json } = valibotSchema as { type: string; json?: JsonSchema & { types?: string[] } };
  if (type === "union" || !json) return undefined;
  if (!json.types) return { ...jsonSchema, ...json };
  // Only code can hold a function.
  const forms = json.types.filter((name) => name !== "function").map((name) => ({ type: name }) as JsonSchema);
  return forms.length > 1 ? { anyOf: forms } : forms[0];
}

const { $schema, $ref, $defs } = toJsonSchema(brainSchema, { errorMode: "ignore", overrideSchema });
mkdirSync("dist", { recursive: true });
writeFileSync(
  "dist/brain.schema.json",
  `${JSON.stringify({ $schema, title: "Turnwise brain", $ref, $defs }, tidy, 2)}\n`,
);
