import type { VNode } from "preact";
import { characterOf, moment } from "../scene/timeline.js";
import { playable } from "../why/labels.js";
import { query } from "../why/question.js";
import { stamp } from "./geometry.js";

/** Where a person's unit can go, and from where it can reach a foe: any foe, or the one that was clicked. */
export function Moves(): VNode {
  const { situation, ways } = moment.value?.turn ?? {};
  const { team } = characterOf(situation?.self);
  const wanted = query.value?.target;
  const aiming = new Set(
    playable.value
      .filter(
        ({ target }) => target !== undefined && characterOf(target).team !== team && (wanted ?? target) === target,
      )
      .map(({ cell }) => cell),
  );
  const cells = [...(ways?.keys() ?? [])];
  return (
    <g class="moves">
      <path d={stamp(cells.filter((cell) => !aiming.has(cell)))} />
      <path class="aiming" d={stamp(cells.filter((cell) => aiming.has(cell)))} />
    </g>
  );
}
