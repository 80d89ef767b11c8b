/** Connect four against boardgame.io's MCTS bot, on the same rules; and how well the search keeps to its limits. */
import type { State } from "boardgame.io";
import { type Brain, createAgent, type Lookahead } from "turnwise";
import { search, think } from "turnwise/search";
import { Client, MCTSBot } from "../../examples/boardgame-io/boardgame-io.js";
import { TurnwiseBot } from "../../examples/boardgame-io/bot.js";
import { connectFour, emptyBoard } from "../../examples/boardgame-io/connect-four.js";
import game from "../../examples/boardgame-io/game.js";
import { playMatch } from "../../examples/boardgame-io/match.js";
import { puzzles } from "../../examples/boardgame-io/positions.js";
import { kept, report } from "../measure.js";

const MILLISECONDS = 25;
const GAMES = 60;

const brainWith = (lookahead: Lookahead): Brain<typeof game> => ({
  extends: game.brain,
  difficulty: { hard: { lookahead: { random: 1, ...lookahead } } },
});
const agentWith = (lookahead: Lookahead) => createAgent(game, brainWith(lookahead), { search, difficulty: "hard" });
const theirBot = (iterations: number, seed: number): InstanceType<typeof MCTSBot> =>
  new MCTSBot({ game: connectFour, enumerate: connectFour.ai?.enumerate ?? (() => []), iterations, seed });

/** Their bot has a budget of iterations only, so it is stopped here at the first one past its time. */
function theirTimedBot(seed: number): InstanceType<typeof MCTSBot> {
  const bot = theirBot(1, seed);
  const play = bot.play.bind(bot);
  bot.play = (state: State, player) => {
    const end = performance.now() + MILLISECONDS;
    // It compares its count with this before each iteration.
    const limit = { valueOf: () => (performance.now() < end ? Infinity : 0) };
    Object.assign(bot, {
      getOpt: (key: string) => (key === "iterations" ? limit : key === "playoutDepth" ? 50 : false),
    });
    return play(state, player);
  };
  return bot;
}

async function iterationsASecond(): Promise<void> {
  const opening = Client({ game: connectFour, debug: false }).store.getState();
  const agent = agentWith({ steps: 200_000 });
  let [ours, theirs] = [0, 0];
  for (let round = 0; round < 12; round++) {
    const start = performance.now();
    const playouts = agent.explain(emptyBoard(), 0).search?.playouts ?? 0;
    const middle = performance.now();
    await theirBot(50, round).play(opening, "0");
    ours = Math.max(ours, (1000 * playouts) / (middle - start));
    theirs = Math.max(theirs, (1000 * 50) / (performance.now() - middle));
  }
  report({
    work: "connect four, iterations a second",
    against: "boardgame.io's MCTS bot",
    value: ours / theirs,
    unit: "×",
    atLeast: 250,
  });
  report({ work: "connect four, iterations", value: ours, unit: "a second" });
}

async function scoreAtEqualTime(): Promise<void> {
  let points = 0;
  for (let seed = 0; seed < GAMES; seed++) {
    const bots = [new TurnwiseBot({ seed, brain: brainWith({ milliseconds: MILLISECONDS }) }), theirTimedBot(seed)];
    const side = seed % 2;
    const { winner } = await playMatch(side === 0 ? bots : bots.reverse());
    points += winner === null ? 0.5 : Number(winner === side);
  }
  const work = `connect four, score over ${GAMES} games at ${MILLISECONDS} ms a move each`;
  report({ work, against: "boardgame.io's MCTS bot", value: (100 * points) / GAMES, unit: "%", atLeast: 90 });
}

function missedMoves(): void {
  const agent = agentWith({ steps: 100_000 });
  const missed = puzzles(2000, 77).filter(
    ({ board, player, answers }) => !answers.includes(agent.decide(board, player).cell as number),
  );
  report({
    work: "connect four, wins and forced blocks missed in 2,000",
    value: missed.length,
    unit: "moves",
    atMost: 0,
  });
}

function overrun(): void {
  const agent = agentWith({ milliseconds: 10 });
  const times = Array.from({ length: 520 }, () => {
    const start = performance.now();
    agent.decide(emptyBoard(), 0);
    return performance.now() - start - 10;
  }).slice(20);
  report({
    work: "a 10 ms search's overrun, 99th percentile",
    value: times.sort((a, b) => a - b)[494],
    unit: "ms",
    atMost: 2,
  });
}

function treeMemory(): void {
  const heldAfter = (steps: number): number => {
    const heap = (): number => {
      globalThis.gc?.();
      return process.memoryUsage().heapUsed;
    };
    const before = heap();
    const thinking = think(agentWith({ steps }), emptyBoard(), 0);
    thinking.run(Infinity);
    const held = heap() - before;
    kept[0] = thinking.best();
    return held;
  };
  const [long, longer] = [8e6, 24e6].map(heldAfter);
  report({
    work: "search memory, 24 million steps",
    against: "8 million steps",
    value: longer / long,
    unit: "×",
    atMost: 1.1,
  });
  report({ work: "search memory, with the tree full", value: longer / 1e6, unit: "MB" });
}

await iterationsASecond();
await scoreAtEqualTime();
missedMoves();
overrun();
treeMemory();
