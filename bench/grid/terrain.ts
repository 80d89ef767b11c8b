/** Seeded boards and queries for the grid suite. */
import { createGrid, distanceField, type Grid, type Shape } from "turnwise/grid";

export interface Terrain {
  readonly name: string;
  readonly grid: Grid;
  /** By cell; Infinity is rock. */
  readonly costs: Float64Array;
  /** Draws a cell of the region that holds the centre, so that every path exists. */
  drawCell(near?: number, within?: number): number;
  drawNumber(): number;
}

/** About a fifth is rock, in blocks and short walls. With `weighted`, a third of the rest costs 2 or 3. */
export function createTerrain(shape: Shape, side: number, weighted: boolean): Terrain {
  // Park and Miller's generator.
  let state = 20_011 + side;
  const drawNumber = (): number => {
    state = (state * 48_271) % 2_147_483_647;
    return state / 2_147_483_647;
  };
  const below = (count: number): number => Math.floor(drawNumber() * count);
  const costs = Float64Array.from({ length: side * side }, () => (weighted && below(3) === 0 ? 2 + below(2) : 1));
  for (let rocks = 0; rocks < costs.length / 12; rocks++) {
    const start = below(costs.length);
    const stride = below(2) ? 1 : side;
    for (let length = below(4); length >= 0; length--) costs[start + length * stride] = Infinity;
  }
  const centre = (side / 2) * (side + 1);
  costs.fill(1, centre - 4, centre + 4);
  const cost = (x: number, y: number): number => costs[y * side + x];
  const grid = createGrid({ shape, width: side, height: side, cost, opaque: (x, y) => cost(x, y) === Infinity });
  const toCentre = distanceField(grid, [centre]);
  const drawCell = (near = centre, within = side / 2): number => {
    const [x, y] = [grid.xOf(near), grid.yOf(near)].map((at) => at - within + below(2 * within + 1));
    return grid.contains(x, y) && toCentre[y * side + x] < Infinity ? y * side + x : drawCell(near, within);
  };
  return { name: `${side}²`, grid, costs, drawCell, drawNumber };
}
