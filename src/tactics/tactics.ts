/** Makes a game that brains can play out of the user's own units and board. */
import type { BrainData } from "../brain/brain.js";
import { unknownName } from "../brain/nearest.js";
import { defineGame, type ListedGame } from "../decide/game.js";
import coverData from "../generated/brains/cover.js";
import hexData from "../generated/brains/hex.js";
import { tacticsFacts } from "./facts.js";
import { look, seesCell } from "./fog.js";
import { Kit } from "./kit.js";
import { type Ability, Aim, type Forecast } from "./pieces.js";
import { ACTION_KINDS, MOVE, type Sighting, type TacticsOption, type TacticsRules } from "./rules.js";

/** Cover tactics: cover, flanking, height, hazards, blasts and healing, scored by product. */
export const coverBrain = coverData as BrainData;
/** Hex mech tactics: shelter, exposure and opportunity, scored by weighted mean. */
export const hexBrain = hexData as BrainData;

export interface Tactics<State, Unit> extends ListedGame<State, Unit, TacticsOption<Unit>> {
  units(state: State): readonly Unit[];
  /** The cells that a unit walks to reach `cell`, both ends included; null if it is out of reach. */
  path(state: State, unit: Unit, cell: number): number[] | null;
  /** The odds of an option, as the brain saw them; none for a plain move. */
  forecast(state: State, unit: Unit, option: TacticsOption<Unit>): Forecast<State, Unit> | undefined;
  /** Whether a side sees a cell now. Without fog, it sees them all. */
  sees(state: State, team: unknown, cell: number): boolean;
  /** Under fog, call this at the start and after every move, and keep the result where `fog.sightings` finds it. */
  look(state: State): Sighting[];
}

function demand(owner: string, settings: object, names: readonly string[], types: readonly string[]): void {
  for (const name of names) {
    if (!types.includes(typeof (settings as Record<string, unknown> | undefined)?.[name]))
      throw new TypeError(`${owner} needs "${name}": a ${types.join(" or a ")}.`);
  }
}

function abilitiesOf<State, Unit>({ actions }: TacticsRules<State, Unit>): Ability<State, Unit>[] {
  if (Array.isArray(actions)) throw new TypeError('Give "actions" by id, as in { rifle: { range: 8, amount: 3 } }.');
  return Object.entries(actions).map(([id, action]) => {
    if (id === MOVE) throw new TypeError(`"${MOVE}" is the kit's own action. Give yours another name.`);
    demand(`The action "${id}"`, action, ["range", "amount"], ["number", "function"]);
    const { kind = "attack", range, minRange = 0, idealRange = range } = action;
    const { amount, chance = 1, radius = 1, ready = true, tags = [] } = action;
    if (!ACTION_KINDS.includes(kind))
      throw new TypeError(`In the action "${id}": ${unknownName("kind", kind, ACTION_KINDS)}`);
    if (id !== kind && ACTION_KINDS.some((name) => name === id))
      throw new TypeError(`The action "${id}" needs kind: "${id}", or another name.`);
    return { id, kind, range, minRange, idealRange, amount, chance, radius, ready, tags: [kind, ...tags] };
  });
}

/** The game lists every move × action × target itself, and has the facts that the stock brains read. */
export function defineTactics<State, Unit>(rules: TacticsRules<State, Unit>): Tactics<State, Unit> {
  demand("A tactics game", rules, ["grid", "units", "cell", "hp"], ["function"]);
  demand("A tactics game", rules, ["maxHp", "movement"], ["number", "function"]);
  demand("A tactics game", rules, ["actions"], ["object"]);
  if (rules.fog) {
    demand("Fog", rules.fog, ["sight"], ["number", "function"]);
    demand("Fog", rules.fog, ["sightings"], ["function"]);
  }
  const abilities = abilitiesOf(rules);
  const kit = new Kit(rules, abilities);
  const { grid, canSee, cell, hp, maxHp, movement, movementType, team, cover, hazards, orders, fog, ...common } = rules;
  const units = (state: State): readonly Unit[] => {
    // A search values a position from its units alone, with no options listed, and after changing it in place.
    kit.forget();
    return rules.units(state);
  };
  const game = defineGame<State, Unit, TacticsOption<Unit>>({
    ...common,
    units,
    facts: { ...rules.facts, ...tacticsFacts(kit) },
    actions: [MOVE, ...abilities.map(({ id }) => id)],
    tags: [...ACTION_KINDS, ...(rules.tags ?? [])],
    brains: { cover: coverBrain, hex: hexBrain, ...rules.brains },
    options(state, self, buffer) {
      kit.begin(state, self).list(buffer);
      return buffer;
    },
  });
  return {
    ...game,
    units,
    path(state, unit, to) {
      kit.begin(state, unit);
      return kit.reach.path(to);
    },
    forecast(state, unit, { action, target, cell: from }) {
      const ability = abilities.find(({ id }) => id === action);
      if (!ability || target === undefined) return undefined;
      const board = grid(state);
      const at = target === unit ? from : cell(target, state);
      return new Aim(state, ability, unit, from, target, at, board.distance(from, at)).workOut(
        board,
        kit.coverOf(state),
      );
    },
    sees: (state, side, at) => seesCell(rules, state, side, at),
    look: (state) => look(rules, kit.atlasFor(state), state),
  };
}
