import type { VNode } from "preact";
import { Speech } from "../stage/speech.js";
import type { View } from "./camera.js";
import { boxAround, centreOf, UNIT } from "./geometry.js";
import { heat } from "./heat.js";

/** In pixels: the room that two lines of speech need. */
const ROOM = 54;

/** The spoken line, on a leader that takes it clear of the heat map, above or below, where there is room. */
export function Bubble({ view, from }: { view: View; from: number }): VNode {
  const { x: centre, y } = centreOf(from);
  // Near the edge of the cells that it crosses, it misses their figures.
  const x = centre + UNIT * 0.42;
  const toScreen = (down: number): number => (down - view.y) * view.scale;
  const heated = [...(heat.value?.values.keys() ?? [])].filter((cell) => typeof cell === "number");
  const box = boxAround([from, ...heated], UNIT * 0.6);
  const [middle, radius, floor] = [toScreen(y), UNIT * view.scale * 0.22, view.height * view.scale];
  const spareAbove = toScreen(box.y) - ROOM;
  const spareBelow = floor - ROOM - toScreen(box.y + box.height);
  const isBelow =
    middle - UNIT * view.scale * 0.6 < ROOM ||
    (spareAbove < 0 && spareBelow > spareAbove && middle + radius < floor - ROOM);
  const top = isBelow ? middle + radius : Math.max(toScreen(box.y), ROOM);
  const bottom = isBelow ? Math.min(toScreen(box.y + box.height), floor - ROOM) : middle - radius;
  const style = {
    left: `${(x - view.x) * view.scale}px`,
    top: `${top}px`,
    height: `${Math.max(bottom - top, 0)}px`,
    "--along": (x - view.x) / view.width,
  };
  return (
    <div class="bubble" data-below={isBelow} style={style}>
      <Speech />
    </div>
  );
}
