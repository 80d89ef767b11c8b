/** The built plugin file, in the stand-in engine. */
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { describe, expect, it } from "vitest";
import { EVERYTHING, pattern, projectFiles } from "./project.js";

const { launch, transcriptOf } = createRequire(import.meta.url)("./player.cjs");
const [PACK, DRAGON] = [1, 2];

const start = (changes = {}, options = {}) => launch(projectFiles(changes), options);

/** The share of first turns in which an enemy's first action is each skill, and is aimed at each name. */
function openings(game, troop, member, setUp = "", battles = 100) {
  const shares = {};
  for (let battle = 0; battle < battles; battle++) {
    game.begin(troop);
    const names = game.run(`${setUp}; $gameTroop.makeActions();
      ((action) => [action.item().name, ...action.makeTargets().slice(0, 1).map((it) => it.name())])
      ($gameTroop.members()[${member}].action(0))`);
    for (const name of names) shares[name] = (shares[name] ?? 0) + 1 / battles;
  }
  return shares;
}

function troopWins(changes, troop = PACK) {
  const game = start(changes);
  return Array.from({ length: 100 }, () => game.fight(troop, 5)).filter((result) => result === "lost").length / 100;
}

function transcript(changes, troop = PACK) {
  const game = start(changes);
  for (let battle = 0; battle < 10; battle++) game.fight(troop);
  return { lines: [...game.run("transcript")], errors: game.messages.error };
}

const hard = { parameters: { difficulty: "hard" } };
const WEAK_KNIGHT = "$gameParty.members()[0].hp = 5";

describe("enemies", () => {
  it("win more often, with no parameter given, and most of all on hard", () => {
    const [engine, moderate, best] = [{ parameters: null }, {}, hard].map((changes) => troopWins(changes));
    expect(engine).toBeLessThan(0.6);
    expect(moderate).toBeGreaterThan(engine + 0.2);
    expect(best).toBeGreaterThanOrEqual(moderate - 0.03);
  });

  it("finish off the dying, and do not send a second attacker", () => {
    const game = start(hard);
    expect(openings(game, PACK, 0, WEAK_KNIGHT).Knight).toBeGreaterThan(0.95);
    expect(openings(game, PACK, 1, WEAK_KNIGHT).Knight).toBeUndefined();
  });

  it("aim at a weakness, never at an immunity, and do not heal the unhurt", () => {
    const shares = openings(start({ rows: { Shaman: { actions: [pattern("Fire"), pattern("Heal")] } } }), PACK, 2);
    expect(shares.Heal ?? shares.Priest).toBeUndefined();
    const alone = { "troop Pack": { members: [{ enemyId: 2 }] } };
    expect(openings(start({ ...hard, rows: alone }), PACK, 0)).toEqual({
      Fire: expect.closeTo(1),
      Mage: expect.closeTo(1),
    });
  });

  it("keep to conditions and ratings", () => {
    const game = start({ ...hard, rows: { Wolf: { actions: [pattern("Attack", 5), pattern("Doom", 2)] } } });
    expect(openings(game, PACK, 0).Doom).toBeUndefined();
    expect(openings(game, DRAGON, 0).Doom).toBeUndefined();
    expect(openings(game, DRAGON, 0, "$gameSwitches.setValue(1, true)").Doom).toBeCloseTo(1);
  });

  it("lean to the higher rating, and by a skill's weight", () => {
    const twins = (rating, note = "") => ({
      rows: {
        Doom: { damage: { type: 1, formula: "a.atk * 2 - b.def", elementId: 0, variance: 10 }, note },
        Wolf: { actions: [pattern("Attack", 5), pattern("Doom", rating)] },
      },
    });
    const [even, lower, weighted] = [twins(5), twins(3), twins(5, "<Turnwise weight: 1,3>")].map(
      (changes) => openings(start(changes), PACK, 0).Doom,
    );
    expect(even).toBeCloseTo(0.5, 0.6);
    expect(lower).toBeLessThan(0.4);
    expect(weighted).toBeGreaterThan(0.7);
  });

  it.each(["Roar", "Tally"])("use %s, which cannot be judged, exactly when the engine would", (name) => {
    const rows = { Wolf: { actions: [pattern("Attack"), pattern(name, 4)] } };
    const [engine, ours] = [null, hard.parameters].map((parameters) => {
      const game = start({ parameters, rows });
      return Array.from({ length: 100 }, () => {
        game.begin(PACK);
        return game.run("$gameTroop.makeActions(); $gameTroop.members()[0].action(0).item().name");
      });
    });
    expect(ours).toContain(name);
    expect(ours).toEqual(engine);
  });

  it("are drawn by a taunt, and cannot find one with a target rate of 0", () => {
    const rated = (name, value) => start({ ...hard, rows: { [name]: { traits: [{ code: 23, dataId: 0, value }] } } });
    expect(openings(rated("Knight", 9), PACK, 0).Knight).toBeGreaterThan(0.7);
    expect(openings(rated("Knight", 0), PACK, 0, WEAK_KNIGHT).Knight).toBeUndefined();
  });

  it("do not plan two spells with the MP for one", () => {
    const game = start(hard);
    for (let battle = 0; battle < 50; battle++) {
      game.begin(DRAGON);
      const costs = game.run(`var dragon = $gameTroop.members()[0]; dragon.mp = 4; dragon.makeActions();
        dragon._actions.map((action) => action.item().mpCost)`);
      expect(costs[0] + costs[1]).toBeLessThanOrEqual(4);
    }
  });
});

