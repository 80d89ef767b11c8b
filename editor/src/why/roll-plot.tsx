import type { VNode } from "preact";
import type { Explanation } from "turnwise";
import { GridLine } from "../ui/plot.js";
import { actionColor, actionName, chanceText } from "./labels.js";

interface Stretch {
  readonly action: string;
  readonly from: number;
  to: number;
}

const [WIDTH, HEIGHT, LEFT, TOP, BOTTOM] = [300, 88, 22, 6, 16];
const WIDEST_STEP = 48;
const LETTER_WIDTH = 5.9;

/** The options of one action that follow each other make one step. */
function stretchesOf({ options }: Explanation): Stretch[] {
  const stretches: Stretch[] = [];
  for (const { action, probability } of options.filter((row) => row.probability > 0)) {
    const last = stretches.at(-1);
    if (last?.action === action) last.to += probability;
    else stretches.push({ action, from: last?.to ?? 0, to: (last?.to ?? 0) + probability });
  }
  return stretches;
}

/** The chances stacked from 0 to 1. The step that the roll's line meets is the action that is chosen. */
export function RollPlot({ explanation }: { explanation: Explanation }): VNode | null {
  const { roll } = explanation;
  const stretches = stretchesOf(explanation);
  // With one action to take, the roll decides nothing here.
  if (stretches.length < 2) return null;
  const y = (chance: number): number => TOP + (1 - chance) * (HEIGHT - TOP - BOTTOM);
  const step = (WIDTH - LEFT) / stretches.length;
  const gap = Math.max(Math.min(step / 8, 3), step - WIDEST_STEP);
  const hit = stretches.findIndex(({ to }) => roll < to);
  const isLabelLeft = roll > 0.5 && hit > 0;
  const room = Math.floor(step / LETTER_WIDTH);
  const label = `Cumulative chances. The roll was ${roll.toFixed(3)}`;
  return (
    <svg class="plot" viewBox={`0 0 ${WIDTH} ${HEIGHT}`} role="img" aria-label={label}>
      {[0, 0.5, 1].map((tick) => (
        <GridLine key={tick} left={LEFT} right={WIDTH} y={y(tick)} label={String(tick)} />
      ))}
      {stretches.map(({ action, from, to }, index) => {
        const box = { x: LEFT + index * step + gap / 2, width: step - gap, y: y(to), fill: actionColor(action) };
        const name = actionName(action);
        return (
          <g key={index}>
            <title>{`${name}: ${chanceText(to - from)}`}</title>
            <rect {...box} height={y(0) - y(to)} opacity={0.13} />
            <rect {...box} height={Math.max(y(from) - y(to), 1)} rx={1.5} />
            <text class={index === hit ? "marked" : ""} x={box.x + box.width / 2} y={HEIGHT - 3} text-anchor="middle">
              {name.length <= room ? name : room > 2 && `${name.slice(0, room - 1)}…`}
            </text>
          </g>
        );
      })}
      <line class="marker" x1={LEFT} x2={WIDTH} y1={y(roll)} y2={y(roll)} />
      {hit >= 0 && <circle class="roll" cx={LEFT + (hit + 0.5) * step} cy={y(roll)} r={3.5} />}
      <text
        class="marked haloed"
        x={isLabelLeft ? LEFT + 3 : WIDTH - 3}
        y={y(roll) + (roll > 0.8 ? 12 : -5)}
        text-anchor={isLabelLeft ? "start" : "end"}
      >
        roll {roll.toFixed(2)}
      </text>
    </svg>
  );
}
