import { expect, test } from "vitest";
import { createAgent, explainSituation, recordSituation } from "../index.js";
import { defineRpg, rpgBrain } from "./index.js";
import { battle, mapping } from "./party.fixture.js";

const learning = { element: (skill) => skill.element, damage: (_user, skill) => skill.power, species: (it) => it.kind };
const game = defineRpg({ ...mapping, learning });

function start(on = game) {
  const troll = { kind: "troll", fire: 2, ice: 0, poison: 0 };
  const state = battle(["fire", "ice", "venom"], [{}], [troll, troll, { ...troll, kind: "ogre" }]);
  const [self, first] = state.fighters;
  const agent = createAgent(on, rpgBrain);
  const see = (index, own) =>
    agent.observe({ type: "attack", attacker: self, target: first, action: self.skills[index], ...own });
  const beliefs = (of = agent) =>
    recordSituation(of, state, self)
      .options.map(({ damage, impact }) => damage || impact)
      .join(" ");
  return { state, self, agent, see, beliefs };
}

test("each weakness and immunity is learnt from a hit, for a whole species and no other", () => {
  const { see, beliefs } = start();
  expect(beliefs()).toBe("20 20 20 20 20 20 1 1 1");
  see(0, { missed: true });
  expect(beliefs()).toBe("20 20 20 20 20 20 1 1 1");
  see(0);
  expect(beliefs()).toBe("40 40 20 20 20 20 1 1 1");
  see(1);
  see(2);
  expect(beliefs()).toBe("40 40 20 0 0 20 0 0 1");
});

test("what is learnt belongs to one agent, and outlasts a battle, a save, a fork and a recording", () => {
  const { state, self, agent, see, beliefs } = start();
  const naive = beliefs();
  see(1);
  agent.forget();
  const resumed = createAgent(game, rpgBrain, { saved: JSON.parse(JSON.stringify(agent.save())) });
  expect(resumed.save().learnt).toEqual(["troll: ice"]);
  expect([beliefs(resumed), beliefs(agent.fork(0))]).toEqual(Array(2).fill("20 20 20 0 0 20 1 1 1"));
  expect(beliefs(createAgent(game, rpgBrain))).toBe(naive);
  const iced = ({ options }) => options.filter(({ action }) => action === "ice").map(({ target }) => target);
  expect(iced(agent.explain(state, self))).toEqual(["f2"]);
  expect(iced(explainSituation(rpgBrain, recordSituation(agent, state, self)))).toEqual(["f2"]);
});

test("a fighter who does not learn knows everything", () => {
  const { beliefs } = start(defineRpg({ ...mapping, learning: { ...learning, learns: () => false } }));
  expect(beliefs()).toBe("40 40 40 0 0 0 0 0 0");
});

test("an action that is reported by an id must be one that the kit can find", () => {
  const lost = start(defineRpg({ ...mapping, learning }));
  lost.beliefs();
  expect(() => lost.see(0, { action: "fire" })).toThrow("report the skill itself");
  const found = start(defineRpg({ ...mapping, learning, actions: lost.self.skills }));
  found.see(0, { action: "fire" });
  expect(found.beliefs()).toMatch(/^40 40 20/);
});
