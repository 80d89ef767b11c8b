import { type Bot, Client, Step } from "./boardgame-io.js";
import { type Board, connectFour } from "./connect-four.js";

/** Plays one game between two bots in a real boardgame.io client, and returns the final board. */
export async function playMatch(bots: readonly InstanceType<typeof Bot>[]): Promise<Board> {
  const client = Client({ game: connectFour, debug: false });
  const { store } = client;
  while (!store.getState().ctx.gameover) await Step(client, bots[Number(store.getState().ctx.currentPlayer)]);
  return store.getState().G;
}
