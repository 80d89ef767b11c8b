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
compare("utility decision", fights, turnwise("utility"), [[COMPILED, jsonLogic("utility"), 2]]);
compare("utility decision, options as objects", fights, turnwise("utility", true), [[COMPILED, jsonLogic("utility")]]);
compare("utility decision, a third of it conditions", fights, turnwise("conditional"), [
  [COMPILED, jsonLogic("conditional")],
]);
compare("first-match gambits", fights, turnwise("gambits"), [
  ["`mistreevous`", mistreevous(), 10],
  [COMPILED, jsonLogic("gambits"), 1],
]);
compare("utility decision, 6 object shapes", createFights(1000, 6), turnwise("utility"), [
  ["`yuka`, scorers by hand", yuka(), 1],
]);
