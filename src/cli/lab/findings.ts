/** A result put into words, tables and plots once, for both the terminal and the report. */
import Table from "cli-table3";
import colors from "picocolors";
import type { Failure } from "../../lab/job.js";
import type { SideScore } from "../../lab/sides.js";
import type { Difference, Score } from "../../lab/tally.js";
import { plain, quoted } from "../terminal.js";
import type { Html } from "./html.js";

export interface Grid {
  readonly head: readonly string[];
  readonly rows: readonly (readonly string[])[];
  /** For each column, `l` for text or `r` for figures. */
  readonly align: string;
}

export interface Figure {
  readonly caption: string;
  readonly chart: Html;
}

export interface Findings {
  readonly headline: string;
  /** What most needs attention. It is shown first on a page, and last in a terminal. */
  readonly notes?: readonly (string | false)[];
  readonly parts: readonly (string | Grid | Figure | false | undefined)[];
}

/** Breaks a long cell between words. */
const LONG_LINE = /(?=.{57})(.{1,56}) /g;

export const percent = (share: number): string => `${(100 * share).toFixed(1)}%`;

export function signed(value: number, digits = 1): string {
  const size = Math.abs(value).toFixed(digits);
  return Number(size) === 0 ? size : `${value > 0 ? "+" : "-"}${size}`;
}

export function showScore({ score, interval: [low, high] }: Pick<Score, "score" | "interval">): string {
  return `${percent(score)} (${(100 * low).toFixed(1)} to ${(100 * high).toFixed(1)})`;
}

export function showChange({ change, interval: [low, high] }: Difference): string {
  return `${signed(100 * change)} (${signed(100 * low)} to ${signed(100 * high)})`;
}

export const asSide = (side: string | undefined): string => (side === undefined ? "" : ` as ${side}`);

/** A gap this wide between a player's scores on the two sides is more than a first move is worth. */
const UNEQUAL_GAP = 0.3;

export function describeSides(player: string, sides: readonly SideScore[]): string | false {
  if (sides.length < 2) return false;
  const [low, high] = [...sides].sort((a, b) => a.score - b.score);
  const advice =
    high.interval[0] - low.interval[1] > UNEQUAL_GAP ? " The sides are unequal: to measure one, give --side." : "";
  return `${player} scores ${sides.map((side) => showScore(side) + asSide(side.team)).join(", and ")}.${advice}`;
}

export function describeFailure(game: string, failure: Failure, { map }: { readonly map?: string }): string {
  const { seed, players, message, side, settings = {} } = failure;
  const words = [
    ...[game, ...players, "--seed", `${seed}`],
    ...(side === undefined ? [] : ["--side", side]),
    ...(map === undefined ? [] : ["--map", map]),
    ...Object.entries(settings).flatMap((setting) => ["--set", setting.join("=")]),
  ];
  // A brain that the lab has changed has no name that the command would know.
  const isChanged = players.some((name) => / with(out)? /.test(name));
  const again = isChanged ? "" : `\nTo see it: turnwise play ${words.map(quoted).join(" ")}`;
  return `A battle failed, on seed ${seed}, ${players.join(" against ")}:\n${message}${again}`;
}

function showGrid({ head, rows, align }: Grid): string {
  const lines =
    "top top-mid top-left top-right bottom bottom-mid bottom-left bottom-right left left-mid mid mid-mid right right-mid middle";
  const table = new Table({
    head: head.map((text) => colors.dim(plain(text))),
    chars: Object.fromEntries(lines.split(" ").map((line) => [line, ""])),
    style: { head: [], border: [], "padding-left": 2, "padding-right": 0 },
    colAligns: [...align].map((letter) => (letter === "r" ? "right" : "left")),
  });
  table.push(...rows.map((row) => row.map((cell) => plain(cell).replace(LONG_LINE, "$1\n  "))));
  return `\n${table.toString().replace(/ +$/gm, "")}\n`;
}

export function printFindings({ headline, parts, notes = [] }: Findings): void {
  const blocks = [...parts, ...notes].flatMap((part) =>
    !part ? [] : typeof part === "string" ? plain(part) : "rows" in part ? showGrid(part) : [],
  );
  console.log([colors.bold(plain(headline)), ...blocks].join("\n").replaceAll("\n\n\n", "\n\n").trimEnd());
}
