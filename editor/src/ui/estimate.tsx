/** A share that is measured by playing battles: its figure, its tally, and a plot of it within its 95% interval. */
import type { ComponentChildren, VNode } from "preact";
import type { Score } from "turnwise/lab";
import type { Item } from "./inputs.js";
import { GridLine } from "./plot.js";
import { clamp, type Range } from "./scale.js";
import type { Tone } from "./surfaces.js";
import "./estimate.css";

const [WIDTH, HEIGHT, LEFT, RIGHT, TOP, BOTTOM] = [660, 160, 42, 12, 8, 18];

export const percent = (share: number, decimals = 0): string => `${(share * 100).toFixed(decimals)}%`;

/** For a menu of how many to play. */
export const battleCounts = (...counts: number[]): Item[] =>
  counts.map((count) => ({ value: String(count), label: `${count.toLocaleString("en")} battles` }));

interface Props {
  readonly tone: Tone;
  readonly title: ComponentChildren;
  /** Missing until a battle has ended. */
  readonly score?: Score;
  readonly decimals?: number;
  /** In place of the tally, while there is none. */
  readonly waiting?: string;
  readonly note?: ComponentChildren;
  readonly children: ComponentChildren;
}

export function Estimate({ tone, title, score, decimals, waiting, note, children }: Props): VNode {
  const shown = (share: number): string => percent(share, decimals);
  return (
    <div class="estimate stack" data-tone={tone}>
      <div class="row">
        <strong class="score" data-testid="score">
          {score?.battles ? shown(score.score) : "–"}
        </strong>
        <div class="grow">
          <h3 aria-live="polite">{title}</h3>
          <p class="muted" data-testid="tally">
            {score
              ? `95% interval ${score.interval.map(shown).join(" to ")} · ${score.wins} won, ${score.draws} drawn, ${score.losses} lost of ${score.battles}`
              : waiting}
          </p>
          {note}
        </div>
      </div>
      {children}
    </div>
  );
}

/** Each `position` is from 0 at the left to 1 at the right. */
interface PlotProps {
  readonly label: string;
  readonly points: readonly { readonly position: number; readonly score: Score; readonly dot?: number }[];
  readonly ticks: readonly { readonly position: number; readonly text: string }[];
  /** The shares at the foot and the top. What lies outside them is cut off. */
  readonly range?: Range;
  /** The position of an upright line. */
  readonly marker?: number;
}

export function EstimatePlot({ label, points, ticks, range: [low, high] = [0, 1], marker }: PlotProps): VNode {
  const x = (position: number): number => LEFT + clamp(position, 0, 1) * (WIDTH - LEFT - RIGHT);
  const y = (share: number): number => TOP + clamp((high - share) / (high - low), 0, 1) * (HEIGHT - TOP - BOTTOM);
  const through = (read: (score: Score) => number): string[] =>
    points.map(({ position, score }) => `${x(position)},${y(read(score))}`);
  const band = [...through(({ interval }) => interval[1]), ...through(({ interval }) => interval[0]).reverse()];
  return (
    <svg class="plot" viewBox={`0 0 ${WIDTH} ${HEIGHT}`} role="img" aria-label={label}>
      {[low, 0.5, high].map((share) => (
        <GridLine
          key={share}
          left={LEFT - 6}
          right={WIDTH}
          y={y(share)}
          label={percent(share)}
          isMarked={share === 0.5}
        />
      ))}
      {ticks.map(({ position, text }) => (
        <text key={position} x={x(position)} y={HEIGHT - 2} text-anchor={position > 0.9 ? "end" : "middle"}>
          {text}
        </text>
      ))}
      {marker !== undefined && <line class="marker" x1={x(marker)} x2={x(marker)} y1={y(low)} y2={y(high)} />}
      <polygon points={band.join(" ")} />
      <polyline points={through(({ score }) => score).join(" ")} />
      {points.map(
        ({ position, score, dot }, index) => dot && <circle key={index} cx={x(position)} cy={y(score.score)} r={dot} />,
      )}
    </svg>
  );
}
