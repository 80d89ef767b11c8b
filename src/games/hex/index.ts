/** `hex`: four mechs a side, and no dice. A hit deals 2, or 1 into forest, and rock blocks sight. */
import { hexBrain, NO_COVER } from "../../tactics/index.js";
import { createSkirmishGame, type SkirmishGame, type SkirmishOptions } from "../skirmish/game.js";
import type { Ruleset } from "../skirmish/ruleset.js";

const WOODED = { cover: "half" };

const HEX: Ruleset = {
  name: "hex",
  brain: hexBrain,
  rival: { kill: 4, incoming: 0.3, threat: 0.3, cover: 1, room: 0.1, step: 0.1 },
  kinds: {
    lancer: { sight: 7, maxHp: 10, movement: 3, range: 4 },
    scout: { sight: 7, maxHp: 8, movement: 4, range: 3 },
    archer: { sight: 7, maxHp: 8, movement: 3, range: 5 },
  },
  squad: ["lancer", "scout", "lancer", "archer"],
  actions: { shoot: { range: (unit) => unit.range, amount: ({ cover }) => (cover === NO_COVER ? 2 : 1) } },

  shape: "hex-odd-r",
  legend: {},
  terrain: { forest: WOODED, wood: WOODED, tree: WOODED, bush: WOODED },
  obstaclesGiveCover: false,
  generated: {
    widths: [14, 15, 16, 17, 18, 19],
    height: 12,
    features: [
      { symbol: "T", share: 0.15, patch: 3 },
      { symbol: "^", share: 0.1, patch: 4 },
      { symbol: "~", share: 0.03, patch: 3 },
    ],
  },
  key: ", forest   ### rock   ~ water",
};

export function createHexGame(options: SkirmishOptions = {}): SkirmishGame {
  return createSkirmishGame(HEX, options);
}
