import { describe, expect, it } from "vitest";
import { explainSituation, fillLine, why, whyNot } from "../../index.js";
import { setUp } from "../battle.fixture.js";

const BRAIN = `
fallback: wait
rules:
  - name: burn
    do: fire
    target: foe
    score:
      weak: { of: 1 - target.hp / target.maxHp, say: "You look tired, {target.name}." }
      big: { of: 0.5 + target.hp / 1000, say: "A worthy foe." }
    say: Burn!
  - name: patch up
    do: mend
    target: ally
    when: self.hp < 50 and target.hp < 50
  - name: finish
    do: strike
    target: foe
    score: { kill: damage >= target.hp }
`;

describe("explanations", () => {
  it("answers first for the rule that an option lost in, and does not quote a false flag twice", () => {
    const rules = [
      { name: "flee", do: "*", when: "self.isScared" },
      { name: "hit", do: "*", score: { power: "power" } },
      { name: "any", do: "*", weight: 5 },
    ];
    const options = [2, 1].map((power) => ({ action: `jab${power}`, power }));
    const situation = { self: "a", units: [{ id: "a", isScared: false }], options };
    expect(whyNot(explainSituation({ pick: "first", rules }, situation), { action: "jab1" })).toEqual([
      "jab1 (hit): it scored 1 against 2; power was 1 against 2",
      "jab1 (any): an earlier rule was taken",
      "jab1 (flee): self.isScared is false",
    ]);
  });

  it("takes for the runner-up no mere second copy of the choice, but does take a twin that scores otherwise", () => {
    const runnerUp = (powers) => {
      const options = powers.map((power, at) => ({ action: at < 2 ? "ward" : "bolt", power }));
      return explainSituation({ rules: [{ each: "*", score: { power: "power" } }] }, { self: "a", options }).runnerUp;
    };
    expect([runnerUp([3, 3, 1]).option, runnerUp([3, 2, 1]).option]).toEqual([2, 1]);
  });

  it("gives factors, the runner-up and what decided", () => {
    const explanation = setUp(BRAIN).explain();
    expect(explanation.options[1]).toMatchObject({
      target: "mage",
      probability: 1,
      factors: { weak: 0.85, big: 0.515 },
    });
    expect(explanation.runnerUp).toMatchObject({ target: "knight", lostOn: "weak" });
    expect(why(explanation)).toBe("burn: score 0.438; ahead of fire → knight (0.224) on weak");
  });

  it.each([
    [
      { action: "fire", target: "knight" },
      "fire → knight (burn): it scored 0.224 against 0.4377; weak was 0.4 against 0.85",
    ],
    [{ action: "fire", target: "bard" }, "fire → bard (burn): the target is not a living foe"],
    [
      { action: "mend", target: "imp" },
      "mend → imp (patch up): self.hp < 50 and target.hp < 50 is false (self.hp is 80)",
    ],
    [{ action: "strike", target: "mage" }, "strike → mage (finish): the factor kill is 0"],
    [{ action: "wait" }, "wait: it is the fallback, and a rule was taken"],
    [{ action: "flee" }, "the game did not offer it"],
  ])("says why not %j", (query, answer) => {
    expect(whyNot(setUp(BRAIN).explain(), query)).toEqual([answer]);
  });

  it("says when a rule is outranked, cooling down or not preferred", () => {
    const { next, explain } = setUp({
      rules: [
        { name: "a", do: "fire", rank: 2, cooldown: 2 },
        { name: "b", do: "strike", rank: 1, prefer: { highest: "target.hp" } },
        { name: "c", do: "wait" },
      ],
    });
    next();
    expect([{ option: 5 }, { option: 1 }, { rule: "c" }].flatMap((query) => whyNot(explain(), query))).toEqual([
      "fire → ogre (a): it is cooling down, and is ready in 2 turns",
      "strike → imp (b): another option has the highest target.hp (target.hp is 20)",
      "wait (c): a rule of a higher rank was live",
    ]);
  });

  it("reports, and does not throw, an error in a rule that the decision never reached", () => {
    const { explain } = setUp({ pick: "first", rules: [{ do: "fire" }, { do: "wait", when: "target.hp > 1" }] });
    expect(explain().choice.action).toBe("fire");
    expect(explain().rejected).toContainEqual(expect.objectContaining({ action: "wait", cause: "error" }));
  });
});

