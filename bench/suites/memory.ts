/** Decisions leak nothing: the memory in use after many is what it was before them, though the game's objects are new. */
import { type AnyGame, Battle, type BrainData, createAgent, defineGame } from "turnwise";
import { createCoverGame, createRpgGame } from "turnwise/games";
import { search } from "turnwise/search";
import { bytesInUse } from "../heap.js";
import { report } from "../measure.js";

/** Compiled code and the collector's own tables move the total by about this much. One object a decision is 16 MB. */
const NOISE_KILOBYTES = 500;

function reportGrowth(work: string, decisions: number, decide: () => unknown): void {
  for (let count = 0; count < decisions / 5; count++) decide();
  const before = bytesInUse();
  for (let count = 0; count < decisions; count++) decide();
  const value = (bytesInUse() - before) / 1000;
  // One more, so that the agent is still alive when it is weighed.
  decide();
  const name = `memory gained over ${decisions.toLocaleString("en")} decisions: ${work}`;
  report({ work: name, value, unit: "kB", atMost: NOISE_KILOBYTES });
}

/** One agent plays both sides of one battle after another. */
function endlessBattles(game: AnyGame, brain: BrainData): () => unknown {
  const agent = createAgent(game, brain, { search });
  let battle = new Battle(game, [() => agent], 0);
  return () => {
    if (battle.outcome) battle = new Battle(game, [() => agent], battle.seed + 1);
    return battle.step();
  };
}

interface Imp {
  readonly team: number;
  readonly hp: number;
}

/** Every unit, action and cell is a new object, and no unit has an id or is ever forgotten. */
function endlessStrangers(): () => unknown {
  const game = defineGame({
    units: (imps: Imp[]) => imps,
    options: (imps: Imp[]) => [1, 2].map((x) => ({ action: { id: "bite" }, target: imps[x], cell: { x, y: 0 } })),
    facts: { unit: { hp: (imp) => imp.hp } },
  });
  const agent = createAgent(game, {
    memory: { prey: null },
    rules: [{ do: "bite", cooldown: 1, score: { hp: "target.hp" }, set: { prey: { of: "target" } }, say: "Grr!" }],
  });
  let count = 0;
  return () => {
    const imps = [0, 1, 1].map((team) => ({ team, hp: 1 + (count++ % 97) }));
    return agent.decide(imps, imps[0], { explain: count % 100 === 0 });
  };
}

const rpg = createRpgGame();
const cover = createCoverGame();
reportGrowth("the RPG", 1_000_000, endlessBattles(rpg, rpg.brain as BrainData));
reportGrowth("a new unit each time", 1_000_000, endlessStrangers());
reportGrowth("cover tactics, a new map each battle", 30_000, endlessBattles(cover, cover.brain));
reportGrowth(
  "the RPG, looking ahead",
  10_000,
  endlessBattles(rpg, { extends: "rpg", lookahead: { steps: 40, depth: 2 } }),
);
