import { readFileSync } from "node:fs";
import { createContext, runInContext } from "node:vm";
import { expect, test } from "vitest";

// A new context has the language and a console, and nothing more.
const realm = createContext();
runInContext(`delete globalThis.console; ${readFileSync("dist/turnwise.js", "utf8")}`, realm);
const run = (code) => runInContext(code, realm);
const SITUATION = JSON.stringify(
  '{ "self": "a", "units": [{ "id": "a" }], "options": [{ "action": "bite" }, { "action": "howl" }] }',
);

test("it adds one global, with the exports of five entries, no two of one name", async () => {
  const entries = await Promise.all([
    import("turnwise"),
    import("turnwise/rpg"),
    import("turnwise/tactics"),
    import("turnwise/grid"),
    import("turnwise/search"),
  ]);
  expect(Object.keys(realm)).toEqual(["Turnwise"]);
  expect(Object.keys(realm.Turnwise).sort()).toEqual(
    [...entries.flatMap(Object.keys), "createDecider", "parseBrain"].sort(),
  );
});

test("a brain may extend a text that is handed in, as people save it", () => {
  const brain = `Turnwise.parseBrain("\\ufeffextends: ./base.yaml\\r\\n", { "base.yaml": "rules: [{ do: howl }]" })`;
  expect(JSON.parse(run(`Turnwise.createDecider(${brain})(${SITUATION})`)).choice.option).toBe(1);
});

test.each([
  ['Turnwise.createDecider("rules:\\n  - do: bite\\n    wen: true")', /brain:3:5: .*"when"/],
  ['Turnwise.createDecider("amry")', /"army"/],
  ['Turnwise.createDecider("extends: base.yaml")', /base.yaml/],
  ['Turnwise.createDecider("rpg", { remembre: true })', /"remember"/],
  ['Turnwise.createDecider("rpg")({})', /JSON text/],
])("%s is refused", (code, message) => expect(() => run(code)).toThrow(message));

test("a search keeps to its time, in slices, with no clock but Date and no timers", async () => {
  const decision = await run(`{
    const game = Turnwise.defineGame({
      units: () => [{ id: "a", team: 1 }, { id: "b", team: 2 }],
      options: () => [{ action: "one" }, { action: "two" }],
      play: {
        toMove: (state) => [game.units()[state.moves % 2]],
        apply: (state, [{ action }]) => { state.moves++; state.left -= action === "one" ? 1 : 2; },
        outcome: ({ left, moves }) => (left > 0 ? undefined : { winner: 2 - (moves % 2) }),
        copy: (state) => ({ ...state }),
      },
    });
    const brain = { rules: [{ do: "one", weight: 2 }, { do: "two" }], lookahead: { milliseconds: 200 } };
    const agent = Turnwise.createAgent(game, brain, { search: Turnwise.search });
    Turnwise.thinkInSlices(agent, { left: 5, moves: 0 }, game.units()[0], { slice: 0.01 });
  }`);
  expect(decision.action).toBe("two");
});
