/** Every name that brain.yaml can read. HP and damage are shares of a Pokémon's full HP, from 0 to 1. */
import type { Action, Choice } from "./choices.js";
import { dex, type Move } from "./dex.js";
import type { Fighter } from "./fighter.js";
import { forecastOf, type Matchup, type Preview } from "./forecast.js";
import * as rules from "./mechanics.js";
import type { Scene } from "./seat.js";

type Reader<Value> = (choice: Choice, scene: Scene) => Value;

/** One of ours against the foe on the field; 0 for a foe. */
function facing(key: keyof Matchup): (unit: Fighter, scene: Scene) => number {
  return (unit, scene) => (unit.team === scene.self.team ? forecastOf(scene).matchup(unit)[key] : 0);
}

function nextTurn(key: keyof Matchup): Reader<number> {
  return (choice, scene) => forecastOf(scene).next(choice)[key];
}

function previewed<Value>(read: (preview: Preview, scene: Scene) => Value): Reader<Value> {
  return (choice, scene) => read(forecastOf(scene).preview(choice), scene);
}

/** A fact of the move being used; `otherwise` for a switch. */
function ofMove<Value>(
  otherwise: Value,
  read: (user: Fighter, move: Move, scene: Scene, preview: Preview) => Value,
): Reader<Value> {
  return (choice, scene) => {
    const { move } = choice.action;
    if (!move) return otherwise;
    const preview = forecastOf(scene).preview(choice);
    return read(preview.fighter, move, scene, preview);
  };
}

/** The mean stage of the stats that its attacks use. */
function attackStages({ stages, moves }: Fighter): number {
  const used = moves.map((id) => dex.moves.get(id)).filter(({ category }) => category !== "Status");
  const stageOf = (move: Move): number =>
    stages[move.overrideOffensiveStat ?? (move.category === "Physical" ? "atk" : "spa")] ?? 0;
  return used.reduce((sum, move) => sum + stageOf(move), 0) / Math.max(1, used.length);
}

export const unitFacts = {
  hp: (unit: Fighter) => unit.hp,
  status: (unit: Fighter) => unit.status,
  statusTurns: (unit: Fighter) => unit.statusTurns,
  ability: (unit: Fighter) => unit.ability ?? "",
  lastMove: (unit: Fighter) => unit.lastMove,
  damage: facing("damage"),
  quickDamage: facing("quickDamage"),
  threat: facing("threat"),
  speed: facing("speed"),
};

export const actionFacts = {
  pivots: (action: Action) => Boolean(action.move?.selfSwitch) && action.id !== "revivalblessing",
  opener: (action: Action) => action.move !== undefined && rules.isOpener(action.move),
  protects: (action: Action) => Boolean(action.move?.stallingMove),
  flinchChance: (action: Action) =>
    (action.move?.secondaries?.find((effect) => effect.volatileStatus === "flinch")?.chance ?? 0) / 100,
};

export const worldFacts = {
  turn: (scene: Scene) => scene.turn,
  trickRoom: (scene: Scene) => scene.trickRoom,
  switchesInARow: (scene: Scene) => scene.switchesInARow,
  foesLeft: (scene: Scene) => scene.foesLeft,
  foeName: (scene: Scene) => scene.foe?.name ?? "",
  foeHp: (scene: Scene) => scene.foe?.hp ?? 0,
  foeStatus: (scene: Scene) => scene.foe?.status ?? "",
  foeStatusTurns: (scene: Scene) => scene.foe?.statusTurns ?? 0,
  foeSpeed: (scene: Scene) => forecastOf(scene).matchup(scene.self).foeSpeed,
  foeJustSetUp: (scene: Scene) => rules.setsUp(dex.moves.get(scene.foe?.lastMove ?? "")),
  ourHazards: (scene: Scene) => rules.hazardLayers(scene.conditions[scene.self.team]),
};

export const optionFacts = {
  fighter: (choice: Choice) => choice.fighter,
  tera: (choice: Choice) => choice.tera !== undefined,
  hp: previewed(({ fighter }) => fighter.hp),
  failedBefore: (choice: Choice, scene: Scene) => scene.failed.includes(choice.action.id),

  minDamage: previewed(({ range }) => range.min),
  maxDamage: previewed(({ range }) => range.max),
  accuracy: ofMove(1, rules.hitChance),
  priority: ofMove(0, rules.priorityOf),
  twoTurns: ofMove(false, rules.takesTwoTurns),
  recoil: ofMove(0, (user, move, _, { dealt }) => rules.recoil(user, move, dealt)),
  healing: ofMove(0, (user, move, _, { dealt }) => rules.healing(user, move, dealt)),
  inflicts: previewed(({ foeAfter }, { foe }) => (foeAfter && foeAfter.status !== foe?.status ? foeAfter.status : "")),
  addsHazard: ofMove(false, (_, move, scene, { connects }) => connects && rules.addsHazard(move, scene)),
  clearsHazards: ofMove(false, (_, move, _scene, { connects }) => connects && rules.clearsHazards(move)),
  addsScreen: ofMove(false, rules.addsScreen),

  incoming: previewed(({ fighter }, scene) => forecastOf(scene).incoming(fighter)),
  incomingAfter: previewed(({ after, foeAfter }, scene) => forecastOf(scene).incoming(after, foeAfter)),

  nextDamage: nextTurn("damage"),
  nextQuickDamage: nextTurn("quickDamage"),
  nextThreat: nextTurn("threat"),
  nextQuickThreat: nextTurn("quickThreat"),
  nextSpeed: nextTurn("speed"),
  nextFoeSpeed: nextTurn("foeSpeed"),
  nextStatus: previewed(({ after }) => after.status),
  upkeep: previewed(({ after }, scene) => rules.upkeep(after, scene)),
  foeUpkeep: previewed(({ foeAfter }, scene) => (foeAfter ? rules.upkeep(foeAfter, scene) : 0)),
  attackStages: previewed(({ after }) => attackStages(after)),
  defenceStages: previewed(({ after }) => (after.stages.def ?? 0) + (after.stages.spd ?? 0)),
  speedStages: previewed(({ after }) => after.stages.spe ?? 0),
};
