/** Moving along a scale, as sliders, plots and the board do. */

export type Range = readonly [low: number, high: number];

export const ARROWS: Readonly<Record<string, readonly [right: number, down: number]>> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

export const clamp = (value: number, low: number, high: number): number => Math.min(Math.max(value, low), high);

/** Without the stray last digits that arithmetic leaves, which would be written into the file. */
export const tidy = (value: number): number => Number(value.toPrecision(12));

/** A power of ten that gives a slider about a hundred stops or more. */
export const stepFor = (span: number): number => tidy(10 ** Math.floor(Math.log10(span / 100 || 0.01)));
