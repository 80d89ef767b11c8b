import { Battle, brainPlayer } from "turnwise";
import { createHexGame } from "turnwise/games";

const game = createHexGame();
const players = ["easy", "moderate"].map((difficulty) => brainPlayer(game, game.brain, { difficulty }));
console.log(new Battle(game, players, 7).finish());
