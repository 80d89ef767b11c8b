/** Makes a game that brains can play out of the user's own units and board. */
import type { BrainData } from "../brain/brain.js";
import { refuseUnknownKeys } from "../brain/nearest.js";
import { Binding } from "../decide/binding.js";
import { type AnyGame, defineGame, GAME_KEYS, type Game, type ListedGame } from "../decide/game.js";
import { listByAction, listOptions } from "../decide/listing.js";
import { Blows } from "../forecast/index.js";
import armyData from "../generated/brains/army.js";
import coverData from "../generated/brains/cover.js";
import hexData from "../generated/brains/hex.js";
import { checkTypes, demand, readActions, readBlows } from "./actions.js";
import { resultOf } from "./effects.js";
import { ESTIMATES, tacticsFacts } from "./facts.js";
import { look, seesCell } from "./fog.js";
import { cellsFilled, gapBetween } from "./ground.js";
import { Kit } from "./kit.js";
import { listUses, type OptionSink } from "./options.js";
import { type BoardPicture, landmarksOf, pictureOf } from "./picture.js";
import { placeOf } from "./piece.js";
import {
  ACTION_KINDS,
  type Effect,
  type Forecast,
  MOVE,
  type Odds,
  type Sighting,
  type TacticsOption,
  type TacticsRules,
  valueFor,
} from "./rules.js";
import { ImaginedShot } from "./shot.js";

/** Sides that take turns with all their units: it weighs what each move wins against what it costs. */
export const armyBrain = armyData as BrainData;
/** Cover tactics: cover, flanking, height, hazards, blasts and healing, scored by product. */
export const coverBrain = coverData as BrainData;
/** Hex mech tactics: shelter, exposure and opportunity, scored by weighted mean. */
export const hexBrain = hexData as BrainData;

export interface Tactics<State, Unit> extends ListedGame<State, Unit, TacticsOption<Unit>> {
  units(state: State): readonly Unit[];
  /** The least harmful way for a unit to walk to `cell`, both ends included; null if it is out of reach. */
  path(state: State, unit: Unit, cell: number): number[] | null;
  /** All that an option may do, as the brain saw it; none for a plain move. */
  forecast(state: State, unit: Unit, option: TacticsOption<Unit>): Forecast<State, Unit> | undefined;
  /** Only an option's shot at its target, which is much quicker to find. */
  odds(state: State, unit: Unit, option: TacticsOption<Unit>): Odds<State, Unit> | undefined;
  /** The cells that a unit fills, where it stands or at `cell`. */
  cellsOf(state: State, unit: Unit, cell?: number): number[];
  /** Whether a side sees a cell now. Without fog, it sees them all. */
  sees(state: State, team: unknown, cell: number): boolean;
  /** The board and the units on it, for the commands and the editor to draw. Waypoints have none. */
  picture(state: State): BoardPicture | undefined;
  /** For drawing: the cells of these sides' goals, and those that heal. */
  landmarks(state: State, teams: readonly unknown[]): { goals: number[]; healing: number[] };
  /** The unit's actions that give no option now, each with the reason. */
  withheld(state: State, unit: Unit): { readonly action: string; readonly reason: string }[];
  /** Under fog, call this at the start and after every move, and keep the result where `fog.sightings` finds it. */
  look(state: State): Sighting[];
}

type OwnKey = Exclude<keyof TacticsRules<unknown, unknown>, Exclude<keyof Game, "actions" | "units">>;

const CALLBACK = ["function"];
const NUMBER = ["number", "function"];
const FLAG = ["boolean", "function"];

/** The types that each of the kit's own keys may have. The other keys are those of any game. */
const OWN_KEYS = {
  grid: CALLBACK,
  canSee: CALLBACK,
  units: CALLBACK,
  cell: CALLBACK,
  hp: CALLBACK,
  maxHp: NUMBER,
  team: CALLBACK,
  id: CALLBACK,
  actions: ["object"],
  counter: CALLBACK,
  worth: NUMBER,
  isVital: FLAG,
  goals: CALLBACK,
  movement: NUMBER,
  fullMovement: NUMBER,
  canAct: FLAG,
  movementType: CALLBACK,
  zoneOfControl: FLAG,
  ignoresZones: FLAG,
  passesFriends: FLAG,
  size: NUMBER,
  obstacles: CALLBACK,
  canStop: CALLBACK,
  cover: CALLBACK,
  hazards: CALLBACK,
  traps: CALLBACK,
  overwatch: CALLBACK,
  healing: CALLBACK,
  orders: CALLBACK,
  fog: ["object"],
} satisfies Record<OwnKey, string[]>;

function checkRules<State, Unit>(rules: TacticsRules<State, Unit>): void {
  const owner = "A tactics game";
  refuseUnknownKeys("a tactics game", rules ?? {}, [...Object.keys(OWN_KEYS), ...GAME_KEYS]);
  demand(owner, rules, ["grid", "units", "cell", "hp"], CALLBACK);
  demand(owner, rules, ["maxHp", "movement"], NUMBER);
  demand(owner, rules, ["actions"], ["object"]);
  checkTypes(owner, rules, OWN_KEYS);
  if (!rules.fog) return;
  refuseUnknownKeys("a tactics game's fog", rules.fog, ["sight", "sightings"]);
  demand("Fog", rules.fog, ["sight"], NUMBER);
  demand("Fog", rules.fog, ["sightings"], CALLBACK);
}

