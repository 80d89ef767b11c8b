/** The report's plots. */
import type { ArenaResult, RoundRobinResult } from "../../lab/arena.js";
import type { Calibration } from "../../lab/calibrate.js";
import type { Interval } from "../../lab/likelihood.js";
import type { TunedParam } from "../../lab/tune.js";
import { type Figure, percent } from "./findings.js";

const BLUE = "#2f62c4";
const GREY = "#8a93a3";
const ROW = 26;
const LONGEST_LABEL = 40;
const SCORE_AXIS = { label: "score", tickFormat: "~%", grid: true, labelArrow: false } as const;

const shortened = (name: string): string =>
  name.length > LONGEST_LABEL ? `${name.slice(0, 18)}…${name.slice(19 - LONGEST_LABEL)}` : name;
const marginFor = (names: readonly string[]): number =>
  20 + 7 * Math.max(0, ...names.map((name) => shortened(name).length));
/** An axis of names. Its values are their places in the list, since names need not differ. */
const named = (names: readonly string[]) => ({
  domain: [...names.keys()],
  label: null,
  tickSize: 0,
  tickFormat: (index: number) => shortened(names[index]),
});

export function scoreHistory({ history }: ArenaResult): Figure {
  return {
    caption: "The score as the battles came in, with its 95% interval",
    draw: (plot) => ({
      height: 300,
      marginLeft: 50,
      marginBottom: 40,
      x: { label: "battles", labelArrow: false },
      y: SCORE_AXIS,
      marks: [
        plot.areaY(history, {
          x: "battles",
          y1: ({ interval }) => interval[0],
          y2: ({ interval }) => interval[1],
          fill: BLUE,
          fillOpacity: 0.15,
        }),
        plot.ruleY([0.5], { stroke: GREY, strokeDasharray: "4" }),
        plot.lineY(history, { x: "battles", y: "score", stroke: BLUE, strokeWidth: 2 }),
      ],
    }),
  };
}

export function bars(
  caption: string,
  names: readonly string[],
  values: readonly number[],
  show: (value: number) => string = String,
): Figure {
  return {
    caption,
    draw: (plot) => ({
      height: ROW * names.length + 10,
      marginLeft: marginFor(names),
      marginRight: 70,
      marginBottom: 0,
      x: { axis: null, domain: [0, Math.max(...values) || 1] },
      y: named(names),
      marks: [
        plot.barX(values, { fill: BLUE }),
        plot.text(values, { x: plot.identity, y: plot.indexOf, text: show, textAnchor: "start", dx: 6 }),
      ],
    }),
  };
}

export function intervals(
  caption: string,
  label: string,
  rows: readonly { name: string; value: number; interval: Interval }[],
): Figure {
  const names = rows.map(({ name }) => name);
  return {
    caption,
    draw: (plot) => ({
      height: ROW * rows.length + 50,
      marginLeft: marginFor(names),
      marginBottom: 40,
      x: { label, grid: true, nice: true, labelArrow: false },
      y: named(names),
      marks: [
        plot.ruleX([0], { stroke: GREY }),
        plot.ruleY(rows, {
          y: plot.indexOf,
          x1: ({ interval }) => interval[0],
          x2: ({ interval }) => interval[1],
          stroke: BLUE,
          strokeWidth: 2,
        }),
        plot.dot(rows, { y: plot.indexOf, x: "value", fill: BLUE, r: 4 }),
      ],
    }),
  };
}

export function crossTable({ ratings, matches }: RoundRobinResult): Figure {
  const names = ratings.map(({ player }) => player);
  const cells = matches
    .filter(({ battles }) => battles > 0)
    .flatMap(({ players, score }) => {
      const [a, b] = players.map((player) => names.indexOf(player));
      return [
        { y: a, x: b, score },
        { y: b, x: a, score: 1 - score },
      ];
    });
  return {
    caption: "Each row's score against each column",
    draw: (plot) => ({
      height: 36 * names.length + 30,
      marginLeft: marginFor(names) + 20,
      x: { ...named(names.map((_, index) => `${index + 1}`)), axis: "top" },
      y: named(names.map((name, index) => `${index + 1}. ${name}`)),
      color: { type: "linear", domain: [0, 0.5, 1], range: ["#eb9a5e", "#f4f4f4", "#7aa3ec"] },
      marks: [
        plot.cell(cells, { x: "x", y: "y", fill: "score" }),
        plot.text(cells, {
          x: "x",
          y: "y",
          text: ({ score }) => (names.length > 12 ? Math.round(100 * score) : percent(score)),
        }),
      ],
    }),
  };
}

export function paramHistory({ name, from, to, min, max, history }: TunedParam): Figure {
  return {
    caption: `${name}: ${from} → ${to}`,
    draw: (plot) => ({
      height: 150,
      marginLeft: 50,
      marginBottom: 40,
      x: { label: "round", labelArrow: false },
      y: { domain: [min, max], grid: true, ticks: 4 },
      marks: [
        plot.ruleY([to], { stroke: GREY, strokeDasharray: "4" }),
        plot.lineY([from, ...history], { stroke: BLUE, strokeWidth: 2 }),
      ],
    }),
  };
}

export function dialReadings({ difficulty, dial, target, readings }: Calibration): Figure {
  return {
    caption: `${difficulty}: the score at each setting tried. Larger dots had more battles, and the line is the target`,
    draw: (plot) => ({
      height: 260,
      marginLeft: 50,
      marginBottom: 40,
      x: {
        label: dial,
        labelArrow: false,
        ...(dial === "intelligence" && {
          type: "symlog",
          constant: 0.01,
          ticks: [0, 0.1, 1, 10, 100, 1e3, 1e4, 1e5, 1e6],
          tickFormat: (value: number) => (value < 1000 ? `${value}` : value < 1e6 ? `${value / 1000}k` : "1M"),
        }),
      },
      y: { ...SCORE_AXIS, domain: [0, 1] },
      r: { range: [0, 6] },
      marks: [
        plot.ruleY([target], { stroke: GREY, strokeDasharray: "4" }),
        plot.dot(readings, { x: "value", y: "score", r: "battles", fill: BLUE, fillOpacity: 0.5 }),
      ],
    }),
  };
}
