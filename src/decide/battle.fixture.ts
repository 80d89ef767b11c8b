import { parseYaml } from "../formats/yaml.js";
import { createAgent, defineGame, explainSituation } from "../index.js";

export class Fighter {
  statuses = [];
  aimingAt = undefined;

  constructor(
    public id,
    public team,
    public hp,
    public maxHp = 100,
  ) {}
}

export const ACTIONS = [
  { id: "strike", tags: ["attack"], power: 10 },
  { id: "fire", tags: ["attack", "spell"], power: 25 },
  { id: "mend", tags: ["spell"], power: 0 },
  { id: "wait", tags: [], power: 0 },
];

export const rules = {
  units: (battle) => battle.fighters,
  options: (battle) =>
    ACTIONS.flatMap((action) =>
      action.id === "wait" ? [{ action }] : battle.fighters.map((target) => ({ action, target })),
    ),
  actions: ACTIONS,
  facts: {
    unit: {
      hp: (u) => u.hp,
      maxHp: (u) => u.maxHp,
      alive: (u) => u.hp > 0,
      statuses: (u) => u.statuses,
      aimingAt: (u) => u.aimingAt,
    },
    action: { power: (action) => action.power },
    world: { round: (battle) => battle.round },
    option: { damage: ({ action, target }) => Math.min(action.power, target.hp) },
  },
};

export const game = defineGame(rules);

export function createBattle() {
  const fighters = [
    new Fighter("ogre", "monsters", 80),
    new Fighter("imp", "monsters", 20),
    new Fighter("knight", "heroes", 60),
    new Fighter("mage", "heroes", 15),
    new Fighter("bard", "heroes", 0),
  ];
  const [ogre, imp, knight, mage, bard] = fighters;
  return { battle: { round: 1, fighters }, ogre, imp, knight, mage, bard };
}

export const yaml = (text, options = {}) => parseYaml(text, { file: "brain.yaml", ...options });

/** An agent and a fresh battle, with `next()` giving the ogre's next choice as "action target". */
export function setUp(brain, options = {}, changes = {}) {
  const agent = createAgent(
    defineGame({ ...rules, ...changes }),
    typeof brain === "string" ? yaml(brain) : brain,
    options,
  );
  const scene = createBattle();
  const next = (decideOptions) => short(agent.decide(scene.battle, scene.ogre, decideOptions));
  const explain = () => agent.explain(scene.battle, scene.ogre);
  return { agent, ...scene, next, explain, several: (count) => Array.from({ length: count }, () => next()) };
}

export function short({ action, target }) {
  return [action?.id ?? action, target?.id ?? target].filter(Boolean).join(" ") || "nothing";
}

export function chances({ options }) {
  const likely = options.filter(({ probability }) => probability > 0);
  return Object.fromEntries(likely.map((row) => [short(row), Number(row.probability.toFixed(9))]));
}

/** All of the live options that does not depend on the roll. */
export const scores = ({ options }) => options.map(({ lostOn, ...row }) => row);

export const SITUATION = {
  self: "a",
  world: { zero: 0, word: "fog", none: null },
  memory: { lastAttacker: "c" },
  units: [
    { id: "a", team: "red", hp: 10, statuses: ["poison"], aimingAt: "c" },
    { id: "b", team: "red", hp: 4, statuses: [] },
    { id: "c", team: "blue", hp: 7, statuses: [], aimingAt: "a", friends: ["c", "d"] },
    { id: "d", team: "blue", hp: 2, statuses: [], friends: ["a"] },
    { id: "e", team: "red", hp: 0, alive: false },
  ],
  options: [{ action: "hit", target: "c", damage: 3, affected: ["b", "c"] }],
};

/** An expression's value for the one option of `SITUATION`. */
export function evaluate(expression) {
  const brain = { rules: [{ name: "test", do: "hit", score: { value: `1000 + (${expression})` } }] };
  return explainSituation(brain, SITUATION).options[0].score - 1000;
}
