/** How the army game is played. The sides take turns, and each moves all of its units, in the order that it likes. */
import { fieldOfView } from "../../grid/index.js";
import { type GameEvent, type Outcome, type Play, Random } from "../../index.js";
import type { Tactics, TacticsOption } from "../../tactics/index.js";
import { foggedPlay } from "../hiding.js";
import { lastSideStanding } from "../outcome.js";
import { COLLISION, canSeize, chanceOf, damageOf, isOpenTo, reaches, SPELL_RADIUS, shoveDamageOf } from "./rules.js";
import type { Scenario } from "./scenario.js";
import { type ArmyGoal, type ArmyState, cellsOf, copyArmy, fitsAt, type Soldier, standingOn } from "./state.js";

type Option = TacticsOption<Soldier>;
type AnyPlay = Play<ArmyState, Soldier, Option>;
export type ArmyPlay = AnyPlay & Required<Pick<AnyPlay, "start" | "copy">>;

function toMove({ units, teams, side }: ArmyState): Soldier[] {
  const waiting = units.filter(({ team, hp, turn }) => team === teams[side] && hp > 0 && turn !== "done");
  const rider = waiting.find(({ turn }) => turn === "riding");
  return rider ? [rider] : waiting;
}

/** Below 0, it heals. A side whose leader falls leaves the field. */
function hurt(state: ArmyState, unit: Soldier, damage: number): void {
  if (unit.hp <= 0) return;
  unit.hp = Math.min(Math.max(unit.hp - damage, 0), unit.kind.hp);
  if (unit.hp === 0 && unit.kind.leader) for (const other of state.units) if (other.team === unit.team) other.hp = 0;
}

function burn(state: ArmyState, unit: Soldier): void {
  hurt(state, unit, Math.max(...cellsOf(state, unit).map((cell) => state.field.hazards.get(cell) ?? 0)));
}

/** Blows alternate, the attacker's first, until one falls or both have used their strikes. */
function fight(state: ArmyState, attacker: Soldier, target: Soldier, counters: boolean, dice: Random): void {
  const { grid } = state.field;
  const gaps = cellsOf(state, attacker).flatMap((from) => cellsOf(state, target).map((at) => grid.distance(from, at)));
  const answers = counters && reaches(target.kind, Math.min(...gaps)) ? target.kind.strikes : 0;
  const strike = (by: Soldier, on: Soldier): void => {
    if (by.hp <= 0 || on.hp <= 0) return;
    const blow = { state, attacker: by, target: on, at: on.cell };
    const chance = chanceOf(blow);
    if (chance === 1 || dice.chance(chance)) hurt(state, on, damageOf(blow));
  };
  for (let blow = 0; blow < Math.max(attacker.kind.strikes, answers); blow++) {
    if (blow < attacker.kind.strikes) strike(attacker, target);
    if (blow < answers) strike(target, attacker);
  }
}

function isHeldBy(state: ArmyState, goal: ArmyGoal, team: string): boolean {
  const holders = goal.kind === "hold" && isOpenTo(goal, team) ? standingOn(state, goal.cells) : [];
  return holders.length > 0 && holders.every((unit) => unit.team === team);
}

function startNextTurn(state: ArmyState): void {
  state.side = (state.side + 1) % state.teams.length;
  if (state.side === 0) state.round++;
  const team = state.teams[state.side];
  for (const unit of state.units) {
    if (unit.team !== team) continue;
    unit.turn = "fresh";
    hurt(state, unit, -(state.field.healing.get(unit.cell) ?? 0));
  }
  const held = state.goals.filter((goal) => isHeldBy(state, goal, team));
  if (held.length > 0) state.held[state.side]++;
  if (held.some(({ rounds }) => state.held[state.side] >= rounds)) state.victor = team;
}

