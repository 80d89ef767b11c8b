import { createInfluence, type InfluenceMap, multiply } from "turnwise/grid";
import { hold } from "./contest.js";
import type { Terrain } from "./terrain.js";

type Keyed = Map<string, number>;

function multiplyKeyed(layers: Keyed[]): Keyed {
  const product: Keyed = new Map();
  for (const layer of layers) for (const [key, value] of layer) product.set(key, (product.get(key) ?? 1) * value);
  return product;
}

/** Each query multiplies 7 of 10 layers. The peer's "x,y" keys are made once, beforehand, and shared by its layers. */
export function raceProducts({ grid, costs, drawNumber, name }: Terrain): void {
  const keys = Array.from(costs, (_, cell) => `${grid.xOf(cell)},${grid.yOf(cell)}`);
  for (const [label, mentions] of [
    ["every cell", () => true],
    ["open cells", (cell: number) => costs[cell] < Infinity],
  ] as const) {
    const maps = Array.from({ length: 10 }, () =>
      createInfluence(grid, (cell) => (mentions(cell) ? 2 * drawNumber() : undefined)),
    );
    const keyed = maps.map((map): Keyed => new Map(Array.from(map, ([cell, value]) => [keys[cell], value])));
    const drawSeven = (): number[] =>
      maps
        .map((_, index) => [drawNumber(), index])
        .sort(([a], [b]) => a - b)
        .slice(0, 7)
        .map(([, index]) => index);
    const agrees = (theirs: Keyed, ours: InfluenceMap): boolean =>
      keys.every((key, cell) => theirs.get(key) === ours.get(cell));
    hold({
      work: `product of 7 layers over ${label}, ${name}`,
      atLeast: 25,
      queries: Array.from({ length: Math.max(2, 2 ** 18 / grid.size) }, drawSeven),
      ours: (picks) => multiply(picks.map((index) => maps[index])),
      peers: { "Map keyed by position": { run: (picks) => multiplyKeyed(picks.map((index) => keyed[index])), agrees } },
    });
  }
}
