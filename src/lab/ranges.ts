/** The params that tuning and calibration may move. */
import type { Param } from "../brain/brain.js";
import { unknownName } from "../brain/nearest.js";
import type { AnyGame } from "../decide/game.js";
import { brainOf, type Entrant } from "./entrant.js";

export interface Range extends Required<Param> {
  readonly name: string;
}

/** The params that have a range, or those of them that are named. */
export function rangesOf(game: AnyGame, entrant: Entrant, names?: readonly string[]): Range[] {
  return rangesIn(brainOf(game, entrant).outline(entrant).params, entrant.name, names);
}

export function rangesIn(declared: Readonly<Record<string, Param>>, owner: string, names?: readonly string[]): Range[] {
  const params = Object.entries(declared);
  const ranges = params.flatMap(([name, { value, min, max }]) =>
    min !== undefined && max !== undefined && min < max ? [{ name, value, min, max }] : [],
  );
  const example = "such as caution: { value: 1, min: 0, max: 3 }";
  for (const name of names ?? []) {
    if (!params.some(([other]) => other === name))
      throw new Error(
        unknownName(
          "param",
          name,
          params.map(([other]) => other),
        ),
      );
    if (!ranges.some((range) => range.name === name)) throw new Error(`The param "${name}" needs a range, ${example}`);
  }
  if (ranges.length === 0) throw new Error(`${owner} has no param with a range, ${example}`);
  return ranges.filter(({ name }) => names?.includes(name) ?? true);
}

/** The value so far along a range, with no more decimals than tell its thousandths apart. */
export function along({ min, max }: Pick<Range, "min" | "max">, share: number): number {
  const exponent = Number((max - min).toExponential().split("e")[1]);
  const value = Number((min + share * (max - min)).toFixed(Math.min(Math.max(3 - exponent, 0), 100)));
  return Math.min(Math.max(value, min), max);
}
