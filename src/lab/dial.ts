/** The dials that calibration can turn, and which of them to try for a difficulty. */
import type { Overlay } from "../brain/brain.js";
import type { AnyGame } from "../decide/game.js";
import { pow } from "../math/portable.js";
import { brainOf, type Entrant } from "./entrant.js";
import { along, rangesOf } from "./ranges.js";

export interface Dial {
  readonly name: string;
  /** Who plays: the brain at the difficulty as it is written, or at none. */
  readonly entrant: Entrant;
  /** From a position between 0 and 1. */
  valueAt(position: number): number;
  overlay(value: number): Overlay;
}

/** Scores come on any scale, so the dial spans this many powers of ten, from 0.001 up. */
const INTELLIGENCE_DECADES = 9;

/** A dial that a difficulty already turns is the one that its designer meant. */
function usualDial(game: AnyGame, entrant: Entrant): string {
  const {
    pick = "best",
    params,
    difficulty,
  } = brainOf(game, entrant).pool(entrant.difficulty, undefined).program.brain;
  for (const overlay of [difficulty?.get(entrant.difficulty as string), ...(difficulty?.values() ?? [])]) {
    if (overlay?.intelligence) break;
    if (overlay?.within && pick === "best") return "within";
    const turned = [...(overlay?.params?.keys() ?? [])];
    const { min = Infinity, max = -Infinity } = params?.get(turned[0]) ?? {};
    if (turned.length === 1 && min < max) return `params.${turned[0]}`;
  }
  return "intelligence";
}

/** Nothing for a dial that works on scores, where the pick goes down the list of rules. */
function dialOf(game: AnyGame, entrant: Entrant, name: string): Dial | undefined {
  if (name !== "intelligence" && name !== "within") {
    const [range] = rangesOf(game, entrant, [name.replace(/^params\./, "")]);
    return {
      name: `params.${range.name}`,
      entrant,
      valueAt: (position) => along(range, position),
      overlay: (value) => ({ params: { [range.name]: value } }),
    };
  }
  const { isOrdered, pick, within } = brainOf(game, entrant).pool(entrant.difficulty, undefined).program;
  if (isOrdered) return undefined;
  if (name === "within")
    return {
      name,
      entrant,
      valueAt: (position) => along({ min: 0, max: 1 }, position),
      overlay: (value) => ({ within: value }),
    };
  return {
    name,
    entrant,
    valueAt: (position) =>
      position === 0 ? 0 : Number((pow(10, INTELLIGENCE_DECADES * position) / 1000).toPrecision(3)),
    overlay: (intelligence) => ({
      ...(pick !== "softmax" && { pick: "softmax" }),
      intelligence,
      ...(within > 0 && { within: 0 }),
    }),
  };
}

/** In the order to try them: on the difficulty as it is written, and then on the plain brain. */
export function dialsFor(game: AnyGame, plain: Entrant, difficulty: string, by: string | undefined): Dial[] {
  const written = brainOf(game, plain).difficulties.includes(difficulty) ? { ...plain, difficulty } : plain;
  const [first, second] = [by ?? usualDial(game, written), by ?? "intelligence"];
  const dials = [
    dialOf(game, written, first),
    written === plain && first === second ? undefined : dialOf(game, plain, second),
  ].filter((dial) => dial !== undefined);
  if (dials.length > 0) return dials;
  throw new Error(
    `${plain.name} takes the first rule that applies, so ${second} cannot weaken it. Calibrate by a param with a range, such as slip in a first rule { do: "*", aim: weighted, chance: params.slip }.`,
  );
}
