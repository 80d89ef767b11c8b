import type { VNode } from "preact";
import "./plot.css";

interface Props {
  readonly left: number;
  readonly right: number;
  readonly y: number;
  readonly label: string;
  readonly isMarked?: boolean;
}

/** A line across a plot, with its figure to the left. */
export function GridLine({ left, right, y, label, isMarked }: Props): VNode {
  return (
    <g>
      <line class={isMarked ? "marker" : "grid-line"} x1={left} x2={right} y1={y} y2={y} />
      <text x={left - 5} y={y + 3} text-anchor="end">
        {label}
      </text>
    </g>
  );
}