export function createPlay({ rules, setUp }: Scenario, tactics: Tactics<ArmyState, Soldier>): ArmyPlay {
  const fits = (state: ArmyState, unit: Soldier, cell: number): boolean =>
    fitsAt(state.field.grid, state.units, unit, cell);
  const outcome = ({ victor, units, round }: ArmyState): Outcome | undefined =>
    victor === undefined ? lastSideStanding(units, round > rules.rounds) : { winner: victor };

  /** Where a walk ends under fog: short of `cell`, if a foe that the unit had not seen is in the way. */
  function walkBlind(state: ArmyState, unit: Soldier, cell: number): number {
    const foes = state.units.filter(({ team }) => team !== unit.team);
    let end = unit.cell;
    for (const step of tactics.path(state, unit, cell) ?? []) {
      if (!fitsAt(state.field.grid, foes, unit, step)) break;
      if (fits(state, unit, step)) end = step;
    }
    return end;
  }

  function shove(state: ArmyState, unit: Soldier, target: Soldier, option: Option): void {
    const effects = tactics.forecast(state, unit, option)?.effects ?? [];
    const to = effects.find((effect) => effect.unit === target)?.pushedTo ?? target.cell;
    hurt(state, target, shoveDamageOf({ state, attacker: unit, target, at: target.cell }));
    if (target.hp === 0) return;
    // A foe that the forecast did not see may be in the way.
    if (to !== target.cell && fits(state, target, to)) {
      target.cell = to;
      burn(state, target);
    } else for (const struck of effects) hurt(state, struck.unit, COLLISION);
  }

  /** Returns those who were attacked. */
  function act(state: ArmyState, unit: Soldier, option: Option, dice: Random): Soldier[] {
    // The option may have been chosen in a view or a copy, which has soldiers of its own.
    const target = state.units.find(({ id }) => id === option.target?.id);
    if (!target) return [];
    switch (option.action) {
      case "strike":
        fight(state, unit, target, rules.counters, dice);
        if (unit.kind.mounted) unit.turn = "riding";
        return [target];
      case "shove":
        shove(state, unit, target, { ...option, target });
        return [target];
      case "spell": {
        const caught = standingOn(state, fieldOfView(state.field.grid, option.aim ?? target.cell, SPELL_RADIUS));
        for (const victim of caught) hurt(state, victim, unit.kind.spell);
        unit.uses--;
        return caught;
      }
      default:
        hurt(state, target, -unit.kind.healing);
        unit.uses--;
        return [];
    }
  }

  function apply(
    state: ArmyState,
    [option]: readonly (Option | undefined)[],
    dice: Random,
    report: (event: GameEvent<Soldier>) => void,
    [unit]: readonly Soldier[] = toMove(state),
  ): void {
    if (option) unit.cell = rules.fog ? walkBlind(state, unit, option.cell) : option.cell;
    unit.turn = "done";
    const attacked = option && unit.cell === option.cell ? act(state, unit, option, dice) : [];
    for (const target of attacked) report({ type: "attack", attacker: unit, target, action: option?.action });
    if (unit.turn === "done") burn(state, unit);
    const isSeized = (goal: ArmyGoal): boolean =>
      goal.kind === "seize" && isOpenTo(goal, unit.team) && goal.cells.includes(unit.cell);
    if (unit.hp > 0 && state.goals.some(isSeized) && canSeize(unit, state)) state.victor = unit.team;
    while (toMove(state).length === 0 && !outcome(state)) startNextTurn(state);
    if (rules.fog) state.sightings = tactics.look(state);
  }

  return {
    anyOrder: true,
    start(seed) {
      const setup = setUp(new Random(seed));
      const teams = [...new Set(setup.units.map(({ team }) => team))];
      const held = teams.map(() => 0);
      const state = copyArmy({ ...setup, teams, side: 0, round: 1, held, victor: undefined, sightings: [] });
      state.sightings = tactics.look(state);
      return state;
    },
    toMove,
    apply,
    outcome,
    ...(rules.fog
      ? foggedPlay(tactics, { copy: copyArmy, movement: ({ kind }) => kind.movement, fits })
      : { copy: copyArmy }),
    // The rounds are the limit.
    mostSteps: Infinity,
  };
}
