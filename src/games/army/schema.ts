/** The keys of an army scenario file. */
import * as v from "valibot";
import {
  either,
  expected,
  fields,
  flag,
  formatVersion,
  listOf,
  named,
  numberFrom,
  oneOf,
  text,
  wholeFrom,
} from "../../brain/shape.js";
import { SHAPES } from "../../grid/index.js";
import { armyBrain } from "../../tactics/index.js";

const MOST_STAT = 1000;
const MOST_ROUNDS = 10_000;

/** A map with these keys, none of them required. */
function someOf<const Entries extends Record<string, v.GenericSchema>>(
  entries: Entries,
): v.GenericSchema<unknown, { [Key in keyof Entries]?: v.InferOutput<Entries[Key]> }> {
  return fields(Object.fromEntries(Object.entries(entries).map(([key, value]) => [key, v.optional(value)]))) as never;
}

const stat = wholeFrom(0, MOST_STAT);
const share = numberFrom(0, 1);
const notPosition = expected("a column and a row, as in [3, 0]");
const position = v.pipe(
  v.array(v.pipe(v.number(notPosition), v.integer(notPosition)), notPosition),
  v.length(2, notPosition),
);

const kind = someOf({
  hp: wholeFrom(1, MOST_STAT),
  movement: stat,
  armour: stat,
  damage: stat,
  strikes: wholeFrom(1, 10),
  chance: share,
  range: wholeFrom(1, MOST_STAT),
  minRange: stat,
  sight: stat,
  healing: stat,
  spell: stat,
  uses: stat,
  leader: flag,
  mounted: flag,
  push: flag,
  size: wholeFrom(1, 3),
});

export const terrainSchema = someOf({
  cost: numberFrom(1, Infinity),
  mountedCost: numberFrom(1, Infinity),
  opaque: flag,
  defence: share,
  healing: stat,
  hazard: stat,
});

const unit = fields({
  name: text,
  team: text,
  kind: text,
  at: position,
  hp: v.optional(wholeFrom(1, MOST_STAT)),
  personality: v.optional(oneOf("personality", Object.keys(armyBrain.personality ?? {}))),
});

const goal = fields({
  kind: oneOf("goal", ["seize", "hold"]),
  team: v.optional(text),
  at: v.optional(listOf(position)),
  rounds: v.optional(wholeFrom(1, MOST_ROUNDS)),
});

export const scenarioSchema = someOf({
  turnwise: formatVersion(1),
  game: v.literal("army", expected('this game\'s name, "army"')),
  name: text,
  rules: someOf({ counters: flag, zones: flag, fog: flag, rounds: wholeFrom(1, MOST_ROUNDS) }),
  shape: oneOf("shape", SHAPES),
  kinds: named(kind),
  terrain: named(terrainSchema),
  legend: named(text),
  map: either(Array.isArray, listOf(text), text),
  landscape: someOf({ width: wholeFrom(8, 512), height: wholeFrom(8, 512), shares: named(share) }),
  units: listOf(unit),
  armies: named(listOf(text)),
  goals: listOf(goal),
});

export type ArmyScenarioData = v.InferOutput<typeof scenarioSchema>;
export type TerrainData = v.InferOutput<typeof terrainSchema>;
