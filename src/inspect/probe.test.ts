import { expect, it } from "vitest";
import { setUp } from "../decide/battle.fixture.js";
import { evaluateFactors } from "./index.js";

it("evaluates any factor for each option, in the agent's brain", () => {
  const { agent, battle, ogre } = setUp({
    params: { base: 50 },
    define: { gap: "target.hp - params.base" },
    rules: [],
  });
  const factors = ["gap", { of: "target.hp", curve: { to: 40 } }, "target.hp > 50", "self.nope", "1 +", { oops: 1 }];
  const values = evaluateFactors(agent, battle, ogre, factors).map((row) => [row[0], row[1], row.at(-1)]);
  const none = [undefined, undefined, undefined];
  expect(values).toEqual([[30, -30, undefined], [1, 0.5, undefined], [1, 0, undefined], none, none, none]);
});
