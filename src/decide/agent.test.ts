import { describe, expect, it } from "vitest";
import { createAgent, defineGame, explainSituation, recordSituation, takeTurn, takeTurns } from "../index.js";
import { chances, createBattle, game, rules, scores, setUp, short } from "./battle.fixture.js";

const hit = (action, more = {}) => ({ name: action, do: action, target: "foe", ...more });

describe("memory", () => {
  it("knows who last attacked each unit, and with what", () => {
    const when = ["target == memory.lastAttacker", 'memory.lastAttackedWith == "fire"'];
    const { agent, battle, next, ogre, imp, mage } = setUp({ fallback: "wait", rules: [hit("strike", { when })] });
    expect(next()).toBe("wait");
    agent.observe({ type: "attack", attacker: mage, target: ogre, action: { id: "fire" } });
    expect(next()).toBe("strike mage");
    expect(short(agent.decide(battle, imp))).toBe("wait");
    const copy = createBattle();
    expect(agent.decide(copy.battle, copy.ogre).target).toBe(copy.mage);
    agent.forget(ogre);
    expect(next()).toBe("wait");
  });

  it("knows its own last action and target, as decided or as reported", () => {
    const when = ["action != memory.lastAction", "target != memory.lastTarget"];
    const { agent, several, next, ogre, mage } = setUp({ rules: [hit("attack", { when })] });
    expect(several(3)).toEqual(["strike knight", "fire mage", "strike knight"]);
    agent.observe({ type: "act", unit: ogre, action: "fire", target: mage });
    expect(next()).toBe("strike knight");
  });

  it("writes its variables when a rule is carried out", () => {
    const { several } = setUp({
      pick: "first",
      memory: { count: 0, mood: "calm", grudge: null },
      rules: [
        hit("fire", { when: ['memory.mood == "angry"', "target == memory.grudge"] }),
        hit("strike", {
          when: "memory.count == 2",
          prefer: { lowest: "target.hp" },
          set: { mood: "angry", grudge: { of: "target" } },
        }),
        { do: "wait", set: { count: { of: "memory.count + 1" } } },
      ],
    });
    expect(several(4)).toEqual(["wait", "wait", "strike mage", "fire mage"]);
  });
});

describe("several units", () => {
  it("roll apart when they all consider before any commits", () => {
    const { agent, battle } = setUp({ pick: "weighted", rules: [{ each: "*" }] });
    expect(new Set(battle.fighters.map((unit) => agent.consider(battle, unit).roll)).size).toBe(5);
  });

  it("may not share an id", () => {
    const { next, imp } = setUp({ rules: [] });
    imp.id = "ogre";
    expect(next).toThrow('Two units have the id "ogre"');
  });

  it("do not count a mere target among them, live or recorded", () => {
    const brain = { rules: [{ do: "wait", score: { foes: "count(foes)" } }] };
    const { agent, battle, ogre, explain } = setUp(
      brain,
      {},
      { options: () => [{ action: "wait", target: { id: "door", hp: 1 } }] },
    );
    expect(explain().options[0].score).toBe(2);
    expect(explainSituation(brain, recordSituation(agent, battle, ogre)).options[0].score).toBe(2);
  });
});

describe("cooldowns, limits and cycles", () => {
  const actions = (choices) => choices.map((choice) => choice.split(" ")[0]).join(" ");
  const firstOf = (...list) => ({ pick: "first", fallback: "wait", rules: list });

  it("sits out a cooldown, and a lost turn counts", () => {
    const { agent, ogre, several } = setUp(firstOf(hit("fire", { cooldown: 2 })));
    expect(actions(several(4))).toBe("fire wait wait fire");
    agent.observe({ type: "skip", unit: ogre });
    expect(actions(several(2))).toBe("wait fire");
  });

  it("counts per entry", () => {
    expect(actions(setUp(firstOf({ do: "attack", limit: 1 })).several(3))).toBe("strike wait wait");
    expect(actions(setUp(firstOf({ each: "attack", limit: 1 })).several(3))).toBe("strike fire wait");
  });

  it("groups decisions into the game's turns", () => {
    const brain = firstOf(hit("fire", { cooldown: 1 }), hit("strike", { limit: { turn: 1 } }));
    const { battle, several } = setUp(brain, {}, { turn: (state) => state.round });
    const rounds = [1, 5, 9].map((round) => {
      battle.round = round;
      return actions(several(3));
    });
    expect(rounds).toEqual(["fire strike wait", "strike wait wait", "fire strike wait"]);
  });

  it("resumes a cycle after an interruption from a higher rank", () => {
    const brain = {
      pick: "cycle",
      rules: [hit("strike"), hit("fire"), { do: "wait" }, { do: "mend", rank: 1, when: "world.round == 2" }],
    };
    const { battle, next } = setUp(brain);
    const choices = [1, 2, 3, 4, 5].map((round) => {
      battle.round = round;
      return next();
    });
    expect(actions(choices)).toBe("strike mend fire wait strike");
  });
});

