/** What every suite uses: side-by-side timing, and the rows that it reports. */

export interface Row {
  readonly work: string;
  /** What the work is compared with. A row without it is a plain figure. */
  readonly against?: string;
  readonly value: number;
  /** "×" for a ratio. */
  readonly unit: string;
  readonly atLeast?: number;
  readonly atMost?: number;
}

export function report(row: Row): void {
  console.log(JSON.stringify(row));
}

/** Holds results so that the engine cannot drop the work that made them. */
export const kept: unknown[] = [undefined];

function millisecondsEach(work: () => unknown, repeats: number): number {
  const start = performance.now();
  for (let index = 0; index < repeats; index++) kept[0] = work();
  return (performance.now() - start) / repeats;
}

/**
 * Milliseconds a call for each contender. They take short turns, so that a noisy spell falls on all alike, and
 * each one's fastest round counts, since noise only ever adds time.
 */
export function race<Name extends string>(
  contenders: Record<Name, () => unknown>,
  { rounds = 15, roundMilliseconds = 25 } = {},
): Record<Name, number> {
  const runners = Object.entries<() => unknown>(contenders).map(([name, work]) => {
    let repeats = 1;
    while (millisecondsEach(work, repeats) * repeats < roundMilliseconds) repeats *= 2;
    return { name, work, repeats, fastest: Infinity };
  });
  for (let round = 0; round < rounds; round++) {
    for (const runner of runners) {
      const each = millisecondsEach(runner.work, runner.repeats);
      runner.fastest = Math.min(runner.fastest, each);
      // Sized anew, or a contender whose first call was slow would get too few calls ever to be optimised.
      runner.repeats = Math.ceil(roundMilliseconds / each);
    }
  }
  return Object.fromEntries(runners.map(({ name, fastest }) => [name, fastest])) as Record<Name, number>;
}
