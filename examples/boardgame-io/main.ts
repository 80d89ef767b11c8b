/** `npm run example:boardgame-io`: boardgame.io's own MCTS bot moves first, against Turnwise. */
import { MCTSBot } from "./boardgame-io.js";
import { TurnwiseBot } from "./bot.js";
import { connectFour, drawBoard } from "./connect-four.js";
import { playMatch } from "./match.js";

const theirs = new MCTSBot({
  game: connectFour,
  enumerate: connectFour.ai?.enumerate ?? (() => []),
  iterations: 200,
  seed: 1,
});
const board = await playMatch([theirs, new TurnwiseBot()]);
console.log(drawBoard(board));
console.log(board.winner === null ? "A draw." : `${["boardgame.io's bot (X)", "Turnwise (O)"][board.winner]} wins.`);