const RICH_BRAIN = {
  pick: "cycle",
  memory: { grudge: null },
  params: { zeal: 1 },
  fallback: "wait",
  difficulty: { easy: { params: { zeal: 2 } } },
  rules: [
    {
      each: "attack",
      target: "foe",
      aim: "weighted",
      cooldown: 2,
      chance: () => 0.7,
      set: { grudge: { of: "target" } },
      say: ["a", "b", "c"],
    },
    {
      do: "mend",
      limit: 5,
      aim: "softmax",
      score: { need: ({ target, params }) => params.zeal * (1 - target.hp / 100) },
    },
    { do: "strike", when: "target == memory.grudge or target == memory.lastAttacker", aim: "weighted" },
  ],
};

describe("saving and recording", () => {
  it("resumes from JSON on the same decisions and lines", () => {
    const { agent, battle, ogre, mage, several } = setUp(RICH_BRAIN, { seed: 5, difficulty: "easy" });
    agent.observe({ type: "attack", attacker: mage, target: ogre });
    several(4);
    const resumed = createAgent(game, RICH_BRAIN, { saved: JSON.parse(JSON.stringify(agent.save())) });
    const copy = createBattle();
    for (let turn = 0; turn < 30; turn++) {
      const [a, b] = [agent.decide(battle, ogre), resumed.decide(copy.battle, copy.ogre)];
      expect([short(b), b.score, b.say]).toEqual([short(a), a.score, a.say]);
    }
  });

  it("saves an infinity in memory", () => {
    const brain = {
      memory: { far: 0 },
      rules: [{ do: "wait", weight: "1 + min(memory.far, 1)", set: { far: Infinity } }],
    };
    const { agent, battle, ogre, next } = setUp(brain);
    next();
    expect(createAgent(game, brain, { saved: agent.save() }).decide(battle, ogre).score).toBe(2);
  });

  it("refuses a damaged or newer save, and units that it could not find again", () => {
    const { agent, battle } = setUp(RICH_BRAIN);
    expect(() => createAgent(game, RICH_BRAIN, { saved: { ...agent.save(), turnwise: 2 } })).toThrow(
      "Upgrade Turnwise",
    );
    expect(() => createAgent(game, RICH_BRAIN, { saved: { ...agent.save(), random: {} } })).toThrow(
      'random.seed: the key "seed" is missing',
    );
    for (const fighter of battle.fighters) fighter.id = undefined;
    agent.decide(battle, battle.fighters[0]);
    expect(() => agent.save()).toThrow("need ids");
  });

  it("records cooldowns, the cycle, memory, params and the results of plain functions", () => {
    const changes = { params: () => ({ zeal: 3 }), hostile: (_, other) => other.hp < 70 };
    const { agent, battle, ogre, explain, next } = setUp(RICH_BRAIN, { difficulty: "easy" }, changes);
    for (let turn = 0; turn < 25; turn++) {
      const recorded = explainSituation(RICH_BRAIN, recordSituation(agent, battle, ogre));
      expect(scores(recorded)).toEqual(scores(explain()));
      next();
    }
  });

  it("records infinities, units with no ids, and different actions with one id", () => {
    const units = [{ name: "Rat" }, { name: "Rat" }];
    const nameless = defineGame({
      units: () => units,
      options: () => [1, Infinity].map((reach, index) => ({ action: { id: "bite", reach }, target: units[index] })),
      facts: { action: { reach: (action) => action.reach } },
    });
    const brain = { pick: "weighted", rules: [{ do: "bite", score: { reach: "min(action.reach, 3)" } }] };
    const recorded = recordSituation(createAgent(nameless, brain), null, units[0]);
    expect(chances(explainSituation(brain, recorded))).toEqual({ "bite Rat #1": 0.25, "bite Rat #2": 0.75 });
  });
});

