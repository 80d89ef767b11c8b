import type { VNode } from "preact";
import { showNumber } from "turnwise/inspect";
import type { Character } from "../scene/moment.js";
import { teamColor, teamLook } from "../scene/timeline.js";

export const healthColor = (share: number): string => `var(--series-${share > 0.5 ? 2 : share > 0.25 ? 1 : 5})`;
export const signed = (change: number): string => `${change > 0 ? "+" : "−"}${showNumber(Math.abs(change), 3)}`;

/** A unit's initial, about the origin. Sides differ in shape as well as in colour. */
export function TokenShape({ unit }: { unit: Character }): VNode {
  // The last word, since "Red Knight" and "Red Mage" start alike.
  const [initial] = /\p{L}(?=\p{L}*\P{L}*$)/u.exec(String(unit.name ?? unit.id)) ?? [String(unit.id)];
  return (
    <g class="token-shape">
      <rect
        x={-14}
        y={-14}
        width={28}
        height={28}
        rx={teamLook(unit.team) % 2 ? 7 : 14}
        style={{ fill: teamColor(unit.team) }}
      />
      <text>{initial.toUpperCase()}</text>
    </g>
  );
}

export function Token({ unit }: { unit: Character }): VNode {
  return (
    <svg class="token" viewBox="-15 -15 30 30" aria-hidden="true">
      <TokenShape unit={unit} />
    </svg>
  );
}
