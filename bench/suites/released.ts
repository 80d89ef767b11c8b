/** Time for a decision against the released engine: Hard in each game, and everything with generated code forbidden. */
import { execFileSync } from "node:child_process";
import * as engine from "turnwise";
import * as games from "turnwise/games";
import * as lookahead from "turnwise/search";
import { createFights } from "../engine/battles.js";
import { type Listing, type Style, turnwise } from "../engine/contenders.js";
import { race, report } from "../measure.js";
import { importReleased } from "../released.js";

const now = { engine, games, lookahead };
const released: typeof now = {
  engine: await importReleased(""),
  games: await importReleased("games"),
  lookahead: await importReleased("search"),
};

const GAMES = { rpg: "createRpgGame", hex: "createHexGame", cover: "createCoverGame" } as const;

function compare(work: string, contenders: Record<"now" | "released", () => unknown>, atMost: number): void {
  const times = race(contenders, { rounds: 12, roundMilliseconds: 100 });
  report({
    work: `${work}: time`,
    against: "the released engine",
    value: times.now / times.released,
    unit: "×",
    atMost,
  });
}

/** Each release plays its own stock brain on its own kit, from the same positions: those of battles played at random. */
function decisions(
  { engine, games, lookahead }: typeof now,
  name: keyof typeof GAMES,
  difficulty: string,
): () => unknown {
  const game: engine.AnyGame = games[GAMES[name]]();
  const agent = engine.createAgent(game, game.brain as engine.BrainData, { difficulty, search: lookahead.search });
  const battles = Array.from({ length: 12 }, (_, seed) => {
    const battle = new engine.Battle(game, [engine.randomPlayer(game)], seed);
    while (battle.steps < 2 * seed && !battle.outcome) battle.step();
    return battle;
  });
  const turns = battles.filter(({ outcome }) => !outcome).map((battle) => battle.viewFor(battle.toMove()[0]));
  return () => turns.map(([state, unit]) => agent.consider(state, unit));
}

function compareGame(work: string, name: keyof typeof GAMES, difficulty: string, atMost: number): void {
  compare(work, { now: decisions(now, name, difficulty), released: decisions(released, name, difficulty) }, atMost);
}

function compareSmall(work: string, style: Style, listing: Listing, shapes = 1): void {
  const fights = createFights(200, shapes);
  const [ours, theirs] = [turnwise(style, listing), turnwise(style, "buffer", released.engine)];
  compare(`${work}, with no generated code`, { now: () => fights.map(ours), released: () => fights.map(theirs) }, 1.7);
}

const names = Object.keys(GAMES) as (keyof typeof GAMES)[];
const GENERATED = names.map((name) => () => compareGame(`Hard in ${name}`, name, "hard", 0.8));
const INTERPRETED = [
  () => compareSmall("utility, by action", "utility", "by action"),
  () => compareSmall("utility, through the buffer", "utility", "buffer"),
  () => compareSmall("utility with conditions", "conditional", "by action"),
  () => compareSmall("gambits", "gambits", "by action"),
  () => compareSmall("utility on 6 object shapes", "utility", "by action", 6),
  () => compareGame("stock RPG decision, with no generated code", "rpg", "moderate", 1.7),
  ...names.map((name) => () => compareGame(`Hard in ${name}, with no generated code`, name, "hard", 1.7)),
];
const ROWS = [...GENERATED, ...INTERPRETED];

// Each row has a process of its own, because an engine that has met other games is slower, and the two unequally so.
const [, script, row] = process.argv;
if (row !== undefined) ROWS[Number(row)]();
else {
  ROWS.forEach((compareRow, at) => {
    const flags = INTERPRETED.includes(compareRow) ? ["--disallow-code-generation-from-strings"] : [];
    execFileSync(process.execPath, [...flags, script, String(at)], { stdio: "inherit" });
  });
}