describe("refusals", () => {
  const brain = { fallback: "wait", rules: [hit("attack", { score: { damage: "damage" }, limit: 1 })] };

  it("tries each option once, then the fallback, then nothing, and spends nothing on them", () => {
    const { next } = setUp(brain);
    const tried = [];
    expect(next({ accept: (decision) => !tried.push(short(decision)) })).toBe("nothing");
    expect(tried).toEqual(["fire knight", "fire mage", "strike knight", "strike mage", "wait"]);
    expect(next()).toBe("fire knight");
  });

  it("tells twins apart, though the game reorders its list", () => {
    let calls = 0;
    const twins = [
      { action: "wait", boosted: true },
      { action: "wait", boosted: false },
    ];
    const { agent, battle, ogre } = setUp(
      { rules: [{ do: "wait" }] },
      {},
      { options: () => (calls++ % 2 ? [...twins].reverse() : twins) },
    );
    expect(agent.decide(battle, ogre, { accept: ({ option }) => !option.boosted }).option).toBe(twins[1]);
  });

  it("ends the turn even if the game offers something new each time", () => {
    let serial = 0;
    const { next } = setUp({ rules: [{ do: "wait" }] }, {}, { options: () => [{ action: "wait", serial: serial++ }] });
    expect(next({ accept: () => false })).toBe("nothing");
  });

  it("shares a refused option's chance fairly among the rest", () => {
    const { next } = setUp({ pick: "weighted", rules: [{ do: "strike" }] });
    const choices = Array.from({ length: 3000 }, () => next({ accept: ({ target }) => target.id !== "ogre" }));
    for (const name of ["imp", "knight", "mage"]) {
      expect(Math.abs(choices.filter((choice) => choice.endsWith(name)).length - 1000)).toBeLessThan(100);
    }
  });

  it("awaits each action, and passes over a unit that has fallen meanwhile", async () => {
    const { agent, battle, ogre, imp, knight } = setUp(brain);
    const log = [];
    await takeTurns(agent, battle, [ogre, imp, knight], async (decision) => {
      await Promise.resolve();
      log.push(`${decision.unit.id}: ${short(decision)}`);
      imp.hp = 0;
      return decision.action.id !== "fire" || decision.unit === knight;
    });
    expect(log).toEqual(["ogre: fire knight", "ogre: fire mage", "ogre: strike knight", "knight: fire ogre"]);
    expect(short(await takeTurn(agent, battle, ogre, () => {}))).toBe("wait");
  });
});

describe("settings", () => {
  const brain = {
    params: { love: 1 },
    rules: [hit("fire", { weight: "params.love" }), { do: "wait", weight: 2 }],
    difficulty: { hard: { params: { love: 3 } } },
    personality: { meek: { params: { love: 0 } } },
  };

  it("switches mid-battle, with the personality over the difficulty", () => {
    const { agent, next } = setUp(brain);
    const choices = [{}, { difficulty: "hard" }, { personality: "meek" }, { personality: undefined }].map((setting) => {
      agent.configure(setting);
      return next();
    });
    expect(choices).toEqual(["wait", "fire knight", "wait", "fire knight"]);
    expect(() => agent.configure({ difficulty: "hrad" })).toThrow('unknown difficulty "hrad". Did you mean "hard"?');
  });

  it("lets a unit have its own params, personality and brain", () => {
    const own = { rules: [{ do: "mend", target: "self" }] };
    expect(setUp(brain, {}, { params: () => ({ love: 5 }) }).next()).toBe("fire knight");
    expect(setUp(brain, { difficulty: "hard" }, { personality: () => "meek" }).next()).toBe("wait");
    expect(setUp(brain, { difficulty: "hard" }, { brainFor: () => own }).next()).toBe("mend ogre");
  });

  it("keeps a decision for its interval, unless the target falls", () => {
    const weakest = { rules: [hit("fire", { prefer: { lowest: "target.hp" }, say: "Burn!" })] };
    const { agent, battle, ogre, knight } = setUp(weakest, { hold: { interval: 10, now: (state) => state.round } });
    const at = (round, hp) => {
      [battle.round, knight.hp] = [round, hp];
      const decision = agent.decide(battle, ogre);
      return [decision.target.id, decision.say];
    };
    expect([at(0, 60), at(9, 5), at(10, 5), at(11, 0)]).toEqual([
      ["mage", "Burn!"],
      ["mage", undefined],
      ["knight", "Burn!"],
      ["mage", "Burn!"],
    ]);
  });

  it("allows a fact to ask the same agent for another unit's decision", () => {
    const threatens = ({ state, self, target }) =>
      self.id === "ogre" && scene.agent.consider(state, target).score > 0 && target.hp < 20;
    const facts = { ...rules.facts, option: { threatens } };
    const scene = setUp({ rules: [hit("fire", { score: { a: "target.hp / 100 + threatens" } })] }, {}, { facts });
    expect(scene.next()).toBe("fire mage");
  });
});
