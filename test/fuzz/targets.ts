/** What is fuzzed. Each target writes an input from a seed, then reads it and uses it as a user would. */
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import {
  type AnyGame,
  Battle,
  type BrainData,
  brainPlayer,
  checkBrain,
  createAgent,
  type Explanation,
  loadBrain,
  type Random,
  recordSituation,
  type Source,
  why,
  whyNot,
} from "turnwise";
import { gridFromMap, parseYaml, readMap } from "turnwise/formats";
import { createCoverGame, createRpgGame } from "turnwise/games";
import { findPath } from "turnwise/grid";
import { openSituation, testSituation, verifyReplay } from "turnwise/lab";
import { think } from "turnwise/search";
import { stringify } from "yaml";
import { brawl } from "../stored/brawl.js";
import { damageData, damageText } from "./damage.js";
import { writeExpression } from "./expressions.js";
import { MAPS, NAMED_FILES } from "./maps.js";

export interface Target {
  /** Texts by file name. The first is the one to open. */
  write(random: Random): Record<string, string>;
  /** Returns, or throws an `InputError`. */
  use(files: Record<string, string>): void;
}

const STEPS = 10;

const stored = (name: string): string => readFileSync(new URL(`../stored/fixtures/1/${name}`, import.meta.url), "utf8");
const storedBrain = parseYaml(stored("brain.yaml"), { file: "brain.yaml" });
const storedSituation = parseYaml(stored("situation.yaml"), { file: "situation.yaml" });

/** A target whose input is a stored file, damaged. */
function damaging(file: string, use: (source: Source) => void): Target {
  const sound = stored(file);
  const { data } = parseYaml(sound);
  return {
    write(random) {
      if (random.chance(0.35)) return { [file]: damageText(sound, random) };
      const damaged = damageData(data, random);
      return { [file]: random.chance(0.7) ? JSON.stringify(damaged) : stringify(damaged) };
    },
    use: (files) => use(parseYaml(files[file], { file })),
  };
}

/** A wrong result is as bad as a crash. */
function checkExplanation(explanation: Explanation): void {
  const { options, choice } = explanation;
  for (const { score, probability } of options) {
    assert.ok(score >= 0 && score < Infinity, `a score is ${score}`);
    assert.ok(probability >= 0 && probability <= 1 + 1e-9, `a chance is ${probability}`);
  }
  const total = options.reduce((sum, { probability }) => sum + probability, 0);
  assert.ok(total <= 1 + 1e-9 && (total > 0 || !choice), `the chances add up to ${total}`);
  why(explanation);
  whyNot(explanation, {});
}

/** Plays the start of a brawl under each of the brain's settings, then records, looks ahead and saves. */
function playBrain(source: Source): void {
  checkBrain(source);
  checkBrain(source, brawl);
  const brain = loadBrain(brawl, source);
  for (const difficulty of [undefined, ...brain.difficulties]) {
    const options = { difficulty, personality: difficulty && brain.personalities[0], search: false as const };
    const agent = createAgent(brawl, brain, { ...options, explain: true });
    const battle = new Battle(brawl, [() => agent], 1);
    while (battle.steps < STEPS && !battle.outcome)
      checkExplanation(battle.step()[0].choice.explanation as Explanation);
    const [mover] = battle.toMove();
    recordSituation(agent, battle.state, mover);
    // A damaged budget may be endless, so the search gets a few playouts only.
    const thinking = think(agent, battle.state, mover);
    for (let playouts = 0; playouts < 4; playouts++) thinking.run(0);
    checkExplanation(thinking.best().explanation as Explanation);
    const saved = agent.save();
    assert.doesNotThrow(() => createAgent(brawl, brain, { ...options, saved }), "it cannot open its own save");
  }
}

function playScenario(game: AnyGame): void {
  const battle = new Battle(game, [brainPlayer(game, game.brain as BrainData)], 1);
  while (battle.steps < STEPS && !battle.outcome) battle.step();
  assert.doesNotMatch(game.draw?.(battle.state) ?? "", /NaN/);
}

const expression: Target = {
  write(random) {
    const sound = writeExpression(random);
    const text = random.chance(0.2) ? damageText(sound, random) : sound;
    const rule = random.pick([
      { when: text },
      { score: { it: text } },
      { score: { it: { of: text, curve: { power: 0.5 } }, other: { of: 0.5, weight: text } }, combine: "mean" },
      { weight: text },
      { prefer: { highest: text } },
      { set: { grudge: { of: text } } },
      { say: `{${text}}` },
    ]);
    const brain = {
      pick: random.pick(["best", "weighted", "softmax", "first"]),
      intelligence: random.chance(0.1) ? text : undefined,
      params: { caution: 1 },
      memory: { phase: 1, grudge: null },
      define: { health: "self.hp / self.maxHp", shelter: random.chance(0.1) ? text : "cell.cover" },
      rules: [{ each: random.pick(["attack", "*"]), ...rule }],
    };
    return { "brain.json": JSON.stringify(brain) };
  },
  use: (files) => playBrain(parseYaml(files["brain.json"], { file: "brain.json" })),
};

const map: Target = {
  write(random) {
    const [file, text] = random.pick(Object.entries(MAPS));
    const files = { [file]: text, ...NAMED_FILES };
    const victim = random.pick([file, file, file, ...Object.keys(NAMED_FILES).filter((name) => text.includes(name))]);
    const isData = files[victim].startsWith("{") && random.chance(0.7);
    const sound = files[victim];
    return {
      ...files,
      [victim]: isData ? JSON.stringify(damageData(JSON.parse(sound), random)) : damageText(sound, random),
    };
  },
  use(files) {
    const [file] = Object.keys(files);
    const read = (name: string): string => (Object.hasOwn(files, name) ? files[name] : assert.fail("no such file"));
    const tiles = readMap(files[file], { file, read });
    for (const layer of tiles.layers) assert.equal(layer.tiles.length, tiles.width * tiles.height);
    const { grid, spawns } = gridFromMap(tiles);
    findPath(grid, spawns[0]?.cell ?? 0, grid.size - 1);
  },
};

export const TARGETS: Readonly<Record<string, Target>> = {
  expression,
  brain: damaging("brain.yaml", (source) => {
    playBrain(source);
    testSituation(source, storedSituation);
  }),
  situation: damaging("situation.yaml", (source) => {
    const { agent, data } = openSituation(storedBrain, source);
    checkExplanation(agent.explain(data, data.self));
    testSituation(storedBrain, source);
  }),
  "RPG scenario": damaging("scenario-rpg.yaml", (scenario) => playScenario(createRpgGame({ scenario }))),
  "tactics scenario": damaging("scenario-cover.yaml", (scenario) => playScenario(createCoverGame({ scenario }))),
  replay: damaging("replay.json", (source) => void verifyReplay(brawl, source)),
  "agent save": damaging("agent.json", (source) => {
    const agent = createAgent(brawl, storedBrain, { saved: (source.data ?? null) as never, explain: true });
    const battle = new Battle(brawl, [() => agent], 1);
    while (battle.steps < STEPS && !battle.outcome)
      checkExplanation(battle.step()[0].choice.explanation as Explanation);
  }),
  map,
};
