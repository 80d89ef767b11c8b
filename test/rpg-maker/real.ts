/**
 * Tries the built plugin on real projects: `npm run test:rpg-maker -- FOLDER… [--even BATTLES]`. Each troop fights on each
 * difficulty, and the run fails if anything throws or any move is one that the engine would not have allowed.
 * `--even` also finds the fights that the engine's own AI wins about half of, and plays each so many times, on other seeds.
 * A folder may have a selection after it, as in `MyGame?party=1,2&skip=all`.
 */
import { parseArgs } from "node:util";
import { isProject } from "../../dist/node/rpg-maker/folder.js";
import { evenFight, Trial } from "./built.js";

const { positionals: names, values } = parseArgs({ allowPositionals: true, options: { even: { type: "string" } } });
if (names.length === 0 || !names.every(isProject)) throw new Error("Give the folders of RPG Maker MV or MZ projects.");

const SETTINGS: Record<string, Record<string, string> | undefined> = {
  engine: undefined,
  "easy, share 10": { difficulty: "easy", share: "10" },
  easy: { difficulty: "easy" },
  moderate: { difficulty: "moderate" },
  hard: { difficulty: "hard" },
};
const LEVELS = { easy: 3, moderate: 12, hard: 40 };
const FRESH_SEED = 100_000;

function checkEveryTroop(name: string): void {
  const trials = Object.entries(LEVELS).map(([difficulty, level]) => {
    const trial = new Trial(name, { difficulty });
    for (const { id } of trial.project.troops) trial.wins({ troop: id, level }, FRESH_SEED + id, 1);
    return trial;
  });
  const offences = new Set(trials.flatMap((trial) => trial.offences));
  const times = trials.flatMap(({ turnTimes }) => turnTimes).sort((a, b) => a - b);
  const [median, high] = [0.5, 0.95].map((share) => times[Math.floor(times.length * share)]?.toFixed(2));
  const actions = trials.reduce((sum, trial) => sum + trial.actions, 0);
  console.log(`${name}: ${trials[0].project.troops.length} troops, ${actions} actions, ${offences.size} offences.`);
  console.log(`  A troop's turn takes ${median} ms at the median, and ${high} ms at the 95th percentile.`);
  for (const offence of offences) console.log(`  ${offence}`);
  if (offences.size > 0) process.exitCode = 1;
}

function showRate(wins: number, battles: number): string {
  const rate = wins / battles;
  return `${(100 * rate).toFixed(1)}% ±${(196 * Math.sqrt((rate * (1 - rate)) / battles)).toFixed(1)}`;
}

function measureEvenFights(battles: number): void {
  const rows = names.flatMap((name) => {
    const engine = new Trial(name);
    const fights = engine.project.troops.flatMap(({ id }) => evenFight(engine, id) ?? []);
    const wins = Object.values(SETTINGS).map((parameters) => {
      const trial = new Trial(name, parameters);
      return fights.reduce((sum, fight) => sum + trial.wins(fight, FRESH_SEED + fight.troop * battles, battles), 0);
    });
    return fights.length > 0 ? { name, fights: fights.length, wins } : [];
  });
  const total = (count: (row: (typeof rows)[number]) => number): number =>
    rows.reduce((sum, row) => sum + count(row), 0);
  const wins = Object.keys(SETTINGS).map((_, index) => total((row) => row.wins[index]));
  console.table(
    [...rows, { name: "all", fights: total((row) => row.fights), wins }].map(({ name, fights, wins }) => ({
      name,
      fights,
      ...Object.fromEntries(
        Object.keys(SETTINGS).map((title, index) => [title, showRate(wins[index], fights * battles)]),
      ),
    })),
  );
}

names.forEach(checkEveryTroop);
if (values.even) measureEvenFights(Number(values.even));
