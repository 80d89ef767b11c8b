/** Where a noisy curve that only rises, or only falls, meets a target: centred isotonic regression. */

export interface Reading {
  readonly position: number;
  readonly score: number;
  readonly battles: number;
}

/** In score. */
const NEAR = 0.05;
/** In position. Over so short a way, a steep rise is more likely luck than real. */
const BESIDE = 0.02;

export function pooled(a: Reading, b: Reading): Reading {
  const battles = a.battles + b.battles;
  const mean = (key: "position" | "score"): number => a[key] + ((b[key] - a[key]) * b.battles) / battles;
  return { position: mean("position"), score: mean("score"), battles };
}

function interpolate(readings: readonly Reading[], target: number): number {
  const centre = readings.reduce(pooled);
  const trend = readings.reduce(
    (sum, { position, score, battles }) => sum + battles * (position - centre.position) * (score - centre.score),
    0,
  );
  const sign = trend < 0 ? -1 : 1;
  // Neighbours that go against the trend differ by noise, and are taken as one.
  const curve: Reading[] = [];
  for (let reading of [...readings].sort((a, b) => a.position - b.position)) {
    for (
      let last = curve.at(-1);
      last && (last.position === reading.position || sign * (reading.score - last.score) <= 0);
      last = curve.at(-1)
    ) {
      reading = pooled(curve.pop() as Reading, reading);
    }
    curve.push(reading);
  }
  const past = curve.findIndex(({ score }) => sign * (score - target) >= 0);
  if (past <= 0) return past === 0 ? 0 : 1;
  const [before, after] = [curve[past - 1], curve[past]];
  return (
    before.position + ((after.position - before.position) * (target - before.score)) / (after.score - before.score)
  );
}

/** A position from 0 to 1: the nearer end, if the curve never gets to the target. */
export function crossing(readings: readonly Reading[], target: number): number {
  if (readings.length === 0) return 0;
  // Near the target the curve is about straight, so the readings there count as one, and no lucky one can hold the answer.
  const bounds = [target - NEAR, target + NEAR].map((score) => interpolate(readings, score));
  const isNear = ({ position }: Reading): boolean =>
    position > Math.min(...bounds) - BESIDE && position < Math.max(...bounds) + BESIDE;
  const near = bounds[0] === bounds[1] ? [] : readings.filter(isNear);
  return interpolate(
    near.length > 0 ? [near.reduce(pooled), ...readings.filter((reading) => !isNear(reading))] : readings,
    target,
  );
}
