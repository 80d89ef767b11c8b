/** The dials that calibration can turn, and which of them to try for a difficulty. */
import type { Overlay } from "../brain/brain.js";
import { unknownName } from "../brain/nearest.js";
import { isMap } from "../brain/shape.js";
import type { AnyGame } from "../decide/game.js";
import { valueAt } from "../formats/data.js";
import { pow } from "../math/portable.js";
import { findSetting } from "../play/settings.js";
import { brainOf, type Entrant } from "./entrant.js";
import { along, rangesOf } from "./ranges.js";
import { settingScale } from "./setting-scale.js";

export interface Dial {
  readonly name: string;
  /** Who plays: the brain at the difficulty as it is written, or at none. */
  readonly entrant: Entrant;
  /** From a position between 0 and 1. */
  valueAt(position: number): number;
  /** For a dial with steps: the position of the step that is nearest to this one. */
  snap?(position: number): number;
  overlay(value: number): Overlay;
  /** The game's setting that it turns, in place of the brain. */
  readonly setting?: string;
}

/** Scores come on any scale, so the dial spans this many powers of ten, from 0.001 up. */
const INTELLIGENCE_DECADES = 9;

/** A dial that a difficulty already turns is the one that its designer meant. */
function usualDial(game: AnyGame, entrant: Entrant): string {
  const {
    pick = "best",
    params,
    difficulty,
    lookahead,
  } = brainOf(game, entrant).at(entrant.difficulty, undefined).model;
  if (lookahead?.steps && game.play?.copy) return "lookahead";
  for (const overlay of [difficulty?.get(entrant.difficulty as string), ...(difficulty?.values() ?? [])]) {
    if (overlay?.intelligence) break;
    if (overlay?.within && pick === "best") return "within";
    const turned = [...(overlay?.params?.keys() ?? [])];
    const { min = Infinity, max = -Infinity } = params?.get(turned[0]) ?? {};
    if (turned.length === 1 && min < max) return `params.${turned[0]}`;
  }
  return "intelligence";
}

/** The search's budget, from none to what is written. Its first steps count most. */
function lookaheadDial(game: AnyGame, entrant: Entrant): Dial | undefined {
  const { steps, place } = brainOf(game, entrant).at(entrant.difficulty, undefined).model.lookahead ?? {};
  if (!steps || !place) return undefined;
  const written = valueAt(place.source.data, place.path);
  return {
    name: "lookahead",
    entrant,
    valueAt: (position) => Math.round(steps * position * position * position),
    overlay: (value) => ({ lookahead: isMap(written) ? { ...written, steps: value } : value }),
  };
}

/** Nothing where the dial would do nothing, as one that works on scores does in a list of gambits. */
function dialOf(game: AnyGame, entrant: Entrant, name: string): Dial | undefined {
  if (name === "lookahead") return lookaheadDial(game, entrant);
  if (name !== "intelligence" && name !== "within") {
    const [range] = rangesOf(game, entrant, [name.replace(/^params\./, "")]);
    return {
      name: `params.${range.name}`,
      entrant,
      valueAt: (position) => along(range, position),
      overlay: (value) => ({ params: { [range.name]: value } }),
    };
  }
  const { isOrdered, pick, within } = brainOf(game, entrant).at(entrant.difficulty, undefined).program;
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

/** The setting that `by` names, if it names none of the brain's own dials. */
function settingNamed(game: AnyGame, entrant: Entrant, by: string): string | undefined {
  if (by.startsWith("settings.")) return findSetting(game, by.slice("settings.".length));
  const settings = Object.keys(game.settings ?? {});
  if (settings.length === 0 || by.startsWith("params.")) return undefined;
  if (entrant.player !== undefined) return findSetting(game, by);
  const own = ["intelligence", "within", "lookahead", ...Object.keys(brainOf(game, entrant).outline(entrant).params)];
  if (own.includes(by)) return undefined;
  if (by.includes(".") || settings.some((name) => `.${name}`.endsWith(`.${by}`))) return findSetting(game, by);
  throw new Error(unknownName("param or setting", by, [...own, ...settings]));
}

/** In the order to try them: on the difficulty as it is written, and then on the plain brain. */
export function dialsFor(game: AnyGame, plain: Entrant, difficulty: string, by: string | undefined): Dial[] {
  const isWritten = plain.player === undefined && brainOf(game, plain).difficulties.includes(difficulty);
  const written = isWritten ? { ...plain, difficulty } : plain;
  const setting = by && settingNamed(game, written, by);
  if (setting) {
    const { valueAt, positionOf } = settingScale(game, setting);
    const snap = (position: number): number => (position % 1 === 0 ? position : positionOf(valueAt(position)));
    return [{ name: `settings.${setting}`, entrant: written, setting, valueAt, snap, overlay: () => ({}) }];
  }
  const [first, second] = [by ?? usualDial(game, written), by ?? "intelligence"];
  const dials = [
    dialOf(game, written, first),
    written === plain && first === second ? undefined : dialOf(game, plain, second),
  ].filter((dial) => dial !== undefined);
  if (dials.length > 0) return dials;
  if (by === "lookahead")
    throw new Error(`To be calibrated by lookahead, ${difficulty} needs one with a number of steps.`);
  throw new Error(
    `${plain.name} takes the first rule that applies, so ${second} cannot weaken it. Calibrate by a param with a range, such as slip in a first rule { do: "*", aim: weighted, chance: params.slip }.`,
  );
}