describe("settings", () => {
  const aimsAtDying = (changes, setUp = "") => openings(start(changes), PACK, 0, `${WEAK_KNIGHT}; ${setUp}`).Knight;

  it("take the difficulty from a variable, and before that from the enemy's note", () => {
    const parameters = { difficulty: "easy", difficultyVariable: "7" };
    expect(aimsAtDying({ parameters })).toBeLessThan(0.8);
    expect(aimsAtDying({ parameters }, "$gameVariables.setValue(7, 3)")).toBeGreaterThan(0.95);
    const rows = { Wolf: { note: "＜Turnwise Difficulty： Easy＞" } };
    expect(aimsAtDying({ parameters, rows }, "$gameVariables.setValue(7, 3)")).toBeLessThan(0.8);
  });

  it("leave every roll and move as it was, at a share of 0 or with the tag off", () => {
    const off = { note: "Some words.\r\n<Turnwise off>" };
    const engine = transcript({ parameters: null });
    expect(transcript({ parameters: { share: "0" } })).toEqual(engine);
    expect(transcript({ rows: { Wolf: off, Shaman: off } })).toEqual(engine);
    expect(transcript({ parameters: { share: "0" }, rows: { Wolf: { note: "<Turnwise share: 100%>" } } })).not.toEqual(
      engine,
    );
  });

  it("give a personality", () => {
    const heals = (note) =>
      openings(
        start({ rows: { Shaman: { note, actions: [pattern("Attack"), pattern("Heal")] } } }),
        PACK,
        2,
        "$gameTroop.members()[0].hp = 30",
      ).Heal;
    expect(heals("<Turnwise personality: healer>")).toBeGreaterThan(
      (heals("<Turnwise personality: aggressive>") ?? 0) + 0.1,
    );
  });

  it("give a brain file, which may call a scripted skill by name and speak in the battle log", () => {
    const { lines } = transcript(EVERYTHING, DRAGON);
    expect(lines.slice(0, 2)).toEqual(["Dragon: Who dares?", "Dragon: Roar on "]);
    expect(lines.filter((line) => line === "Dragon: Who dares?")).toHaveLength(10);
    const silent = transcript({ ...EVERYTHING, parameters: { difficulty: "easy" } }, DRAGON).lines;
    expect(silent).not.toContain("Dragon: Who dares?");
    expect(silent.filter((line) => line.startsWith("Dragon: Roar"))).toHaveLength(10);
  });

  it("make enemies find an immunity out, once in each battle", () => {
    const rows = {
      Shaman: { actions: [pattern("Fire")], params: [9000, 400, 0, 10, 20, 15, 25, 5] },
      Priest: { params: [90, 0, 30, 12, 0, 0, 19, 5] },
      "troop Pack": { members: [{ enemyId: 2 }] },
    };
    const wasted = (learn) => {
      const game = start({ parameters: { difficulty: "hard", learn }, rows });
      game.begin(PACK);
      game.run("while ($gameTroop.turnCount() < 4) BattleManager.update()");
      return game.run("transcript").filter((line) => line === "Shaman: Fire on Priest").length;
    };
    expect([wasted("false"), wasted("true")]).toEqual([0, 1]);
  });

  it("let actors on auto battle use it", () => {
    const rows = { Wolf: { note: "<Turnwise off>" }, Shaman: { note: "<Turnwise off>" } };
    const setUp = "$gameTroop.members()[0].hp = 1; $gameParty.makeActions()";
    const attackers = (autoBattle) => {
      const game = start({ parameters: { autoBattle }, rows });
      game.begin(PACK);
      return game.run(
        `${setUp}; $gameParty.members().filter((it) => it.action(0).isForOpponent() && it.action(0)._targetIndex === 0).length`,
      );
    };
    expect([attackers("false"), attackers("true")]).toEqual([3, 1]);
  });

  it("say why in a play test, and only there", () => {
    const [tester, player] = [true, false].map((isPlaytest) => start(hard, { isPlaytest }));
    for (const game of [tester, player]) openings(game, PACK, 0, WEAK_KNIGHT, 1);
    expect(tester.messages.log[0]).toContain("Roar: it calls a common event");
    expect(tester.messages.log[1]).toMatch(/^Turnwise: turn 1, Wolf uses Attack on Knight\. attack: /);
    expect(player.messages.log).toEqual([]);
  });
});

