/** Combining influence maps. The result mentions each cell that any layer does; a layer is neutral where it is silent. */
import { checkAmount, checkFinite, refuse } from "./checks.js";
import { InfluenceMap } from "./influence.js";

export interface CombineOptions {
  /** A map to overwrite, in place of making a new one. It may be one of the layers. */
  readonly into?: InfluenceMap;
}

/** The product of the layers. A zero in any of them culls that cell: `best` never picks it. */
export function multiply(layers: readonly InfluenceMap[], { into }: CombineOptions = {}): InfluenceMap {
  let outside: number | undefined;
  for (const layer of layers) if (layer.outside !== undefined) outside = (outside ?? 1) * layer.outside;
  const result = combine(layers, into, (values, word, mentioned) => {
    for (let cell = word << 5; cell < (word + 1) << 5; cell += 8) multiplyEight(layers, values, cell);
    return mentioned;
  });
  result.outside = outside;
  result.culls = true;
  return result;
}

/** The sum of the layers, each times its weight if weights are given. */
export function add(
  layers: readonly InfluenceMap[],
  { weights = layers.map(() => 1), into }: CombineOptions & { readonly weights?: readonly number[] } = {},
): InfluenceMap {
  return sum(layers, weights, false, into);
}

/** At each cell, the weighted mean of the layers that have a value there. */
export function weightedMean(
  layers: readonly InfluenceMap[],
  weights: readonly number[],
  { into }: CombineOptions = {},
): InfluenceMap {
  for (const weight of weights) checkAmount("A weight in a mean", weight);
  return sum(layers, weights, true, into);
}

/** `fillWord` writes the values of one word's 32 cells, and returns the bits of those that have one. */
function combine(
  layers: readonly InfluenceMap[],
  into: InfluenceMap | undefined,
  fillWord: (values: Float64Array, word: number, mentioned: number) => number,
): InfluenceMap {
  if (layers.length === 0) refuse("The number of layers", "1 or more", 0);
  const result = into ?? new InfluenceMap(layers[0].board);
  const { size } = result.board;
  let first = result.words.length;
  let end = 0;
  for (const layer of layers) {
    if (layer.board.size !== size) refuse("The size of each layer's board", `the same, ${size}`, layer.board.size);
    first = Math.min(first, layer.firstWord);
    end = Math.max(end, layer.endWord);
  }
  if (!layers.includes(result)) result.clear();
  for (let word = first; word < end; word++) {
    let mentioned = 0;
    for (let index = 0; index < layers.length; index++) mentioned |= layers[index].words[word];
    if (mentioned !== 0) result.words[word] = fillWord(result.values, word, mentioned);
  }
  result.firstWord = first;
  result.endWord = end;
  return result;
}

/** Eight cells at a time, so that the running products stay in registers. */
function multiplyEight(layers: readonly InfluenceMap[], into: Float64Array, cell: number): void {
  let a = 1;
  let b = 1;
  let c = 1;
  let d = 1;
  let e = 1;
  let f = 1;
  let g = 1;
  let h = 1;
  for (let index = 0; index < layers.length; index++) {
    const layer = layers[index];
    let { values } = layer;
    let at = cell;
    if (layer.words[cell >> 5] === 0) {
      if (layer.outside === undefined) continue;
      values = uniform.fill(layer.outside);
      at = 0;
    }
    a *= values[at];
    b *= values[at + 1];
    c *= values[at + 2];
    d *= values[at + 3];
    e *= values[at + 4];
    f *= values[at + 5];
    g *= values[at + 6];
    h *= values[at + 7];
  }
  into[cell] = a;
  into[cell + 1] = b;
  into[cell + 2] = c;
  into[cell + 3] = d;
  into[cell + 4] = e;
  into[cell + 5] = f;
  into[cell + 6] = g;
  into[cell + 7] = h;
}

/** Stands in for a range layer's values where it mentions nothing. */
const uniform = new Float64Array(8);

function sum(
  layers: readonly InfluenceMap[],
  weights: readonly number[],
  mean: boolean,
  into: InfluenceMap | undefined,
): InfluenceMap {
  if (weights.length !== layers.length)
    refuse("The number of weights", `${layers.length}, one a layer`, weights.length);
  for (const weight of weights) checkFinite("A weight", weight);
  // NaN where no layer has a value. Cell -1 stands for any that no layer mentions.
  const sumAt = (cell: number): number => {
    let total = 0;
    let share = 0;
    let counted = 0;
    for (let index = 0; index < layers.length; index++) {
      const { words, values, outside } = layers[index];
      const isOwn = cell >= 0 && (words[cell >> 5] & (1 << cell)) !== 0;
      if (!isOwn && outside === undefined) continue;
      total += weights[index] * (isOwn ? values[cell] : (outside as number));
      share += weights[index];
      counted++;
    }
    return mean || counted === 0 ? total / share : total;
  };
  const elsewhere = sumAt(-1);
  const outside = Number.isNaN(elsewhere) ? undefined : elsewhere;
  const result = combine(layers, into, (values, word, mentioned) => {
    let valued = mentioned;
    for (let cell = word << 5; cell < (word + 1) << 5; cell++) {
      const value = mentioned & (1 << cell) ? sumAt(cell) : elsewhere;
      if (Number.isNaN(value)) valued &= ~(1 << cell);
      values[cell] = Number.isNaN(value) ? (outside ?? 1) : value;
    }
    return valued;
  });
  result.outside = outside;
  result.culls = false;
  return result;
}
