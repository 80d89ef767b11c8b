/** Combining influence maps. The result mentions each cell that any layer does; a layer is neutral where it is silent. */
import { checkAmount, checkFinite, refuse } from "./checks.js";
import { InfluenceMap, lowestBit } from "./influence.js";

export interface CombineOptions {
  /** A map to overwrite, in place of making a new one. It may be one of the layers. */
  readonly into?: InfluenceMap;
}

/** The running results of the 32 cells of one word, and for a mean, the weight that each has had. */
const totals = new Float64Array(32);
const shares = new Float64Array(32);

/** The product of the layers. A zero in any of them culls that cell: `best` never picks it. */
export function multiply(layers: readonly InfluenceMap[], { into }: CombineOptions = {}): InfluenceMap {
  const outside = layers.reduce<number | undefined>(
    (product, layer) => (layer.outside === undefined ? product : (product ?? 1) * layer.outside),
    undefined,
  );
  return combine(layers, into, outside, true, (word, mentioned) => multiplyWord(layers, word, mentioned));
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

function sum(
  layers: readonly InfluenceMap[],
  weights: readonly number[],
  mean: boolean,
  into: InfluenceMap | undefined,
): InfluenceMap {
  if (weights.length !== layers.length)
    refuse("The number of weights", `${layers.length}, one a layer`, weights.length);
  let outside: number | undefined;
  let share = 0;
  for (const [index, layer] of layers.entries()) {
    checkFinite("A weight", weights[index]);
    if (layer.outside === undefined) continue;
    outside = (outside ?? 0) + layer.outside * weights[index];
    share += weights[index];
  }
  if (mean) outside = outside === undefined || share === 0 ? undefined : outside / share;
  return combine(layers, into, outside, false, (word, mentioned) => sumWord(layers, weights, mean, word, mentioned));
}

/** `fillTotals` works out one word's cells, and returns the bits of those that have a value. */
function combine(
  layers: readonly InfluenceMap[],
  into: InfluenceMap | undefined,
  outside: number | undefined,
  culls: boolean,
  fillTotals: (word: number, mentioned: number) => number,
): InfluenceMap {
  if (layers.length === 0) refuse("The number of layers", "1 or more", 0);
  const { board } = layers[0];
  const result = into ?? new InfluenceMap(board);
  let first = result.words.length;
  let end = 0;
  for (const layer of layers) {
    if (layer.board.size !== result.board.size) {
      refuse("The size of each layer's board", `the same, ${result.board.size}`, layer.board.size);
    }
    first = Math.min(first, layer.firstWord);
    end = Math.max(end, layer.endWord);
  }
  if (!layers.includes(result)) result.clear();
  const { words, values } = result;
  for (let word = first; word < end; word++) {
    let mentioned = 0;
    for (let index = 0; index < layers.length; index++) mentioned |= layers[index].words[word];
    if (mentioned === 0) continue;
    words[word] = fillTotals(word, mentioned);
    for (let bit = 0; bit < 32; bit++) values[(word << 5) + bit] = totals[bit];
  }
  result.firstWord = first;
  result.endWord = end;
  result.outside = outside;
  result.culls = culls;
  return result;
}

function multiplyWord(layers: readonly InfluenceMap[], word: number, mentioned: number): number {
  const base = word << 5;
  for (let bit = 0; bit < 32; bit++) totals[bit] = 1;
  for (let index = 0; index < layers.length; index++) {
    const { words, values, outside } = layers[index];
    const own = words[word];
    if (own === -1) {
      for (let bit = 0; bit < 32; bit++) totals[bit] *= values[base + bit];
      continue;
    }
    for (let rest = own; rest !== 0; rest &= rest - 1) totals[lowestBit(rest)] *= values[base + lowestBit(rest)];
    if (outside === undefined) continue;
    for (let rest = mentioned & ~own; rest !== 0; rest &= rest - 1) totals[lowestBit(rest)] *= outside;
  }
  return mentioned;
}

function sumWord(
  layers: readonly InfluenceMap[],
  weights: readonly number[],
  mean: boolean,
  word: number,
  mentioned: number,
): number {
  let weighed = 0;
  for (let bit = 0; bit < 32; bit++) totals[bit] = shares[bit] = 0;
  for (let index = 0; index < layers.length; index++) {
    const { words, values, outside } = layers[index];
    const own = words[word];
    const weight = weights[index];
    const valued = outside === undefined ? own : mentioned;
    if (weight !== 0) weighed |= valued;
    for (let rest = valued; rest !== 0; rest &= rest - 1) {
      const bit = lowestBit(rest);
      totals[bit] += weight * ((own >> bit) & 1 ? values[(word << 5) + bit] : (outside ?? 0));
      shares[bit] += weight;
    }
  }
  if (!mean) return mentioned;
  for (let bit = 0; bit < 32; bit++) totals[bit] /= shares[bit];
  return weighed;
}