describe("as a guest", () => {
  const SAVE =
    "JSON.stringify([$gameParty, $gameTroop, $gameVariables, $gameSwitches, $gameSystem, $gameTemp, rolls, Object.keys(window)], (key, value) => (key === '_actions' ? value.map(Object.keys) : value))";

  it("leaves no trace of an estimate on the game, its variables, its dice or its saves", () => {
    const changes = {
      rows: { Wolf: { actions: ["Attack", "Tally", "Gamble"].map((name) => pattern(name)) } },
      plugins: {
        Counting: `{ const old = Game_Action.prototype.makeDamageValue;
          Game_Action.prototype.makeDamageValue = function (target) {
            $gameVariables.setValue(9, $gameVariables.value(9) + 1);
            target.lastHit = Math.random();
            target._states.push(2);
            return old.call(this, target);
          }; }`,
      },
    };
    const [without, withIt] = [null, { speech: "true" }].map((parameters) => {
      const game = start({ ...changes, parameters }, { isPlaytest: true });
      game.begin(PACK);
      return game.run(`for (let turn = 0; turn < 20; turn++) $gameTroop.makeActions(); ${SAVE}`);
    });
    expect(withIt).toBe(without);
  });

  it("sets a skill only on real actions, since other plugins act on that", () => {
    const Watching = `{ const old = Game_Action.prototype.setSkill;
      Game_Action.prototype.setSkill = function (id) { transcript.push(this.subject()._actions.includes(this)); return old.call(this, id); }; }`;
    const game = start({ plugins: { Watching } });
    openings(game, PACK, 0, "", 5);
    expect(new Set(game.run("transcript"))).toEqual(new Set([true]));
  });

  it("keeps the wrappers of plugins before and after it, and sees their damage", () => {
    const wrapper = (name) => `{ const old = Game_Enemy.prototype.selectAllActions;
      Game_Enemy.prototype.selectAllActions = function (list) { transcript.push("${name}"); old.call(this, list); }; }`;
    const shield = `{ const old = Game_Action.prototype.makeDamageValue;
      Game_Action.prototype.makeDamageValue = function (b) { return b.name() === "Priest" ? old.call(this, b) : 0; }; }`;
    const game = start({ plugins: { First: wrapper("first"), Later: wrapper("later"), LaterShield: shield } });
    expect(openings(game, PACK, 0).Priest).toBeCloseTo(1);
    expect([...game.run("transcript.slice(0, 2)")]).toEqual(["later", "first"]);
  });

  it("keeps a brain's decision when another plugin has enemies choose again in mid-turn", () => {
    const plugins = {
      Dynamic: `{ const old = BattleManager.processTurn;
        BattleManager.processTurn = function (subject) { if (!subject.isActor()) subject.makeActions(); old.call(this, subject); }; }`,
    };
    const { lines } = transcript({ ...EVERYTHING, plugins }, DRAGON);
    expect(lines.filter((line) => line === "Dragon: Who dares?")).toHaveLength(10);
  });

  it.each([
    ["<Turnwise role: bos>", 'Enemy 3 (Dragon), Note, line 1: unknown role "bos". Did you mean "boss"?'],
    ["\n<Turnwise dificulty: hard>", 'Note, line 2: unknown tag "dificulty". Did you mean "difficulty"?'],
    ["<Turnwise share: 150>", 'expected a number from 0 to 100, not "150"'],
    ["<Turnwise role: boss", 'this tag needs a ">" at its end'],
    ["<Turnwise personality: heeler>", 'Enemy 3 (Dragon), Note: unknown personality "heeler". Did you mean "healer"?'],
    ["<Turnwise brain: nowhere>", "Enemy 3 (Dragon), Note: there is no file data/brains/nowhere.yaml"],
    ["<Turnwise brain: ../System.json>", "a brain file must lie inside data/brains"],
    ["<Turnwise brain: notepad>", 'Take ".txt" off its name'],
    ["<Turnwise brain: ansi>", "Save it with the encoding UTF-8"],
    ["<Turnwise brain: broken>", "data/brains/broken.yaml:3:"],
  ])("says once what is wrong with %j, and leaves that enemy to the engine", (note, message) => {
    const files = {
      ...EVERYTHING.files,
      "data/brains/notepad.yaml.txt": "",
      "data/brains/ansi.yaml": "# \ufffdp\ufffde",
    };
    const { lines, errors } = transcript({ rows: { Dragon: { note } }, files }, DRAGON);
    expect(errors).toEqual([expect.stringContaining(message)]);
    expect(lines).toEqual(transcript({ parameters: null }, DRAGON).lines);
  });

  it("leaves everyone to the engine if a parameter has a fault", () => {
    const { lines, errors } = transcript({ parameters: { difficulty: "herd" } });
    expect(errors).toEqual([expect.stringContaining('Turnwise, difficulty: unknown difficulty "herd"')]);
    expect(lines).toEqual(transcript({ parameters: null }).lines);
  });

  it("goes on with the battle if an estimate throws", () => {
    const plugins = { Odd: "Game_Action.prototype.itemEva = () => { throw new Error('no evasion here'); };" };
    const { lines, errors } = transcript({ plugins }, DRAGON);
    expect(errors).toEqual([expect.stringContaining("no evasion here")]);
    expect(lines).toEqual(transcript({ parameters: null }, DRAGON).lines);
  });
});

describe("the file", () => {
  const text = readFileSync("dist/rpg-maker/Turnwise.js", "utf8");

  it("has one block of annotations, whose defaults are what missing parameters mean", () => {
    expect(text.match(/\/\*:/g)).toHaveLength(1);
    const declared = text.slice(0, text.indexOf("@help")).matchAll(/@param (\w+)[\s\S]*?@default ?(.*)/g);
    const parameters = Object.fromEntries([...declared].map(([, name, value]) => [name, value]));
    expect(parameters.difficulty).toBe("moderate");
    expect(transcript({ parameters })).toEqual(transcript({}));
  });

  it("plays the same where newer built-in methods are missing", () => {
    const removal = `
      for (const name of ["flat", "flatMap", "at", "findLast", "findLastIndex", "toSorted", "toReversed", "with"]) delete Array.prototype[name];
      for (const name of ["at", "matchAll", "replaceAll", "trimStart", "trimEnd"]) delete String.prototype[name];
      delete Object.fromEntries; delete Object.hasOwn; delete window.WeakRef; delete window.BigInt; delete window.globalThis;`;
    const files = projectFiles(EVERYTHING);
    expect(transcriptOf(files, removal)).toBe(transcriptOf(files));
  });
});
