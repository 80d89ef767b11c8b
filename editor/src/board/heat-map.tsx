import { computed } from "@preact/signals";
import type { VNode } from "preact";
import { showNumber } from "turnwise/inspect";
import { isPersonsTurn, isVeiled } from "../scene/seats.js";
import { moment } from "../scene/timeline.js";
import { Select } from "../ui/inputs.js";
import { supposedTurn } from "../why/what-if.js";
import { centreOf, stamp } from "./geometry.js";
import { HEAT_COLORS, heat, heatColor, heatLayer, heatLayerId, heatLayers } from "./heat.js";

/** Scores that all lie near 1 need a third digit to be told apart. */
function shown(value: number): string {
  const { low = 0, high = 0 } = heat.value ?? {};
  return showNumber(value, high - low < Math.abs(high) / 4 && Math.abs(value) >= 1 ? 3 : 2);
}

const brief = (value: number): string =>
  value !== 0 && Math.abs(value) < 0.001 ? "≈0" : shown(value).replace(/^(-?)0\./, "$1.");

function heatedCells(): { cell: number; value: number; share: number }[] {
  const { values = [], low = 0, high = 0 } = heat.value ?? {};
  return [...values].flatMap(([cell, value]) =>
    typeof cell === "number" ? { cell, value, share: high > low ? (value - low) / (high - low) : 0.5 } : [],
  );
}

/** The cells in reach: coloured where the layer has a value, and outlined where it has none. */
export function HeatMap(): VNode {
  const reach = [...(supposedTurn.value?.ways?.keys() ?? [])];
  return (
    <g class="heat" data-testid="heat">
      <path class="reach" d={stamp(reach.filter((cell) => !heat.value?.values.has(cell)))} />
      {heatedCells().map(({ cell, share }) => (
        <path key={cell} d={stamp([cell])} style={{ fill: heatColor(share) }} />
      ))}
    </g>
  );
}

/** Each is rimmed with its cell's colour, to stay clear of the lines that cross it. */
export function HeatValues(): VNode {
  return (
    <g class="heat">
      {heatedCells().map(({ cell, value, share }) => (
        <text
          key={cell}
          {...centreOf(cell)}
          fill={share > 0.4 ? "#10131a" : "#fff"}
          style={{ stroke: heatColor(share) }}
        >
          {brief(value)}
        </text>
      ))}
    </g>
  );
}

/** As text, so that an edit which names nothing new leaves the menu alone. With 500 rules it has 1,000 items. */
const menu = computed(() =>
  JSON.stringify(heatLayers.value.map(({ value, label, group }) => ({ value, label, group }))),
);
const shownLayer = computed(() => heatLayer.value.value);

function HeatMenu(): VNode {
  return (
    <Select
      label="Heat map"
      value={shownLayer.value}
      items={JSON.parse(menu.value)}
      onChange={(id) => (heatLayerId.value = id)}
    />
  );
}

export function HeatLegend(): VNode {
  const range = heat.value;
  if (isPersonsTurn.value)
    return (
      <span class="hint clip">
        Red cells reach a foe. A corner marks danger{moment.value?.turn?.order ? ", and a dot a unit yet to act" : ""}.
      </span>
    );
  if (isVeiled.value) return <span class="hint clip">Dark cells are out of your sight.</span>;
  return (
    <>
      <HeatMenu />
      {range && (
        <span class="legend row hint" data-testid="legend">
          {shown(range.low)}
          <span
            role="img"
            aria-label="from dark to bright"
            style={{ background: `linear-gradient(to right in oklab, ${HEAT_COLORS})` }}
          />
          {shown(range.high)}
        </span>
      )}
    </>
  );
}
