/** `npm run test:fuzz -- [--seconds N] [--seed N] [TARGET…]`: fuzzes for long, and prints each kind of failure once. */
import assert from "node:assert/strict";
import { parseArgs } from "node:util";
import { TARGETS } from "./targets.js";
import { trial } from "./trial.js";

const { values, positionals } = parseArgs({
  options: { seconds: { type: "string", default: "300" }, seed: { type: "string", default: "1000000" } },
  allowPositionals: true,
});
const names = positionals.length > 0 ? positionals : Object.keys(TARGETS);
const firstSeed = Number(values.seed);
const kinds = new Set<string>();
const tallies: Record<string, Record<string, number>> = {};

for (const name of names) {
  assert.ok(Object.hasOwn(TARGETS, name), `The targets are: ${Object.keys(TARGETS).join(", ")}.`);
  const tally = { used: 0, refused: 0, failed: 0, "slowest, ms": 0 };
  const deadline = performance.now() + (1000 * Number(values.seconds)) / names.length;
  let seed = firstSeed;
  do {
    const start = performance.now();
    const verdict = trial(TARGETS[name], seed);
    tally["slowest, ms"] = Math.max(tally["slowest, ms"], Math.round(performance.now() - start));
    tally[typeof verdict === "string" ? verdict : "failed"]++;
    if (typeof verdict !== "string") {
      const kind = String(verdict.failure.match(/^ +at .*:\d+/m) ?? verdict.failure);
      if (!kinds.has(kind)) console.log(`\nTo repeat: --seconds 0 --seed ${seed} "${name}"\n${verdict.failure}`);
      if (values.seconds === "0")
        for (const [file, text] of Object.entries(verdict.files)) console.log(`${file}:\n${text}`);
      kinds.add(kind);
    }
    seed++;
  } while (performance.now() < deadline);
  tallies[name] = tally;
}
console.table(tallies);
process.exitCode = kinds.size > 0 ? 1 : 0;
