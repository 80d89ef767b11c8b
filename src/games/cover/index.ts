/** `cover`: four soldiers a side, with hit chances, cover that can be flanked or blown up, height and fire. */
import type { Mark } from "../../grid/draw/index.js";
import { fieldOfView } from "../../grid/index.js";
import { coverBrain, FULL_COVER, NO_COVER, type Shot } from "../../tactics/index.js";
import { createSkirmishGame, type SkirmishGame, type SkirmishOptions } from "../skirmish/game.js";
import type { Ruleset } from "../skirmish/ruleset.js";
import type { Skirmish, Trooper } from "../skirmish/state.js";

const BASE_CHANCE = 0.9;
/** By the level of cover. */
const COVER_PENALTIES = [0, 0.3, 0.5];
/** For each step nearer or farther than the weapon's ideal range. */
const RANGE_PENALTY = 0.03;
const HEIGHT_BONUS = 0.15;
const BLAST_RADIUS = 1;
const FIRE_DAMAGE = 2;
/** A grenade's fire lasts for the rest of its round, and this many more. */
const FIRE_ROUNDS = 1;

const SOLDIER = { maxHp: 12, movement: 4, sight: 9 };

function hitChance({ attacker, distance, cover, height }: Shot<Skirmish, Trooper>): number {
  const offRange = Math.abs(distance - attacker.idealRange);
  const chance = BASE_CHANCE - COVER_PENALTIES[cover] - RANGE_PENALTY * offRange + HEIGHT_BONUS * Math.sign(height);
  return Math.min(Math.max(chance, 0.05), 1);
}

/** A grenade flattens all cover around it but walls, and leaves a fire where it lands. */
function explode(state: Skirmish, centre: number): void {
  let { grid, cover, terrain } = state.field;
  const wrecked = fieldOfView(grid, centre, BLAST_RADIUS).filter(
    (cell) => cover.obstacleAt(cell) !== NO_COVER && !grid.isOpaque(cell),
  );
  if (wrecked.length > 0) {
    grid = grid.copy();
    cover = cover.copy();
    terrain = terrain.map((name, cell) => (wrecked.includes(cell) ? "floor" : name));
  }
  for (const cell of wrecked) {
    grid.setCost(cell, 1);
    cover.setObstacle(cell, NO_COVER);
  }
  const hazards = state.field.hazards.copy().write(centre, [[centre, FIRE_DAMAGE]]);
  const others = state.field.fires.filter(({ cell }) => cell !== centre);
  state.field = {
    grid,
    cover,
    hazards,
    terrain,
    fires: [...others, { cell: centre, until: state.round + FIRE_ROUNDS + 1 }],
  };
}

function burnOut(state: Skirmish): void {
  const { field, round } = state;
  if (field.fires.every(({ until }) => until > round)) return;
  const hazards = field.hazards.copy();
  for (const { cell, until } of field.fires) if (until <= round) hazards.withdraw(cell);
  state.field = { ...field, hazards, fires: field.fires.filter(({ until }) => until > round) };
}

function terrainMarks({ field: { grid, cover, hazards, terrain } }: Skirmish): Mark[] {
  return [...terrain.keys()].flatMap((cell): Mark[] => {
    if (hazards.map.get(cell)) return [{ cell, label: "!", color: "orange" }];
    const level = grid.isOpaque(cell) ? NO_COVER : cover.obstacleAt(cell);
    return level === NO_COVER ? [] : [{ cell, label: level === FULL_COVER ? "[X]" : "[-]", color: "grey" }];
  });
}

const COVER: Ruleset = {
  name: "cover",
  brain: coverBrain,
  rival: { kill: 5, incoming: 0.4, threat: 0.1, cover: 0.4, room: 0, step: 0.1 },
  kinds: {
    grenadier: { ...SOLDIER, range: 7, idealRange: 4, grenades: 1 },
    assault: { ...SOLDIER, movement: 5, range: 5, idealRange: 2 },
    medic: { ...SOLDIER, range: 7, idealRange: 4, medkits: 1 },
    marksman: { ...SOLDIER, maxHp: 9, range: 9, idealRange: 7 },
  },
  squad: ["grenadier", "assault", "medic", "marksman"],
  actions: {
    shoot: {
      range: (unit) => unit.range,
      idealRange: (unit) => unit.idealRange,
      chance: hitChance,
      amount: ({ flanking }) => (flanking ? 4 : 3),
    },
    grenade: { kind: "blast", range: 5, radius: BLAST_RADIUS, amount: 3, ready: (unit) => unit.grenades > 0 },
    medkit: { kind: "heal", range: 1, amount: 6, ready: (unit) => unit.medkits > 0 },
  },
  afterAction(state, unit, action, at) {
    if (action === "medkit") unit.medkits--;
    if (action !== "grenade") return;
    unit.grenades--;
    explode(state, at);
  },
  afterRound: burnOut,

  shape: "square-8",
  legend: { o: "crate", O: "barricade", "*": "fire", h: "hill" },
  terrain: {
    crate: { cost: Infinity, opaque: false, cover: "half" },
    fence: { cover: "half" },
    barricade: { cost: Infinity, opaque: false, cover: "full" },
    fire: { hazard: FIRE_DAMAGE },
    hill: { elevation: 1 },
  },
  obstaclesGiveCover: true,
  generated: {
    widths: [17, 18, 19, 20],
    height: 12,
    features: [
      { symbol: "#", share: 0.05, patch: 4 },
      { symbol: "O", share: 0.04, patch: 1 },
      { symbol: "o", share: 0.06, patch: 2 },
      { symbol: "h", share: 0.06, patch: 4 },
      { symbol: "*", share: 0.02, patch: 2 },
    ],
  },
  marks: terrainMarks,
  key: "### wall   [X] full cover   [-] half cover   , hill   ! fire",
};

export function createCoverGame(options: SkirmishOptions = {}): SkirmishGame {
  return createSkirmishGame(COVER, options);
}
