/** The report: one page with no scripts, which needs no other file. */
import type { Figure, Findings, Grid } from "./findings.js";
import { Html, html } from "./html.js";

/** Tells an earlier report, which may be replaced, from a page of the user's own. */
export const REPORT_TITLE = "<title>Turnwise report</title>";

const STYLE = `
:root { color-scheme: light dark; --page: #fff; --ink: #1c2330; --muted: #596273; --line: #dde1e8; --alarm: #c2312b; --low: 235 120 40; --high: 70 130 235 }
.series-0 { color: #2f62c4 } .series-1 { color: #0c8577 } .series-2 { color: #a87400 } .series-3 { color: #9b4dca } .series-4 { color: #596273 } .series-5 { color: #d0508e }
@media (prefers-color-scheme: dark) {
  :root { --page: #14171d; --ink: #e4e8ef; --muted: #a3acbb; --line: #333a46; --alarm: #ff7b72 }
  .series-0 { color: #7aa7ff } .series-1 { color: #45cdb9 } .series-2 { color: #e9b949 } .series-3 { color: #c79bf2 } .series-4 { color: #a3acbb } .series-5 { color: #f58fbf }
}
body { font: 16px/1.5 system-ui, sans-serif; color: var(--ink); background: var(--page); max-width: 860px; margin: 2rem auto; padding: 0 1rem; overflow-wrap: anywhere }
h1 { font-size: 1.5rem; line-height: 1.3; margin: 0.25rem 0 1rem }
header, .key, .axis { color: var(--muted); font-size: 0.875rem }
table { border-collapse: collapse; font-size: 0.875rem; font-variant-numeric: tabular-nums; width: 100% }
th, td { padding: 0.3rem 0.5rem; text-align: left; vertical-align: top }
.rows { margin: 1.5rem 0 } .rows tr { border-bottom: 1px solid var(--line) } .rows th { overflow-wrap: normal }
.r { text-align: right; white-space: nowrap } th.r { white-space: normal }
.trouble { white-space: pre-wrap; border-left: 3px solid var(--alarm); padding-left: 0.75rem }
figure { margin: 2rem 0 } figcaption { font-weight: 600; margin-bottom: 0.5rem }
svg { display: block; overflow: visible; fill: currentColor }
text { fill: var(--muted); font-size: 13px }
polyline, .range { fill: none; stroke: currentColor; stroke-width: 2; stroke-linejoin: round; vector-effect: non-scaling-stroke }
polygon { opacity: 0.16 } circle { fill-opacity: 0.75 } .marked { fill: var(--alarm); fill-opacity: 1 }
.grid { stroke: var(--line) } .rule { stroke: var(--muted); stroke-dasharray: 4 }
.chart { padding: 12px 24px 26px 50px } .axis { text-align: center }
.key { display: flex; flex-wrap: wrap; gap: 0 1rem } .key i { display: inline-block; width: 14px; height: 4px; margin: 0 5px 3px 0; background: currentColor }
.bars { display: grid; grid-template-columns: fit-content(40%) 1fr auto; gap: 2px 12px; align-items: center; font-size: 0.875rem }
.heat { overflow-x: auto } .heat td, .heat tr:first-child th { text-align: center; white-space: nowrap; padding-inline: 0.25rem } .heat th { font-weight: 400; min-width: 2em } .heat th:first-child { min-width: 7em }
@media (max-width: 700px) {
  .wide thead { display: none }
  .wide tr { display: flex; flex-wrap: wrap; gap: 0 1rem; padding: 0.4rem 0 }
  .wide td { padding: 0; text-align: left; white-space: normal } .wide td:empty { display: none }
  .wide td:first-child { width: 100%; font-weight: 600 }
  .wide td + td::before, .wide td.r::before { content: attr(data-head) " "; color: var(--muted) }
}`;

/** On a phone, each row of a table with more columns than this becomes a paragraph. */
const MOST_NARROW_COLUMNS = 3;

function table({ head, rows, align }: Grid): Html {
  const row = (cells: readonly string[]): Html =>
    html`<tr>${cells.map((cell, column) => html`<td class="${align[column]}" data-head="${head[column]}">${cell}</td>`)}</tr>\n`;
  return html`<table class="rows ${head.length > MOST_NARROW_COLUMNS && "wide"}"><thead><tr>${head.map((cell, column) => html`<th class="${align[column]}">${cell}</th>`)}</tr></thead><tbody>${rows.map(row)}</tbody></table>`;
}

function figure({ caption, chart }: Figure): Html {
  return html`<figure><figcaption>${caption}</figcaption>${chart}</figure>`;
}

export interface Circumstances {
  /** What was played: the game, its map, the seed and so on. */
  readonly header: readonly string[];
  /** What the reader must know before trusting the figures. */
  readonly troubles: readonly string[];
  /** Whether a file was written. */
  readonly ending?: string;
}

export function renderPage(
  { headline, parts, notes = [] }: Findings,
  { header, troubles, ending }: Circumstances,
): string {
  const body = [...notes, ...parts].map(
    (part) =>
      part && html`${typeof part === "string" ? html`<p>${part}</p>` : "rows" in part ? table(part) : figure(part)}\n`,
  );
  return html`<!doctype html>
<html lang="en"><head><meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
${new Html(REPORT_TITLE)}<style>${new Html(STYLE)}</style></head><body>
<header>${["Turnwise", ...header].join(" · ")}</header><main><h1>${headline}</h1>
${troubles.map((trouble) => html`<p class="trouble">${trouble}</p>`)}${ending && html`<p><b>${ending}</b></p>`}
${body}</main></body></html>
`.text;
}
