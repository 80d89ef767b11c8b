/** Elo ratings that best fit a round robin (the Bradley-Terry model). */
import { exp, log } from "../math/portable.js";
import type { Interval } from "./likelihood.js";
import type { Score } from "./tally.js";

export interface Pairing extends Pick<Score, "battles" | "score" | "interval"> {
  /** The players' places in the list. The score is the first one's. */
  readonly between: readonly [number, number];
}

export interface Rating {
  /** The field's mean is 0, and a lead of 400 means odds of ten to one. */
  readonly rating: number;
  readonly interval: Interval;
  /** The player's share of all its battles. */
  readonly score: number;
}

const ELO = 400 / Math.LN10;
const MOST_STEPS = 20_000;

/** Each player's matches, from its own side. */
function recordsOf(count: number, pairings: readonly Pairing[]): { other: number; battles: number; share: number }[][] {
  const records: ReturnType<typeof recordsOf> = Array.from({ length: count }, () => []);
  for (const { between, battles, score } of pairings) {
    records[between[0]].push({ other: between[1], battles, share: score });
    records[between[1]].push({ other: between[0], battles, share: 1 - score });
  }
  return records;
}

/** Zermelo's iteration in Newman's faster form. Each pairing gets one extra draw, so a clean sweep rates finitely. */
function likeliest(count: number, pairings: readonly Pairing[]): number[] {
  const records = recordsOf(count, pairings);
  const strengths = new Array<number>(count).fill(1);
  for (let step = 0, change = 1; step < MOST_STEPS && change > 1e-9; step++) {
    change = 0;
    for (let player = 0; player < count; player++) {
      let [won, lost] = [0, 0];
      for (const { other, battles, share } of records[player]) {
        const together = strengths[player] + strengths[other];
        won += ((battles * share + 0.5) * strengths[other]) / together;
        lost += (battles * (1 - share) + 0.5) / together;
      }
      change = Math.max(change, Math.abs(log(won / lost / strengths[player])));
      strengths[player] = won / lost;
    }
    const centre = exp(strengths.reduce((sum, strength) => sum + log(strength), 0) / count);
    for (const [player, strength] of strengths.entries()) strengths[player] = strength / centre;
  }
  return strengths.map((strength) => ELO * log(strength));
}

/** The pairings are independent, so what each one's interval does to a rating adds up in squares. */
export function rate(count: number, pairings: readonly Pairing[]): Rating[] {
  const refits = pairings.flatMap((pairing) =>
    pairing.interval.map((score) =>
      likeliest(
        count,
        pairings.map((other) => (other === pairing ? { ...pairing, score } : other)),
      ),
    ),
  );
  const records = recordsOf(count, pairings);
  return likeliest(count, pairings).map((rating, player) => {
    const shifts = refits.map((ratings) => ratings[player] - rating);
    const reach = (side: number): number =>
      side * Math.sqrt(shifts.reduce((sum, shift) => (shift * side > 0 ? sum + shift * shift : sum), 0));
    const played = records[player].reduce((sum, { battles }) => sum + battles, 0);
    const points = records[player].reduce((sum, { battles, share }) => sum + battles * share, 0);
    return { rating, interval: [rating + reach(-1), rating + reach(1)], score: played === 0 ? 0.5 : points / played };
  });
}
