/** Puts two squads on a field where no scenario says where they stand. */

import { propertyText } from "../../formats/maps/map.js";
import { distancesWithin, type Reach } from "../../grid/index.js";
import { InputError, type Random } from "../../index.js";
import { mainland } from "../landscape.js";
import { unitName } from "../names.js";
import { isFirmGround, type Site } from "./field.js";
import type { Ruleset } from "./ruleset.js";
import { copyTrooper, NO_STATS, type Trooper } from "./state.js";

const TEAMS = ["red", "blue"];
/** On a map of the user's the sides start at most this walk apart, so that they meet well within the turn limit. */
const FARTHEST_START = 30;

export function muster({ squad, kinds }: Ruleset, cellsBySide: readonly (readonly number[])[]): Trooper[] {
  return cellsBySide.flatMap((cells, side) =>
    cells.map((cell, index) => {
      const kind = squad[index % squad.length];
      const id = unitName(side, index);
      const stats = { ...NO_STATS, ...kinds[kind] };
      return copyTrooper({ ...stats, id, team: TEAMS[side], kind, personality: undefined, cell, hp: stats.maxHp });
    }),
  );
}

export function drawCells(cells: readonly number[], count: number, random: Random): number[] {
  const left = [...cells];
  return Array.from({ length: count }, () => left.splice(random.below(left.length), 1)[0]);
}

function nearestFirst(reach: Reach): number[] {
  return [...reach.cells].sort((a, b) => reach.costAt(a) - reach.costAt(b));
}

/** The cells of the spawn points that name each side, if both sides have some. */
function spawnCells({ field, spawns, map }: Site): number[][] | undefined {
  const taken = new Set<number>();
  const sides = TEAMS.map((team) =>
    spawns.filter(({ name, kind, layer, properties }) =>
      [properties.team, kind, name, layer].some((text) =>
        propertyText(text)
          .toLowerCase()
          .split(/[^a-z]+/)
          .includes(team),
      ),
    ),
  );
  if (sides.some((points) => points.length === 0)) return undefined;
  for (const { name, kind, x, y, cell } of sides.flat()) {
    const trouble = taken.has(cell)
      ? "shares its cell"
      : field.grid.costAt(cell) === Infinity && `is in ${field.terrain[cell]}`;
    if (trouble)
      throw new InputError([{ file: map.file, message: `the spawn point "${name || kind}" at ${x},${y} ${trouble}` }]);
    taken.add(cell);
  }
  return sides.map((points) => points.map(({ cell }) => cell));
}

export function spawnNotices(site: Site | undefined): string[] {
  if (!site?.spawns.length || spawnCells(site)) return [];
  return [
    `The map's spawn points are not used: it needs some for each of ${TEAMS.join(" and ")}, by name, class, layer or "team" property.`,
  ];
}

/** For a map of the user's: at its red and blue spawn points, or else far apart, in places that the seed picks. */
export function deployerFor(ruleset: Ruleset, site: Site): (random: Random) => Trooper[] {
  const { field, map } = site;
  const marked = spawnCells(site);
  if (marked) return () => muster(ruleset, marked);
  const { length } = ruleset.squad;
  const ground = mainland(field.grid).filter((cell) => isFirmGround(field, cell));
  if (ground.length < 2 * length) {
    const message = `two squads need ${2 * length} cells of joined-up ground, and this map has ${ground.length}`;
    throw new InputError([{ file: map.file, message }]);
  }
  const around = (cell: number, limit: number): number[] => nearestFirst(distancesWithin(field.grid, cell, limit));
  const farFrom = (cell: number): number => around(cell, FARTHEST_START).at(-1) as number;
  return (random) => {
    const first = farFrom(random.pick(ground));
    const free = new Set(ground);
    const camps = [first, farFrom(first)].map((centre) => {
      // One-way ground may cut a camp off from the rest, which then comes last.
      const near = [...new Set([...around(centre, Infinity), ...free])].filter((cell) => free.has(cell));
      const cells = drawCells(near.slice(0, ground.length < 6 * length ? length : 2 * length), length, random);
      for (const cell of cells) free.delete(cell);
      return cells;
    });
    return muster(ruleset, camps);
  };
}
