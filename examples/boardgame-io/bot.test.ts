import { createAgent } from "turnwise";
import { search } from "turnwise/search";
import { expect, it } from "vitest";
import { MCTSBot } from "./boardgame-io.js";
import { TurnwiseBot } from "./bot.js";
import { connectFour } from "./connect-four.js";
import game from "./game.js";
import { playMatch } from "./match.js";
import { puzzles } from "./positions.js";

it("takes every win in one, and makes every forced block", () => {
  const agent = createAgent(game, game.brain, { search, difficulty: "hard" });
  expect(
    puzzles(400, 1).filter(({ board, player, answers }) => !answers.includes(agent.decide(board, player).cell)),
  ).toEqual([]);
});

it("beats boardgame.io's own bot in a real client, from either side", async () => {
  const theirs = () => new MCTSBot({ game: connectFour, enumerate: connectFour.ai.enumerate, iterations: 10, seed: 1 });
  expect((await playMatch([new TurnwiseBot(), theirs()])).winner).toBe(0);
  expect((await playMatch([theirs(), new TurnwiseBot()])).winner).toBe(1);
});
