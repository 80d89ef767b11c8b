/** A run's journal on disk, for carrying on after an interruption. */
import { existsSync } from "node:fs";
import * as v from "valibot";
import type { Journal } from "../lab/run.js";
import { readText } from "./text.js";
import { writeText } from "./write.js";

const MOST_BYTES = 500_000_000;

const count = v.pipe(v.number(), v.safeInteger(), v.minValue(0));
const named = <Value extends v.GenericSchema>(value: Value) => v.array(v.strictTuple([v.string(), value]));
const usage = v.object({
  decisions: count,
  fallbacks: count,
  rules: named(v.object({ live: count, chosen: count, stops: named(count) })),
});
const played = v.object({
  marks: v.pipe(v.string(), v.regex(/^[WDSL]*$/)),
  seats: v.optional(v.string()),
  lineups: v.optional(v.array(v.array(v.object({ team: v.string(), units: count, hp: v.number() })))),
  usage: v.optional(usage),
  attrition: v.optional(v.object({ steps: count, rounds: v.number(), left: named(v.number()), falls: named(count) })),
});
const checkpoint = v.pipe(
  v.string(),
  v.parseJson(),
  v.object({
    turnwiseRun: v.literal(1),
    game: v.string(),
    request: v.string(),
    journal: v.array(played),
  }),
);

/** Digests of the game, and of the players and settings. */
export interface RunIdentity {
  readonly game: string;
  readonly request: string;
}

/** An empty journal if there is no such file yet. */
export function readCheckpoint(file: string, { game, request }: RunIdentity): Journal {
  if (!existsSync(file)) return [];
  const { success, output } = v.safeParse(checkpoint, readText(file, MOST_BYTES));
  if (!success) throw new Error(`${file} is not a saved run that this version of Turnwise can read.`);
  if (output.game !== game)
    throw new Error(`${file} was saved for another game, or the game has changed since, or Turnwise has.`);
  if (output.request !== request)
    throw new Error(`${file} was saved with other players or options, or a brain has changed since.`);
  return output.journal;
}

export function writeCheckpoint(file: string, identity: RunIdentity, journal: Journal): void {
  writeText(file, JSON.stringify({ turnwiseRun: 1, ...identity, journal }));
}
