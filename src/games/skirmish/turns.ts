/** The rules that both tactics games share. The sides take turns, and each unit moves and then acts, one by one. */
import { fieldOfView } from "../../grid/index.js";
import { type GameEvent, type Play, Random } from "../../index.js";
import type { Tactics } from "../../tactics/index.js";
import { foggedPlay } from "../hiding.js";
import { lastSideStanding } from "../outcome.js";
import { deployerFor } from "./deploy.js";
import { generateBattle } from "./generate.js";
import type { Ruleset } from "./ruleset.js";
import type { Scenario } from "./scenario.js";
import { copySkirmish, hurt, type Skirmish, type SkirmishOption, type Trooper } from "./state.js";

type AnyPlay = Play<Skirmish, Trooper, SkirmishOption>;
export type SkirmishPlay = AnyPlay & Required<Pick<AnyPlay, "copy">> & { start(seed: number): Skirmish };

function starterFor(
  ruleset: Ruleset,
  { site, units }: Scenario,
): (random: Random) => Pick<Skirmish, "field" | "units"> {
  if (site) {
    const deploy = units ? () => units : deployerFor(ruleset, site);
    return (random) => ({ field: site.field, units: deploy(random) });
  }
  return (random) => generateBattle(ruleset, random);
}

function passTurn(ruleset: Ruleset, state: Skirmish): void {
  const { units } = state;
  for (let tries = 0; tries < units.length; tries++) {
    if (++state.next === units.length) {
      state.next = 0;
      state.round++;
      ruleset.afterRound?.(state);
    }
    if (units[state.next].hp > 0) return;
  }
}

function fits({ field, units }: Skirmish, _: Trooper, cell: number): boolean {
  return field.grid.costAt(cell) < Infinity && units.every((unit) => unit.hp <= 0 || unit.cell !== cell);
}

/** Where a walk to `cell` ends: short of it, if a foe that the unit had not seen is in the way. */
function walkBlind(tactics: Tactics<Skirmish, Trooper>, state: Skirmish, walker: Trooper, cell: number): number {
  let end = walker.cell;
  for (const step of tactics.path(state, walker, cell) ?? []) {
    const other = state.units.find((unit) => unit.cell === step && unit.hp > 0);
    if (!other) end = step;
    else if (other.team !== walker.team) break;
  }
  return end;
}

export function createPlay(ruleset: Ruleset, scenario: Scenario, tactics: Tactics<Skirmish, Trooper>): SkirmishPlay {
  const { fog, rounds } = scenario;
  const setUp = starterFor(ruleset, scenario);

  function act(
    state: Skirmish,
    unit: Trooper,
    { action, target: chosen, cell }: SkirmishOption,
    dice: Random,
    report: (event: GameEvent<Trooper>) => void,
  ): void {
    // The option may have been chosen in a view or a copy, which has troopers of its own.
    const target = chosen && state.units.find(({ id }) => id === chosen.id);
    const shot = tactics.odds(state, unit, { action, target, cell });
    if (!target || !shot) return;
    const { kind = "attack", radius = 1 } = ruleset.actions[action];
    if (kind === "heal") target.hp = Math.min(target.hp + shot.amount, target.maxHp);
    else {
      const blast = kind === "blast" ? fieldOfView(state.field.grid, target.cell, radius) : undefined;
      const isHit = shot.chance === 1 || dice.chance(shot.chance);
      for (const victim of blast
        ? state.units.filter((other) => other.hp > 0 && blast.includes(other.cell))
        : [target]) {
        if (isHit) hurt(victim, shot.amount);
        report({ type: "attack", attacker: unit, target: victim, action });
      }
    }
    ruleset.afterAction?.(state, unit, action, target.cell);
  }

  return {
    start(seed) {
      const state = copySkirmish({ ...setUp(new Random(seed)), next: 0, round: 1, sightings: [] });
      state.sightings = tactics.look(state);
      return state;
    },
    toMove: (state) => [state.units[state.next]],
    apply(state, choices, dice, report) {
      const unit = state.units[state.next];
      const option = choices[0];
      if (option) {
        unit.cell = fog ? walkBlind(tactics, state, unit, option.cell) : option.cell;
        if (unit.cell === option.cell) act(state, unit, option, dice, report);
      }
      hurt(unit, state.field.hazards.map.get(unit.cell) ?? 0);
      passTurn(ruleset, state);
      if (fog) state.sightings = tactics.look(state);
    },
    outcome: ({ units, round }) => lastSideStanding(units, round > rounds),
    ...(fog
      ? foggedPlay(tactics, { copy: copySkirmish, movement: (unit) => unit.movement, fits })
      : { copy: copySkirmish }),
    // The rounds are the limit.
    mostSteps: Infinity,
  };
}
