/** A whole decision through the public API (8 actions, 24 expressions, 4 targets) against other libraries. */
import assert from "node:assert/strict";
import { createFights, type Fight } from "../engine/battles.js";
import { type Contender, jsonLogic, mistreevous, turnwise, yuka } from "../engine/contenders.js";
import { race, report } from "../measure.js";

function compare(
  work: string,
  fights: readonly Fight[],
  ours: Contender,
  peers: readonly [name: string, Contender, atLeast?: number][],
): void {
  for (const [name, peer] of peers) assert.deepEqual(fights.map(ours), fights.map(peer), `${name} decides otherwise`);
  const over = (contender: Contender) => (): number => fights.reduce((sum, fight) => sum + contender(fight), 0);
  const times = race<string>({
    ours: over(ours),
    ...Object.fromEntries(peers.map(([name, peer]) => [name, over(peer)])),
  });
  for (const [against, , atLeast] of peers)
    report({ work, against, value: times[against] / times.ours, unit: "×", atLeast });
  report({ work, value: (times.ours * 1e6) / fights.length, unit: "ns" });
}

const COMPILED = "`json-logic-engine`, compiled";
const fights = createFights(1000, 1);
compare("utility, by action", fights, turnwise("utility", "by action"), [[COMPILED, jsonLogic("utility"), 3]]);
compare("utility, through the buffer", fights, turnwise("utility", "buffer"), [[COMPILED, jsonLogic("utility"), 2]]);
compare("utility, options as objects", fights, turnwise("utility", "objects"), [[COMPILED, jsonLogic("utility")]]);
compare("utility with conditions, by action", fights, turnwise("conditional", "by action"), [
  [COMPILED, jsonLogic("conditional"), 1.8],
]);
compare("gambits, by action", fights, turnwise("gambits", "by action"), [
  ["`mistreevous`", mistreevous(), 10],
  [COMPILED, jsonLogic("gambits"), 1],
]);
compare("utility on 6 object shapes, by action", createFights(1000, 6), turnwise("utility", "by action"), [
  ["`yuka`, scorers by hand", yuka(), 2],
]);
