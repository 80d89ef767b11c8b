import type { VNode } from "preact";
import { showNumber } from "turnwise/inspect";
import type { Interval, SettingScale } from "turnwise/lab";
import { GridLine } from "../ui/plot.js";
import { clamp } from "../ui/scale.js";

export interface Rate {
  readonly value: number;
  readonly rate: number;
  readonly interval: Interval;
}

const [WIDTH, HEIGHT, LEFT, RIGHT, TOP, BOTTOM] = [660, 170, 42, 12, 8, 18];

/** The win rate, with its 95% interval, at each value that has been played. */
export function RatePlot({
  rates,
  scale,
  value,
}: {
  rates: readonly Rate[];
  scale: SettingScale;
  value: number;
}): VNode {
  const x = (at: number): number => LEFT + clamp(scale.positionOf(at), 0, 1) * (WIDTH - LEFT - RIGHT);
  const y = (rate: number): number => TOP + (1 - rate) * (HEIGHT - TOP - BOTTOM);
  const sorted = rates.toSorted((a, b) => a.value - b.value);
  return (
    <svg
      class="plot rates"
      viewBox={`0 0 ${WIDTH} ${HEIGHT}`}
      role="img"
      aria-label="The win rate at each value that has been played"
    >
      {[0, 0.25, 0.5, 0.75, 1].map((tick) => (
        <GridLine key={tick} left={LEFT - 6} right={WIDTH} y={y(tick)} label={`${tick * 100}%`} />
      ))}
      {[0, 0.25, 0.5, 0.75, 1].map((position) => (
        <text
          key={position}
          x={x(scale.valueAt(position))}
          y={HEIGHT - 2}
          text-anchor={position === 1 ? "end" : "middle"}
        >
          {showNumber(scale.valueAt(position), 4)}
        </text>
      ))}
      <line class="marker" x1={x(value)} x2={x(value)} y1={y(0)} y2={y(1)} />
      <polyline points={sorted.map((point) => `${x(point.value)},${y(point.rate)}`).join(" ")} />
      {sorted.map(({ value: at, rate, interval: [low, high] }) => (
        <g key={at} class="rate">
          <line x1={x(at)} x2={x(at)} y1={y(low)} y2={y(high)} />
          <circle cx={x(at)} cy={y(rate)} r={at === value ? 5 : 3} />
        </g>
      ))}
    </svg>
  );
}
