/** The report: one page with no scripts, which needs no other file. */
import * as Plot from "@observablehq/plot";
import { parseHTML } from "linkedom";
import type { Ending } from "../../lab/run.js";
import { describeFailure, type Figure, type Findings, type Grid, REPORT_TITLE } from "./findings.js";

const SHELL = `<!doctype html>
<html lang="en"><head><meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
${REPORT_TITLE}<style>
body { font: 16px/1.5 system-ui, sans-serif; color: #1c2330; background: #fff; max-width: 760px; margin: 2.5rem auto; padding: 0 1rem; overflow-wrap: break-word }
h1 { font-size: 1.5rem; line-height: 1.3; margin: 0.25rem 0 1rem }
header { color: #596273; font-size: 0.875rem }
table { border-collapse: collapse; margin: 1.5rem 0; font-size: 0.875rem; font-variant-numeric: tabular-nums; width: 100% }
th, td { padding: 0.3rem 0.6rem; border-bottom: 1px solid #dde1e8; text-align: left; vertical-align: top }
.r { text-align: right; white-space: nowrap }
figure { margin: 2rem 0 } figcaption { font-weight: 600; margin-bottom: 0.5rem }
pre { white-space: pre-wrap; background: #fdeceb; padding: 1rem }
</style></head><body></body></html>`;

export function renderPage({ headline, parts }: Findings, run: Ending & { game: string; seed: number }): string {
  const { document } = parseHTML(SHELL);
  // Text goes in as text nodes only, so a name cannot become markup.
  const element = (tag: string, children: readonly (string | Node)[], className?: string): HTMLElement => {
    const made = document.createElement(tag);
    made.append(...children);
    if (className) made.className = className;
    return made;
  };
  const table = ({ head, rows, align }: Grid): Node => {
    const row = (cells: readonly string[], tag: string): Node =>
      element(
        "tr",
        cells.map((cell, column) => element(tag, [cell], align[column])),
      );
    return element("table", [
      element("thead", [row(head, "th")]),
      element(
        "tbody",
        rows.map((cells) => row(cells, "td")),
      ),
    ]);
  };
  const figure = ({ caption, draw }: Figure): Node =>
    element("figure", [
      element("figcaption", [caption]),
      Plot.plot({ document, width: 760, style: { fontSize: "12px" }, ...draw(Plot) }),
    ]);
  document.body.append(
    element("header", [`Turnwise · ${run.game} · seed ${run.seed}${run.interrupted ? " · stopped early" : ""}`]),
    element("h1", [headline]),
    ...(run.failure ? [element("pre", [describeFailure(run.game, run.failure)])] : []),
    ...parts.flatMap((part) =>
      !part ? [] : typeof part === "string" ? element("p", [part]) : "rows" in part ? table(part) : figure(part),
    ),
  );
  return document.toString();
}
