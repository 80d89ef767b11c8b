/** The classic script in QuickJS, which only interprets. It needs `qjs` on PATH. */
import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { type AnyGame, createAgent, recordSituation } from "turnwise";
import { createArmyGame, createRpgGame } from "turnwise/games";
import { report } from "../measure.js";

function firstSituation(game: AnyGame): string {
  const state = game.play?.start?.(1, {});
  const [unit] = game.play?.toMove(state) ?? [];
  return JSON.stringify(recordSituation(createAgent(game, game.brain ?? {}), state, unit));
}

const situations = { rpg: firstSituation(createRpgGame()), army: firstSituation(createArmyGame()) };
const sizeOf = (brain: "rpg" | "army"): string => `${JSON.parse(situations[brain]).options.length} options`;

/** It prints each piece of work's least time, in milliseconds. */
const PROGRAM = `const times = {};
function time(work, rounds, run) {
  times[work] = Math.min(...Array.from({ length: rounds }, () => {
    const start = performance.now();
    run();
    return performance.now() - start;
  }));
}
time("loading the script", 5, () => (0, eval)(${JSON.stringify(readFileSync("dist/turnwise.js", "utf8"))}));
for (const [brain, [size, situation]] of Object.entries(${JSON.stringify({ rpg: [sizeOf("rpg"), situations.rpg], army: [sizeOf("army"), situations.army] })})) {
  const decide = Turnwise.createDecider(brain, { brief: true });
  if (!JSON.parse(decide(situation)).choice) throw new Error(decide(situation));
  time("a first answer in JSON, " + brain + ", " + size, 3, () => Turnwise.createDecider(brain, { brief: true })(situation));
  time("a later answer in JSON, " + brain + ", " + size, 20, () => decide(situation));
  const { data, game } = Turnwise.loadSituation(JSON.parse(situation));
  const agent = Turnwise.createAgent(game, Turnwise.parseBrain(brain));
  time("the same decision on objects, " + brain, 300, () => agent.decide(data, data.self));
}
console.log(JSON.stringify(times));`;

writeFileSync("bench/.build/in-quickjs.js", PROGRAM);
const times = JSON.parse(execFileSync("qjs", ["bench/.build/in-quickjs.js"], { encoding: "utf8" }));
for (const [work, value] of Object.entries<number>(times)) report({ work: `QuickJS: ${work}`, value, unit: "ms" });
