/** The ground, as one path for each look, which keeps a large board quick. */
import { computed } from "@preact/signals";
import type { VNode } from "preact";
import { moment } from "../scene/timeline.js";
import { type Look, lookAt } from "../worker/picture.js";
import { stamp } from "./geometry.js";

/** Each look has a figure as well as a colour, drawn from the cell's centre. */
const FIGURES: Partial<Record<Look | "high", string>> = {
  rough: "m-9,4h5m3,-9h5m0,11h5",
  forest: "m0,-12l7,10h-3l6,9h-8v4h-4v-4h-8l6,-9h-3z",
  water: "m-10,-3q2.5,-3 5,0t5,0t5,0t5,0m-20,8q2.5,-3 5,0t5,0t5,0t5,0",
  rock: "m-10,7l7,-14l5,8l3,-4l6,10z",
  crate: "m-10,-10h20v20h-20zl20,20m0,-20l-20,20",
  barrier: "m-14,-14h28v28h-28zm0,9.3h28m-28,9.4h28m-14,-18.7v9.3m-7,0v9.4m14,-9.4v9.4m-7,0v9.3",
  fire: "m0,-12c1,6 9,8 9,15a9,9 0 0 1 -18,0c0,-3 2,-5 3,-6c1,2 2,3 3,3c0,-4 0,-8 3,-12z",
  fort: "m-10,10v-19h5v4h3v-4h4v4h3v-4h5v19h-7v-7h-6v7z",
  goal: "m-6,12v-24l15,6l-15,6",
  high: "m-7,0l7,-6l7,6m-14,7l7,-6l7,6",
};

const looks = computed(() => moment.value?.board?.looks ?? "");

export const cellsByLook = computed(() => {
  const cells = new Map<Look | "high", number[]>();
  const add = (look: Look | "high", cell: number): unknown => cells.get(look)?.push(cell) ?? cells.set(look, [cell]);
  for (let cell = 0; cell < looks.value.length; cell++) {
    const { look, isHigh } = lookAt(looks.value, cell);
    add(isHigh && (look === "open" || look === "rough") ? "high" : look, cell);
  }
  return [...cells];
});

export function Ground(): VNode {
  return (
    <g class="ground">
      {cellsByLook.value.map(([look, cells]) => (
        <path key={look} class={look} d={stamp(cells)} />
      ))}
    </g>
  );
}

export function Figures(): VNode {
  return (
    <g class="figures">
      {cellsByLook.value.map(
        ([look, cells]) => FIGURES[look] && <path key={look} class={look} d={stamp(cells, FIGURES[look])} />,
      )}
    </g>
  );
}
