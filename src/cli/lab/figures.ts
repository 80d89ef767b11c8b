/** The plots of the arena, tuning and calibration. */
import type { ArenaResult, RoundRobinResult } from "../../lab/arena.js";
import type { Calibration } from "../../lab/calibrate.js";
import type { TunedParam } from "../../lab/tune.js";
import { heatTable, lineChart, SHARE_AXIS } from "./charts.js";
import type { Figure } from "./findings.js";

/** The first readings of a dial are spread over its whole range, and would squeeze the rest into a corner. */
const SHOWN_READINGS = 0.8;

export function scoreHistory({ history }: ArenaResult): Figure {
  const points = history.map(({ battles, score, interval }) => ({ x: battles, y: score, interval }));
  return {
    caption: "The score as the battles came in, with its 95% interval",
    chart: lineChart({ x: { label: "battles" }, y: SHARE_AXIS, rule: 0.5, series: [{ points, isJoined: true }] }),
  };
}

export function crossTable({ ratings, matches }: RoundRobinResult): Figure {
  const names = ratings.map(({ player }) => player);
  const scoreOf = (a: string, b: string): number | undefined => {
    const match = matches.find(
      ({ players, battles }) => battles > 0 && a !== b && [a, b].every((it) => players.includes(it)),
    );
    return match && (match.players[0] === a ? match.score : 1 - match.score);
  };
  return {
    caption: "Each row's score against each column, in percent",
    chart: heatTable(
      names.map((_, index) => `${index + 1}`),
      names.map((name, index) => ({
        name: `${index + 1}. ${name}`,
        shares: names.map((other) => scoreOf(name, other)),
      })),
    ),
  };
}

export function paramHistory({ name, from, to, min, max, history }: TunedParam): Figure {
  const points = [from, ...history].map((y, x) => ({ x, y }));
  return {
    caption: `${name}: ${from} → ${to}`,
    chart: lineChart({
      x: { label: "round" },
      y: { domain: [min, max] },
      rule: to,
      series: [{ points, isJoined: true }],
      height: 110,
    }),
  };
}

export function dialReadings({ difficulty, dial, target, readings, value: found, check }: Calibration): Figure {
  const nearest = [...readings].sort((a, b) => Math.abs(a.value - found) - Math.abs(b.value - found));
  const near = nearest.slice(0, Math.ceil(SHOWN_READINGS * readings.length));
  const shown = near.some(({ value }) => value !== found) ? near : nearest;
  const points = shown.map(({ value, score, battles }) => ({
    x: value,
    y: score,
    radius: Number((2 + 5 * Math.sqrt(Math.min(battles / check.battles, 1))).toFixed(1)),
  }));
  return {
    caption: `${difficulty}: the score at the values tried near ${found}. Larger dots had more battles, and the line is the target`,
    chart: lineChart({ x: { label: dial }, y: SHARE_AXIS, rule: target, series: [{ points }] }),
  };
}
