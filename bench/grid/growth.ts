/** Local queries must cost the same on any board. */
import { canSee, createGrid, distancesWithin, fieldOfView, findPath, movementRange } from "turnwise/grid";
import { race, report } from "../measure.js";
import { createTerrain } from "./terrain.js";

export function reportGrowth(): void {
  const { costs, drawCell } = createTerrain("hex-odd-r", 32, true);
  const cells = Array.from({ length: 200 }, () => drawCell());
  const queriesOn = (side: number): (() => void) => {
    const cost = (x: number, y: number): number => (x < 32 && y < 32 ? costs[y * 32 + x] : Infinity);
    const grid = createGrid({ shape: "hex-odd-r", width: side, height: side, cost, opaque: (x, y) => cost(x, y) > 3 });
    const moved = cells.map((cell) => grid.cellAt(cell % 32, cell >> 5));
    return () => {
      const copy = grid.copy();
      for (const [index, cell] of moved.entries()) {
        const other = moved[(index + 1) % moved.length];
        movementRange(copy, cell, 6);
        distancesWithin(copy, [cell, other], 6);
        findPath(copy, cell, other);
        fieldOfView(copy, cell, 8);
        canSee(copy, cell, other);
      }
    };
  };
  const { small, large } = race({ small: queriesOn(32), large: queriesOn(1024) });
  report({
    work: "time for local queries on 1024²",
    against: "the same on 32²",
    value: large / small,
    unit: "×",
    atMost: 1.5,
  });
}
