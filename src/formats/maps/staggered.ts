/**
 * A staggered isometric map is a square grid turned by 45°. Turning it back gives each diamond its true neighbours,
 * distances and sight lines, on a square that is void at its corners.
 */
import type { Point } from "../../grid/index.js";
import type { TileMap } from "./map.js";

/** Between a map's columns and rows and its grid's. */
export interface Projection {
  readonly width: number;
  readonly height: number;
  toGrid(x: number, y: number): Point;
  toMap(x: number, y: number): Point;
}

export function projectStaggered({ shape, width, height }: TileMap): Projection {
  const inRows = shape.endsWith("-r");
  const even = shape.includes("even") ? 1 : 0;
  // `across` and `down` count half diamonds on the screen. Their sum is odd for all cells or for none.
  const mostAcross = (inRows ? 2 * width : width) - 1;
  const mostDown = (inRows ? height : 2 * height) - 1;
  const side = ((mostAcross + mostDown) >> 1) + 1;
  return {
    width: side,
    height: side,
    toGrid(x, y) {
      const across = inRows ? 2 * x + ((y + even) & 1) : x;
      const down = inRows ? y : 2 * y + ((x + even) & 1);
      return { x: (down + across) >> 1, y: (down - across + mostAcross) >> 1 };
    },
    toMap(x, y) {
      const sum = 2 * x + even;
      const difference = 2 * y + ((even + mostAcross) & 1) - mostAcross;
      const across = (sum - difference) >> 1;
      const down = (sum + difference) >> 1;
      return inRows ? { x: across >> 1, y: down } : { x: across, y: down >> 1 };
    },
  };
}
