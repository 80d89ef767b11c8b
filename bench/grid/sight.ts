import { FOV } from "rot-js";
import { canSee, fieldOfView } from "turnwise/grid";
import { hold, type Peer } from "./contest.js";
import type { Terrain } from "./terrain.js";

type View = readonly [from: number, radius: number];

/**
 * rot-js follows other rules, which are not symmetric, so the views cannot be equal. Ours must be exactly what `canSee`
 * says, and theirs must hold most of it. On squares its recursive method covers a circle, where ours covers the
 * whole square around it.
 */
export function raceViews({ grid, costs, drawCell, name }: Terrain): void {
  const { width, height } = grid;
  const hex = grid.shape === "hex-odd-r";
  // On hexes, rot-js counts columns in half cells.
  const shift = hex ? 1 : 0;
  const isInside = (x: number, y: number): boolean => x >= 0 && y >= 0 && x >> shift < width && y < height;
  const isClear = (x: number, y: number): boolean => isInside(x, y) && costs[y * width + (x >> shift)] < Infinity;
  const agrees = (theirs: number[], ours: number[], [from, radius]: View): boolean => {
    const exact = grid.area(from, radius).filter((cell) => canSee(grid, from, cell));
    const centre = grid.centreOf(from);
    const inCircle = ours.filter((cell) => {
      const { x, y } = grid.centreOf(cell);
      return Math.hypot(x - centre.x, y - centre.y) <= radius;
    });
    const seen = new Set(theirs);
    const shared = inCircle.filter((cell) => seen.has(cell)).length;
    return String([...ours].sort((a, b) => a - b)) === String(exact) && shared >= 0.75 * inCircle.length;
  };
  const peerOf = (method: Pick<InstanceType<typeof FOV.PreciseShadowcasting>, "compute">): Peer<View, number[]> => ({
    run: ([from, radius]) => {
      const seen: number[] = [];
      const row = (from / width) | 0;
      method.compute(((from % width) << shift) + (row & shift), row, radius, (x, y) => {
        if (isInside(x, y)) seen.push(y * width + (x >> shift));
      });
      return seen;
    },
    agrees,
  });
  const topology = hex ? 6 : 8;
  hold({
    work: `field of view, ${hex ? "hex" : "square"}, radius 6 to 12, ${name}`,
    atLeast: hex ? 2.5 : 1.5,
    queries: Array.from({ length: 2000 }, (_, index): View => [drawCell(), 6 + (index % 7)]),
    ours: ([from, radius]) => fieldOfView(grid, from, radius),
    peers: {
      "rot-js precise": peerOf(new FOV.PreciseShadowcasting(isClear, { topology })),
      "rot-js discrete": peerOf(new FOV.DiscreteShadowcasting(isClear, { topology })),
      ...(hex ? {} : { "rot-js recursive": peerOf(new FOV.RecursiveShadowcasting(isClear)) }),
    },
  });
}
