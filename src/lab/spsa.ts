/**
 * Simultaneous perturbation (SPSA) in the unit cube. A probe moves every coordinate at once, up or down at random,
 * and is compared with its mirror image. Steps are measured in units of the noise, so no game needs its own rates.
 */
import type { Random } from "../math/random.js";

/** How far a probe lies from the present point, in the first round and in the last. */
const FIRST_REACH = 0.25;
const LAST_REACH = 0.07;
/** About how far a coordinate that makes no difference wanders in a whole run. */
const WANDER = 0.7;
/** With fewer battles than this, steps are shorter, since more of each is luck. */
const AMPLE_BATTLES = 40_000;
/** The answer is the mean over this last share of the rounds, which evens out their noise. */
const SETTLING = 0.3;
/** How much of the noise estimate carries over from round to round. */
const MEMORY = 0.8;

export interface Probe {
  readonly signs: readonly number[];
  readonly up: readonly number[];
  readonly down: readonly number[];
}

const clamp = (value: number): number => Math.min(Math.max(value, 0), 1);

export class Spsa {
  private readonly trail: (readonly number[])[] = [];
  private readonly wander: number;
  private noise = 0;

  constructor(
    public point: readonly number[],
    private readonly rounds: number,
    battles: number,
    private readonly random: Random,
  ) {
    this.wander = WANDER * Math.min(Math.sqrt(Math.sqrt(battles / AMPLE_BATTLES)), 1);
  }

  get best(): readonly number[] {
    const settled = this.trail.slice(-Math.ceil(SETTLING * this.trail.length));
    if (settled.length === 0) return this.point;
    return this.point.map((_, axis) => settled.reduce((sum, point) => sum + point[axis], 0) / settled.length);
  }

  probe(): Probe {
    const reach = FIRST_REACH + (LAST_REACH - FIRST_REACH) * (this.trail.length / this.rounds);
    const signs = this.point.map(() => (this.random.chance(0.5) ? 1 : -1));
    const [up, down] = [reach, -reach].map((step) =>
      this.point.map((value, axis) => clamp(value + step * signs[axis])),
    );
    return { signs, up, down };
  }

  /** Ends a round. A gain is how much better a probe's `up` did than its `down`. */
  step(probes: readonly Probe[], gains: readonly number[]): void {
    const squares = gains.reduce((sum, gain) => sum + gain * gain, 0);
    this.noise = this.noise === 0 ? squares : MEMORY * this.noise + (1 - MEMORY) * squares;
    const cooling = 1.8 - (1.6 * this.trail.length) / this.rounds;
    const rate = squares === 0 ? 0 : (cooling * this.wander) / Math.sqrt(this.rounds * this.noise);
    this.point = this.point.map((value, axis) =>
      clamp(value + rate * probes.reduce((sum, { signs }, index) => sum + signs[axis] * gains[index], 0)),
    );
    this.trail.push(this.point);
  }
}
