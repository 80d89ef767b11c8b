/** The arena: what it adds to a bare loop, what a second thread gives, and whether memory grows with the battles. */
import { execFileSync } from "node:child_process";
import { Battle, randomPlayer } from "turnwise";
import { arena, createPlayer, findEntrant, type Runner } from "turnwise/lab";
import { loadGame, threadRunner } from "turnwise/node";
import { report } from "../measure.js";

const BATTLES = 4000;
const ROUNDS = 3;

const game = await loadGame("rpg");
const [one, two] = [1, 2].map((threads) => threadRunner("rpg", { threads }));
const players = [createPlayer(game, findEntrant(game, "moderate"), { speak: false }), randomPlayer(game)];
const onThreads = (runner: Runner) => (): Promise<unknown> =>
  arena(game, "moderate", "random", { battles: BATTLES, runner });
const contenders = {
  loop(): void {
    for (let battle = 0; battle < BATTLES; battle++)
      new Battle(game, battle % 2 ? [...players].reverse() : players, battle >> 1).finish();
  },
  one: onThreads(one),
  two: onThreads(two),
};

// The first round warms each thread up, and the fastest round counts.
const fastest: Record<string, number> = {};
for (let round = 0; round <= ROUNDS; round++) {
  for (const [name, work] of Object.entries(contenders)) {
    const start = performance.now();
    await work();
    fastest[name] = Math.min(fastest[name] ?? Infinity, performance.now() - start);
  }
}
await Promise.all([one.close(), two.close()]);
report({
  work: "arena on one thread",
  against: "a bare loop of battles",
  value: fastest.loop / fastest.one,
  unit: "×",
});
report({
  work: "arena on two threads",
  against: "one thread",
  value: fastest.one / fastest.two,
  unit: "×",
  atLeast: 1.7,
});

/** The peak resident memory of the whole command, threads included. */
function peakMegabytes(battles: number): number {
  const measure = 'data:text/javascript,process.on("exit", () => console.log(process.resourceUsage().maxRSS))';
  const command = [
    "dist/cli/main.js",
    "arena",
    "rpg",
    "moderate",
    "random",
    "--threads",
    "2",
    "--battles",
    `${battles}`,
  ];
  const output = execFileSync(process.execPath, ["--import", measure, ...command], { encoding: "utf8" });
  return Number(output.trim().split("\n").at(-1)) / 1024;
}

const [few, many] = [10_000, 100_000].map(peakMegabytes);
report({ work: "arena's peak memory in 10,000 battles", value: few, unit: "MB" });
report({
  work: "arena's peak memory in 100,000 battles",
  against: "10,000 battles",
  value: many / few,
  unit: "×",
  atMost: 1.2,
});