function optionsOf<State, Unit>(kit: Kit<State, Unit>): Tactics<State, Unit>["options"] {
  const actionsOf = (state: State, self: Unit): string[] => {
    const { me } = kit.begin(state, self).field;
    const ids = [MOVE];
    if (me.canAct) for (const { action } of me.abilities) ids.push(action.id);
    return ids;
  };
  const addOptions = (state: State, self: Unit, id: string, sink: OptionSink<Unit>): void => {
    const { field, stops } = kit.survey(state, self);
    if (id === MOVE) for (const { cell } of stops) sink.add(MOVE, undefined, cell);
    else for (const ability of field.me.abilities) if (ability.action.id === id) listUses(field, ability, stops, sink);
  };
  return listByAction({ actionsOf, addOptions });
}

const blows = new Blows();

function oddsOf<State, Unit>(
  kit: Kit<State, Unit>,
  state: State,
  unit: Unit,
  { action: id, target, cell: from, aim }: TacticsOption<Unit>,
): Odds<State, Unit> | undefined {
  const { rules } = kit;
  const action = kit.actions.find((each) => each.id === id);
  if (!action || target === undefined) return undefined;
  const terrain = kit.terrainOf(state);
  const { size = 1 } = rules;
  const at = target === unit ? from : rules.cell(target, state);
  const distance = gapBetween(terrain.grid, from, valueFor(size, unit, state), at, valueFor(size, target, state));
  const cover = rules.cover ? rules.cover(state) : terrain.defaultCover();
  const shot = new ImaginedShot(state, unit, target)
    .between(id, unit, target)
    .across(terrain.grid, cover, from, at, distance);
  shot.aim = aim ?? at;
  const { chance, amount, strikes } = readBlows(action, shot, blows);
  return shot.withOdds(chance, action.kind === "heal" ? 0 - amount : amount, strikes);
}

function forecastOf<State, Unit>(
  kit: Kit<State, Unit>,
  state: State,
  unit: Unit,
  option: TacticsOption<Unit>,
): Forecast<State, Unit> | undefined {
  const survey = kit.aside(state, unit, false);
  const { field } = survey;
  const action = field.actionOf(option.action);
  if (!action || option.target === undefined) return undefined;
  const target = field.pieceLike(option.target) ?? field.admit(option.target);
  const odds = oddsOf(kit, state, unit, { ...option, target: target.unit }) as Odds<State, Unit>;
  const effects: Effect<Unit>[] = [];
  const deed = { action, user: field.me, from: placeOf(field.grid, option.cell), target, aim: odds.aim };
  const { killChance, deathChance, gain, loss } = resultOf(field, survey.appraisal, deed, 1, effects);
  field.imagine(action, field.me, odds.from, target, odds.at);
  const answer = field.counterTo(action);
  const { chance, amount, strikes } = answer?.blows ?? blows;
  const counter = answer && { action: answer.shot.action, chance, amount, strikes };
  return { ...odds, counter, killChance, deathChance, gain, loss, effects };
}

/** The game lists every move × action × target itself, and has the facts that the stock brains read. */
export function defineTactics<State, Unit>(rules: TacticsRules<State, Unit>): Tactics<State, Unit> {
  checkRules(rules);
  const kit = new Kit(rules, readActions(rules.actions));
  const units = (state: State): readonly Unit[] => {
    // A search values a position from its units alone, with no options listed, and after changing it in place.
    kit.forget();
    return rules.units(state);
  };
  const game = defineGame<State, Unit, TacticsOption<Unit>>({
    brain: armyBrain,
    ...Object.fromEntries(Object.entries(rules).filter(([key]) => !Object.hasOwn(OWN_KEYS, key))),
    units,
    facts: { ...rules.facts, ...tacticsFacts(kit) },
    actions: [MOVE, ...kit.actions.map(({ id }) => id)],
    tags: [...ACTION_KINDS, ...(rules.tags ?? [])],
    brains: { army: armyBrain, cover: coverBrain, hex: hexBrain, ...rules.brains },
    options: optionsOf(kit),
    estimates: ESTIMATES,
  });
  return {
    ...game,
    units,
    path(state, unit, to) {
      const survey = kit.aside(state, unit, true);
      return survey.stops.some(({ cell }) => cell === to) ? survey.routes.pathTo(to) : null;
    },
    forecast: (state, unit, option) => forecastOf(kit, state, unit, option),
    odds: (state, unit, option) => oddsOf(kit, state, unit, option),
    cellsOf: (state, unit, cell = rules.cell(unit, state)) =>
      cellsFilled(rules.grid(state), cell, valueFor(rules.size ?? 1, unit, state)),
    sees: (state, side, at) => seesCell(rules, state, side, at),
    picture: (state) => pictureOf(rules, new Binding(game as AnyGame), state),
    landmarks: (state, teams) => landmarksOf(rules, state, teams),
    withheld(state, unit) {
      const offered = new Set(listOptions(game, state, unit).map(({ action }) => action));
      const { canAct, abilities } = kit.aside(state, unit, true).field.me;
      const reasonFor = (id: string): string => {
        if (!abilities.some(({ action }) => action.id === id)) return "this unit does not have it ready";
        return canAct ? "no target is in range and in sight from any cell that it can reach" : "it has acted already";
      };
      return kit.actions.filter(({ id }) => !offered.has(id)).map(({ id }) => ({ action: id, reason: reasonFor(id) }));
    },
    look: (state) => look(rules, kit.terrainOf(state), state),
  };
}
