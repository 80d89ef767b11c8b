import type { VNode } from "preact";
import type { Score } from "turnwise/lab";
import { GridLine } from "../ui/plot.js";
import { clamp } from "../ui/scale.js";

const [WIDTH, HEIGHT, LEFT, TOP, BOTTOM] = [660, 150, 34, 8, 18];

/** The score and its 95% interval, narrowing as the battles come in. */
export function ScorePlot({ scores, total }: { scores: readonly Score[]; total: number }): VNode {
  const last = scores.at(-1);
  // The scale takes in an even score and the latest interval. The first, wide ones are cut off at its edge.
  const reach = Math.min(
    Math.ceil(Math.max(...(last?.interval ?? [0]).map((end) => Math.abs(end - 0.5) + 0.05)) * 10) / 10,
    0.5,
  );
  const x = (battles: number): number => LEFT + (battles / total) * (WIDTH - LEFT);
  const y = (score: number): number => TOP + (0.5 - clamp((score - 0.5) / reach, -1, 1) / 2) * (HEIGHT - TOP - BOTTOM);
  const through = (read: (score: Score) => number): string[] =>
    scores.map((score) => `${x(score.battles)},${y(read(score))}`);
  const band = [...through(({ interval }) => interval[1]), ...through(({ interval }) => interval[0]).reverse()];
  return (
    <svg
      class="plot settling"
      viewBox={`0 0 ${WIDTH} ${HEIGHT}`}
      role="img"
      aria-label="The score and its interval, battle by battle"
    >
      {[0.5 - reach, 0.5, 0.5 + reach].map((tick) => (
        <GridLine
          key={tick}
          left={LEFT}
          right={WIDTH}
          y={y(tick)}
          label={`${Math.round(tick * 100)}%`}
          isMarked={tick === 0.5}
        />
      ))}
      <text x={LEFT} y={HEIGHT - 2}>
        0
      </text>
      <text x={WIDTH} y={HEIGHT - 2} text-anchor="end">
        {total.toLocaleString("en")} battles
      </text>
      <polygon points={band.join(" ")} />
      <polyline points={through(({ score }) => score).join(" ")} />
      {last && <circle cx={x(last.battles)} cy={y(last.score)} r={3.5} />}
    </svg>
  );
}
