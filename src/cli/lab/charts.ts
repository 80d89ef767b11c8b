/**
 * The report's charts. Positions are percentages and nothing is scaled as a picture, so a chart takes any width and its
 * labels keep their size. Colours come from the page's theme.
 */
import { nice, ticks } from "d3-array";
import type { Interval } from "../../lab/likelihood.js";
import { type Html, html } from "./html.js";

export interface Axis {
  readonly label?: string;
  /** By default, round numbers that take in the data. */
  readonly domain?: Interval;
  readonly ticks?: readonly number[];
  show?(value: number): string;
}

export interface Point {
  readonly x: number;
  readonly y: number;
  readonly interval?: Interval;
  /** Of its dot, in pixels. */
  readonly radius?: number;
  /** Shown on hovering. */
  readonly title?: string;
  readonly isMarked?: boolean;
}

export interface Series {
  readonly name?: string;
  readonly points: readonly Point[];
  readonly isJoined?: boolean;
}

export interface LineChart {
  readonly x: Axis;
  readonly y: Axis;
  readonly series: readonly Series[];
  /** A dashed line at this `y`. */
  readonly rule?: number;
  readonly height?: number;
}

/** As many as fit side by side on a phone. */
const TICKS = 4;
const SERIES_COLOURS = 6;

export const SHARE_AXIS: Axis = { show: (share) => `${Number((100 * share).toFixed(1))}%` };

function scaleOf(axis: Axis, values: readonly number[]) {
  const [least, most] = values.length > 0 ? [Math.min(...values), Math.max(...values)] : [0, 1];
  const [from, to] = axis.domain ?? (least < most ? nice(least, most, TICKS) : [least - 1, most + 1]);
  const { show = (value) => value.toLocaleString("en", { maximumSignificantDigits: 6 }) } = axis;
  return {
    place: (value: number): number => Number(((100 * (value - from)) / (to - from || 1)).toFixed(2)),
    ticks: (axis.ticks ?? ticks(from, to, TICKS)).map((value) => ({ value, text: show(value) })),
  };
}

export function lineChart({ series, rule, height = 240, ...axes }: LineChart): Html {
  const all = series.flatMap(({ points }) => points);
  const across = scaleOf(
    axes.x,
    all.map(({ x }) => x),
  );
  const up = scaleOf(axes.y, [
    ...all.flatMap(({ y, interval = [] }) => [y, ...interval]),
    ...(rule === undefined ? [] : [rule]),
  ]);
  const [left, top] = [across.place, (y: number): number => Number((100 - up.place(y)).toFixed(2))];
  const level = (y: number, kind: string): Html =>
    html`<line class="${kind}" x2="100%" y1="${top(y)}%" y2="${top(y)}%"/>`;
  const through = (points: readonly Point[], read: (point: Point) => number): string =>
    points.map((point) => `${left(point.x)},${top(read(point))} `).join("");
  // Intervals are drawn only for a single series, since those of several would hide each other.
  const band = (points: readonly Point[]): Html | false =>
    series.length === 1 &&
    html`<polygon points="${through(points, ({ y, interval }) => interval?.[1] ?? y)}${through([...points].reverse(), ({ y, interval }) => interval?.[0] ?? y)}"/>`;
  const dot = ({ x, y, radius, title, isMarked }: Point): Html | false =>
    radius !== undefined &&
    html`<circle ${isMarked && html`class="marked"`} cx="${left(x)}%" cy="${top(y)}%" r="${isMarked ? radius + 2 : radius}">${title && html`<title>${title}</title>`}</circle>`;
  const drawn = series.map(
    ({ points, isJoined }, index) =>
      html`<g class="series-${index % SERIES_COLOURS}">${isJoined && html`<svg viewBox="0 0 100 100" preserveAspectRatio="none">${band(points)}<polyline points="${through(points, ({ y }) => y)}"/></svg>`}${points.map(dot)}</g>`,
  );
  const key = series.map(
    ({ name }, index) => name && html`<span><i class="series-${index % SERIES_COLOURS}"></i>${name}</span>`,
  );
  return html`<div class="key">${axes.y.label && html`<span>${axes.y.label}</span>`}${key}</div><div class="chart"><svg aria-hidden="true" width="100%" height="${height}">
${up.ticks.map(({ value, text }) => html`${level(value, "grid")}<text x="-8" y="${top(value)}%" dy="4" text-anchor="end">${text}</text>`)}
${across.ticks.map(({ value, text }) => html`<text x="${left(value)}%" y="100%" dy="20" text-anchor="middle">${text}</text>`)}
${rule !== undefined && level(rule, "rule")}${drawn}</svg></div><div class="axis">${axes.x.label}</div>`;
}

export interface Bar {
  readonly name: string;
  readonly value: number;
  /** With one, it is drawn as a dot on a line, and not as a bar. */
  readonly interval?: Interval;
  readonly text: string;
}

/** A row for each name, measured from 0. */
export function barChart(bars: readonly Bar[]): Html {
  const values = [0, ...bars.flatMap(({ value, interval = [] }) => [value, ...interval])];
  const { place } = scaleOf({ domain: [Math.min(...values), Math.max(...values)] }, values);
  const mark = ({ value, interval }: Bar): Html =>
    interval
      ? html`<line class="rule" x1="${place(0)}%" x2="${place(0)}%" y2="100%"/><line class="range" x1="${place(interval[0])}%" x2="${place(interval[1])}%" y1="50%" y2="50%"/><circle cx="${place(value)}%" cy="50%" r="4"/>`
      : html`<rect width="${place(value)}%" y="15%" height="70%" rx="2"/>`;
  return html`<div class="bars">${bars.map((bar) => html`<span>${bar.name}</span><svg class="series-0" aria-hidden="true" width="100%" height="24">${mark(bar)}</svg><span class="r">${bar.text}</span>`)}</div>`;
}

/** Shares from 0 to 1, each on a colour that runs from one hue at 0, through none at a half, to another at 1. */
export function heatTable(
  columns: readonly string[],
  rows: readonly { readonly name: string; readonly shares: readonly (number | undefined)[] }[],
): Html {
  const cell = (share: number | undefined): Html =>
    share === undefined
      ? html`<td></td>`
      : html`<td style="background: rgb(var(--${share < 0.5 ? "low" : "high"}) / ${Math.abs(share - 0.5).toFixed(2)})">${Math.round(100 * share)}</td>`;
  return html`<div class="heat"><table><tr><td></td>${columns.map((name) => html`<th>${name}</th>`)}</tr>${rows.map(({ name, shares }) => html`<tr><th>${name}</th>${shares.map(cell)}</tr>`)}</table></div>`;
}
