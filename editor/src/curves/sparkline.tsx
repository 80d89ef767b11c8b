import type { VNode } from "preact";
import type { Curve } from "turnwise";
import { isDrawable, outlineOf, peakOf, spanOf } from "./shapes.js";

export function Sparkline({ curve }: { curve: Curve }): VNode | null {
  if (!isDrawable(curve)) return null;
  const [low, high] = spanOf(curve);
  const place = (x: number, y: number): string =>
    `${(1 + ((x - low) / (high - low)) * 24).toFixed(1)},${(13 - (y / peakOf(curve)) * 12).toFixed(1)}`;
  return (
    <svg class="sparkline" viewBox="0 0 26 14" role="img" aria-label="with a curve">
      <path d={outlineOf(curve, [low, high], place)} />
    </svg>
  );
}
