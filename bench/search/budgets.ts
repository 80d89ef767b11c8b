/** `npx tsx bench/search/budgets.ts`: Hard against Hard in hex, at several budgets. It redraws the plot in docs/search.md. */
import { writeFileSync } from "node:fs";
import * as Plot from "@observablehq/plot";
import { parseHTML } from "linkedom";
import { createHexGame } from "turnwise/games";
import { arena, type Entrant } from "turnwise/lab";

const REFERENCE = 300;
const BUDGETS = [30, 100, 1000, 3000];
const BATTLES = 400;
const SEED = 880_001;

const game = createHexGame();
const { difficulty } = game.brain as { difficulty: { hard: { lookahead: object } } };

function hardAt(steps: number): Entrant {
  const text = JSON.stringify({ extends: "hex", lookahead: { ...difficulty.hard.lookahead, steps } });
  return { name: `${steps} steps`, brain: { text } };
}

const points = [{ steps: REFERENCE, score: 0.5, low: 0.5, high: 0.5 }];
for (const steps of BUDGETS) {
  const result = await arena(game, hardAt(steps), hardAt(REFERENCE), { battles: BATTLES, seed: SEED });
  const [low, high] = result.interval;
  points.push({ steps, score: result.score, low, high });
  console.log(JSON.stringify({ ...points.at(-1), stalled: result.stalled }));
}
points.sort((a, b) => a.steps - b.steps);

const plot = Plot.plot({
  document: parseHTML("<html></html>").document,
  width: 560,
  height: 320,
  marginTop: 30,
  marginBottom: 40,
  marginLeft: 52,
  x: { type: "log", label: "steps a decision", ticks: points.map(({ steps }) => steps), tickFormat: ",", inset: 24 },
  y: {
    label: `score against Hard at ${REFERENCE} steps, with 95% intervals`,
    domain: [0, 1],
    tickFormat: "%",
    grid: true,
  },
  marks: [
    Plot.line(points, { x: "steps", y: "score", stroke: "#5b4bdb" }),
    Plot.ruleX(points, { x: "steps", y1: "low", y2: "high", stroke: "#5b4bdb" }),
    Plot.dot(points, { x: "steps", y: "score", fill: "#5b4bdb" }),
    Plot.text(points, { x: "steps", y: "high", dy: -10, text: ({ score }) => `${(100 * score).toFixed(1)}%` }),
  ],
});
plot.setAttribute("xmlns", "http://www.w3.org/2000/svg");
plot.setAttribute("style", "background: white; color: #22252a; font-size: 12px");
writeFileSync("docs/images/search-budget.svg", `${plot.outerHTML}\n`);