describe("spoken lines", () => {
  const said = ({ agent, battle, ogre }) => agent.decide(battle, ogre).say;

  it("come from the factor that decided, and else from the rule", () => {
    const scene = setUp(BRAIN);
    expect(said(scene)).toBe("You look tired, mage.");
    Object.assign(scene.knight, { hp: 150, maxHp: 1000 });
    expect(said(scene)).toBe("A worthy foe.");
    scene.knight.hp = 0;
    expect(said(scene)).toBe("Burn!");
  });

  it("come from inside a named layer", () => {
    const layer = {
      score: { flat: { of: 1, say: "no" }, weak: { of: "1 / target.hp", say: "yes" } },
      curve: { power: 2 },
    };
    expect(said(setUp({ define: { layer }, rules: [{ do: "fire", score: { ground: "layer" } }] }))).toBe("yes");
  });

  it("vary without an immediate repeat", () => {
    const scene = setUp({ rules: [{ do: "wait", say: ["a", "b", "c"] }] });
    const lines = Array.from({ length: 200 }, () => said(scene)).join("");
    expect(lines).not.toMatch(/(.)\1/);
    expect(new Set(lines.match(/../g)).size).toBe(6);
  });

  it("fill in names as plain text, and pass over a line that cannot be filled", () => {
    const scene = setUp({
      rules: [{ do: "fire", say: ["{memory.lastAttacker.name}!", "{target.hp + memory.lastAction}", "{{{target}}}"] }],
    });
    scene.ogre.name = "{self.hp} $& <b>";
    expect(said(scene)).toBe("{{self.hp} $& <b>}");
  });

  it("carry keys that survive edits around them", () => {
    const keyOf = (say, name) =>
      Object.keys(setUp({ rules: [{ name, do: "wait", say }] }).agent.brain.outline().lines).at(-1);
    expect(keyOf(["Other.", "Hold on!"], "renamed")).toBe(keyOf("Hold on!", "rule"));
    const { agent, battle, ogre } = setUp({ rules: [{ do: "fire", say: { taunt: "Die, {target.name}!" } }] });
    const { line } = agent.decide(battle, ogre);
    expect([line.key, fillLine("¡Muere, {target.name}!", line.values)]).toEqual(["taunt", "¡Muere, ogre!"]);
  });
});

it.each([
  [
    { do: "mend", target: "ally", when: "target.hp / target.maxHp < 0.3", weight: 6 },
    "Mend an ally whose hp is under 30% of maxHp (weight 6)",
  ],
  [
    { do: ["fire", "strike"], target: "foe", prefer: { lowest: "target.hp" }, rank: 1 },
    "Fire or strike a foe, preferring the lowest hp (rank 1)",
  ],
  [
    { do: "wait", when: ["not self.hp > 5", "count(foes) >= 2"] },
    "Wait when own hp is at most 5 and the number of foes is at least 2",
  ],
  [
    { do: "fire", target: "foe", when: 'not has(target.statuses, "wet")', cooldown: 2 },
    'Fire a foe whose statuses lack "wet" (cooldown 2)',
  ],
  [
    { do: "fire", when: ["not target.alive", "damage > 1 or world.round > 2 or self.alive"] },
    "Fire when the target is not alive and (damage is over 1 or round is over 2 or it is alive)",
  ],
  [{ each: "attack", score: { a: 1, b: 1 } }, "Attack, scored by a and b"],
])("describes %j", (rule, sentence) => {
  expect(setUp({ rules: [rule] }).agent.brain.outline().rules).toMatchObject([
    { name: sentence, description: sentence },
  ]);
});
