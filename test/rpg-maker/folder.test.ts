/** A project's folder as a game, for the commands. */
import { spawnSync } from "node:child_process";
import { readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { Battle, brainPlayer, withSettings } from "turnwise";
import { loadGame } from "turnwise/node";
import { expect, it } from "vitest";
import { Trial } from "./built.js";
import { EVERYTHING, guideBlocks, guideProject, writeProject } from "./project.js";

function turnwise(folder, ...words) {
  const options = { cwd: join(folder, ".."), encoding: "utf8", env: { ...process.env, NO_COLOR: "1" } } as const;
  const { stdout, stderr, status } = spawnSync(process.execPath, [resolve("dist/cli/main.js"), ...words], options);
  return { stdout, stderr, status };
}

const stamps = (folder) =>
  readdirSync(folder, { recursive: true }).map((file) => [file, statSync(join(folder, String(file))).mtimeMs]);

const UNRULY = {
  plugins: {
    Drawing: "new Sprite_Fancy();",
    Timing: "BattleManager.update = () => {};",
    Touchy: "Game_Action.prototype.applyGlobal = function () { this.sprite.shake(); };",
    Doubling: "for (const name of ['atk']) Object.defineProperty(Game_Actor.prototype, name, { get: () => 77 });",
  },
  rows: {
    "troop Dragon": {
      pages: [
        {
          list: [
            { code: 355, parameters: ["boom()"] },
            { code: 121, parameters: [1] },
          ],
        },
      ],
    },
  },
};

it("plays a chosen troop, party and level, says first what it could not run, and writes nothing", () => {
  const folder = writeProject(UNRULY);
  const before = stamps(folder);
  const { stdout, stderr } = turnwise(
    folder,
    "play",
    "MyGame",
    "engine",
    "--troop",
    "dragon",
    "--party",
    "Knight,3",
    "--level",
    "15",
  );
  expect(stdout.split("\n").slice(0, 3), stderr).toEqual([
    "Plugins not run: Drawing (Sprite_Fancy is not defined), Touchy (Cannot read properties of undefined (reading 'shake')).",
    "Plugins run without their changes to turn order and action sequences: Timing.",
    "Battle events not run in full: page 1 (a script), common event 1 (a plugin command).",
  ]);
  expect(stdout).toMatch(/HP 440\/440 .* Knight\n.* Priest\ntroop/);
  // The event's switch was turned on.
  expect(stdout).toContain("Dragon uses Doom.");
  expect(stamps(folder)).toEqual(before);
});

it("runs the plugins that it can, unless they are skipped", async () => {
  const folder = writeProject(UNRULY);
  const attack = async (name) => {
    const game = await loadGame(name);
    const state = game.play.start(1);
    return game.facts.unit.attack(game.units(state)[0], state);
  };
  expect([await attack(folder), await attack(`${folder}?skip=Doubling`), await attack(`${folder}?skip=all`)]).toEqual([
    77, 30, 30,
  ]);
  await expect(attack(`${folder}?skip=Dubling`)).rejects.toThrow('Did you mean "Doubling"?');
});

it("runs to its end a script that reaches for the screen, and lists one that stops at an error", async () => {
  const Scripts = `
    BattleManager.update = function () { this._steps = []; };
    Scene_Battle.prototype.showBanner = function () { new Window_Banner(); };
    function inNote(script) { try { script(); } catch (error) { console.error(error); } }
    const startBattle = BattleManager.startBattle;
    BattleManager.startBattle = function () {
      startBattle.call(this);
      inNote(() => {
        SceneManager._scene._logWindow._lines.push("It sheds its skin!");
        SceneManager._scene.showBanner();
        BattleManager._logWindow.contents.clear();
        BattleManager._steps.push("wait");
        if (SceneManager._scene instanceof Scene_Battle) $gameTroop.members()[0].hp = 7;
      });
      inNote(() => $gameTroop.members()[9].die());
    };`;
  const game = await loadGame(writeProject({ plugins: { Scripts } }));
  const state = game.play.start(1);
  expect(game.units(state).map((unit) => game.facts.unit.hp(unit, state))).toContain(7);
  expect(game.notices).toContain(
    "Scripts that stopped at an error in trial battles: Scripts (Cannot read properties of undefined (reading 'die')).",
  );
});

it("gives the same arena result on any number of threads, with the notices", () => {
  const folder = writeProject(UNRULY);
  const arena = (threads) =>
    JSON.parse(
      turnwise(
        folder,
        "arena",
        "MyGame",
        "hard",
        "engine",
        "--side",
        "troop",
        "--skip",
        "Doubling",
        "--battles",
        "60",
        "--threads",
        threads,
        "--json",
      ).stdout,
    );
  expect(arena("2")).toEqual(arena("1"));
  expect(arena("1").notices[0]).toContain("Plugins not run");
});

it("measures what the plugin does, and keeps battles apart that are played side by side", async () => {
  const folder = writeProject();
  const game = withSettings(await loadGame(folder), { level: 6 });
  const players = [game.players.engine, brainPlayer(game, game.brain, { difficulty: "moderate" })];
  const seeds = Array.from({ length: 150 }, (_, seed) => seed);
  const alone = seeds.map((seed) => new Battle(game, players, seed).finish().winner);
  const together = seeds.slice(0, 20).map((seed) => new Battle(game, players, seed));
  while (together.some(({ outcome }) => !outcome)) for (const battle of together) if (!battle.outcome) battle.step();
  expect(together.map(({ outcome }) => outcome.winner)).toEqual(alone.slice(0, 20));

  const trial = new Trial(`${folder}?skip=all`, {});
  const wins = alone.filter((winner) => winner === "troop").length;
  expect(Math.abs(trial.wins({ troop: 1, level: 6 }, 0, 150) - wins)).toBeLessThan(20);
  expect(trial.offences).toEqual([]);
});

it("has the party's level and the enemies' stats as settings", async () => {
  const game = await loadGame(`${writeProject()}?troop=2`);
  const hp = (values) => {
    const { state } = new Battle(withSettings(game, values), [game.players.engine], 1);
    return game.units(state).map((unit) => unit.maxHp);
  };
  expect(hp({ level: 5, "Dragon.hp": 100, enemyHp: 50 })).toEqual([220, 120, 140, 50]);
  expect(hp({ level: 15 })).toEqual([440, 240, 280, 820]);
});

it("lets a brain file stand in for the boss's brain of the same name", () => {
  const brain = (skill) => `turnwise: 2\nname: dragon\nrules: [{ do: ${skill} }]\n`;
  const files = { "data/brains/dragon.yaml": brain("Attack"), "draft.yaml": brain("Fire") };
  const folder = writeProject({ rows: { Dragon: { note: "<Turnwise brain: dragon>" } }, files });
  const battle = (player) => turnwise(folder, "play", "MyGame", "engine", player, "--troop", "2", "--seed", "1").stdout;
  expect(battle("moderate")).not.toContain("Dragon: Fire");
  expect(battle("MyGame/draft.yaml")).toContain("Dragon: Fire");
});

it.each(guideBlocks("sh")[0].trim().split("\n"))("the guide's command works: %s", (line) => {
  const words = line.replace(/ #.*/, "").split(" ").slice(2);
  const fewer = ["arena", "calibrate"].includes(words[0]) ? ["--battles", "60", "--threads", "1"] : [];
  const { status, stdout, stderr } = turnwise(guideProject(), ...words, ...fewer);
  // So few battles may well miss the target.
  if (words[0] !== "calibrate") expect(status, stderr).toBe(0);
  expect(stdout, stderr).toContain(
    { check: "No faults", play: "Who dares wake me?", arena: "hard" }[words[0]] ?? "Dragon",
  );
});

it("passes check, which finds the faults in notes and brain files", () => {
  expect(turnwise(writeProject(), "check", "MyGame")).toMatchObject({ status: 0, stderr: "" });
  const { status, stderr } = turnwise(writeProject(EVERYTHING), "check", "MyGame");
  expect(status).toBe(1);
  expect(stderr).toContain(`${join("MyGame", "data", "brains", "broken.yaml")}:3:`);
});

it.each([
  [["--troop", "Dragn"], 'unknown troop "Dragn". Did you mean "Dragon"?'],
  [["--troop", "7"], "1 (Pack), 2 (Dragon)"],
  [["--party", "Knight,Maeg"], 'unknown actor "Maeg". Did you mean "Mage"?'],
  [["--level", "1.5"], 'A level is a whole number from 1 up, not "1.5".'],
])("refuses %j", (words, message) => {
  expect(turnwise(writeProject(), "play", "MyGame", ...words)).toMatchObject({
    status: 1,
    stderr: expect.stringContaining(message),
  });
});

it("names a damaged data file, and refuses a troop for a game that has none", () => {
  const folder = writeProject({ files: { "data/Skills.json": "[null," } });
  expect(turnwise(folder, "play", "MyGame").stderr).toContain(`${join("data", "Skills.json")}: this is not JSON`);
  expect(turnwise(folder, "play", "rpg", "--troop", "1").stderr).toContain("--troop is for the folder of an RPG Maker");
});

it("plays a replay again, but only when told to run the project", () => {
  const folder = writeProject();
  turnwise(folder, "play", "MyGame", "--troop", "2", "--replay", "fight.json");
  expect(turnwise(folder, "replay", "fight.json").stderr).toContain("If you trust it, add: --game 'MyGame?troop=2'");
  expect(turnwise(folder, "replay", "fight.json", "--game", "MyGame", "--troop", "2").status).toBe(0);
});

it.each([{}, { Other: "" }])("init installs the plugin beside %j, and again keeps its parameters", (plugins) => {
  const folder = writeProject({ parameters: null, plugins });
  const file = join(folder, "js/plugins.js");
  const listed = () => new Function(`${readFileSync(file, "utf8")}; return $plugins`)();
  const before = listed();
  expect(turnwise(folder, "init", "MyGame").stdout).toContain("Enemies get stronger");
  expect(listed()).toMatchObject([
    ...before,
    { name: "Turnwise", status: true, parameters: { difficulty: "moderate" } },
  ]);
  expect(readFileSync(join(folder, "js/plugins/Turnwise.js"))).toEqual(readFileSync("dist/rpg-maker/Turnwise.js"));

  const edited = readFileSync(file, "utf8").replace('"moderate"', '"hard"');
  writeFileSync(file, edited);
  expect(turnwise(folder, "init", "MyGame").status).toBe(0);
  expect(readFileSync(file, "utf8")).toBe(edited);
});

it("init changes nothing if the plugin list was written by hand", () => {
  const folder = writeProject({ parameters: null, files: { "js/plugins.js": "var $plugins = [load('a')];" } });
  const before = stamps(folder);
  expect(turnwise(folder, "init", "MyGame")).toMatchObject({
    status: 1,
    stderr: expect.stringContaining("nothing was changed"),
  });
  expect(stamps(folder)).toEqual(before);
});
