import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { type Curve, createCurve } from "turnwise";
import { showNumber } from "turnwise/inspect";
import { GridLine } from "../ui/plot.js";
import { ARROWS, clamp, type Range, stepFor, tidy } from "../ui/scale.js";
import { type Handle, handlesOf } from "./handles.js";
import { outlineOf, peakOf, spanOf } from "./shapes.js";

interface Props {
  readonly curve: Curve;
  /** The input of every option on offer, and of the one in view. */
  readonly inputs: readonly number[];
  readonly present: number | undefined;
  onChange(curve: Curve): void;
}

interface Frame {
  readonly domain: Range;
  readonly top: number;
}

const [WIDTH, HEIGHT, LEFT, RIGHT, TOP, BOTTOM] = [300, 132, 24, 8, 18, 20];

/** Wide enough for the curve and the inputs near it, with room to drag its ends outwards. */
function frameOf(curve: Curve, inputs: readonly number[], present: number | undefined): Frame {
  const [start, end] = spanOf(curve);
  const reach = end - start;
  const shown = [start, end, present ?? start, ...inputs.map((input) => clamp(input, start - reach, end + reach))];
  const [low, high] = [Math.min(...shown), Math.max(...shown)];
  const notch = stepFor(peakOf(curve)) * 20;
  const margin = (high - low) * 0.08;
  return {
    domain: [low - margin, high + margin],
    top: curve.points ? Math.ceil((peakOf(curve) * 1.1) / notch) * notch : peakOf(curve),
  };
}

function ticksIn([low, high]: Range): number[] {
  const unit = stepFor(high - low) * 10;
  const gap = unit * ([1, 2, 5, 10, 20].find((times) => (high - low) / (unit * times) <= 7) ?? 20);
  const first = Math.ceil(low / gap);
  return Array.from({ length: Math.floor(high / gap) - first + 1 }, (_, index) => (first + index) * gap);
}

export function CurvePlot({ curve, inputs, present, onChange }: Props): VNode {
  // The axes hold still during a drag, or the handle would run from the pointer.
  const [held, setHeld] = useState<Frame>();
  const frame = held ?? frameOf(curve, inputs, present);
  const { domain, top } = frame;
  const [low, high] = domain;
  const x = (input: number): number => LEFT + ((input - low) / (high - low)) * (WIDTH - LEFT - RIGHT);
  const y = (output: number): number => HEIGHT - BOTTOM - (output / top) * (HEIGHT - TOP - BOTTOM);
  const step = stepFor((high - low) * 2);
  const snap = (input: number): number => tidy(Math.round(input / step) * step);
  const line = outlineOf(curve, domain, (input, output) => `${x(input).toFixed(1)},${y(output).toFixed(1)}`);
  const output = present === undefined ? 0 : createCurve(curve)(present);

  function drag(handle: Handle, event: PointerEvent): void {
    const toPlot = (event.currentTarget as SVGGraphicsElement).getScreenCTM()?.inverse();
    const point = new DOMPoint(event.clientX, event.clientY).matrixTransform(toPlot);
    const input = low + ((point.x - x(low)) / (x(high) - x(low))) * (high - low);
    onChange(handle.moveTo(snap(clamp(input, low, high)), clamp((point.y - y(0)) / (y(1) - y(0)), 0, top)));
  }

  function press(handle: Handle, event: KeyboardEvent): void {
    if (event.key === "Delete" && handle.without) onChange(handle.without);
    if (!ARROWS[event.key]) return;
    event.preventDefault();
    const [right, down] = ARROWS[event.key];
    const nudge = Math.max(snap((high - low) / 50), step);
    onChange(handle.moveTo(right ? snap(handle.x + right * nudge) : handle.x, handle.y - (down * top) / 20));
  }

  return (
    <svg class="plot curve" viewBox={`0 0 ${WIDTH} ${HEIGHT}`} aria-label="Curve">
      {[0, top / 2, top].map((tick) => (
        <GridLine key={tick} left={x(low)} right={x(high)} y={y(tick)} label={showNumber(tick)} />
      ))}
      {ticksIn(domain).map((tick) => (
        <text key={tick} x={x(tick)} y={HEIGHT - 3} text-anchor="middle">
          {showNumber(tick)}
        </text>
      ))}
      <path class="area" d={`${line}V${y(0)}H${x(low)}z`} />
      <path class="stroke" d={line} />
      <path class="rug" d={inputs.map((input) => `M${x(clamp(input, low, high)).toFixed(1)},${y(0)}v5`).join("")} />
      {present !== undefined && (
        <g>
          <line class="marker" x1={x(present)} x2={x(present)} y1={y(0)} y2={TOP - 4} />
          <circle class="roll" cx={x(present)} cy={y(output)} r={3.5} />
          <text class="marked" x={clamp(x(present), 64, WIDTH - 48)} y={9} text-anchor="middle">
            now {showNumber(present, 3)} → {showNumber(output, 2)}
          </text>
        </g>
      )}
      {handlesOf(curve).map((handle) => (
        <circle
          key={handle.name}
          class="handle"
          cx={x(handle.x)}
          cy={y(handle.y)}
          r={5.5}
          role="slider"
          tabindex={0}
          aria-label={handle.name}
          aria-valuenow={handle.value}
          aria-valuetext={`${showNumber(handle.x, 3)} gives ${showNumber(handle.y, 2)}`}
          onKeyDown={(event) => press(handle, event)}
          onDblClick={() => handle.without && onChange(handle.without)}
          onPointerDown={({ currentTarget, pointerId }) => {
            currentTarget.setPointerCapture(pointerId);
            setHeld(frame);
          }}
          onPointerMove={(event) => held && drag(handle, event)}
          onLostPointerCapture={() => setHeld(undefined)}
        />
      ))}
    </svg>
  );
}
