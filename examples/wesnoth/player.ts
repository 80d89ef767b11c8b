/** Plays our side of a game: reports go into a battlefield, and an agent's decisions go back as orders. */
import { type Agent, takeTurns } from "turnwise";
import type { Effect, TacticsOption } from "turnwise/tactics";
import { Battlefield, type Unit } from "./battlefield.js";
import { WEAPONS } from "./combat.js";
import type { Order, Question, Simulation } from "./report.js";
import { game } from "./rules.js";
import type { Link } from "./wesnoth.js";

/** Counts that run on from game to game. */
export class Measures {
  turns = 0;
  /** The processor time from each report to its answer. */
  milliseconds = 0;
  attacks = 0;
  /** The attacks for which every chance in our forecast was within `TOLERANCE` of Wesnoth's own. */
  matched = 0;
}

export const TOLERANCE = 0.001;

type WesnothAgent = Agent<Battlefield, Unit, TacticsOption<Unit>>;

function agrees(unit: Unit, effects: readonly Effect<Unit>[], chances: readonly number[]): boolean {
  const gaps = [...chances];
  const outcomes = effects.find((effect) => effect.unit === unit)?.outcomes ?? [{ hp: unit.hp, chance: 1 }];
  for (const { hp, chance } of outcomes) gaps[hp] = (gaps[hp] ?? 0) - chance;
  return gaps.every((gap) => Math.abs(gap) <= TOLERANCE);
}

export async function playSide(link: Link, agent: WesnothAgent, measures: Measures): Promise<void> {
  const field = new Battlefield();
  let question: Question | undefined;
  let clock = process.cpuUsage();

  /** Reads on to the next question. */
  async function listen(onSimulation?: (simulation: Simulation) => void): Promise<void> {
    for (let message = await link.read(); message; message = await link.read()) {
      if ("simulation" in message) onSimulation?.(message.simulation);
      else if ("board" in message) {
        measures.turns++;
        field.beginTurn(message.board);
      } else {
        clock = process.cpuUsage();
        question = message;
        return field.update(message.position);
      }
    }
    // The game is over, so units that are still waiting are passed over.
    question = undefined;
    field.units = [];
  }

  function answer(order?: Order): void {
    const { user, system } = process.cpuUsage(clock);
    measures.milliseconds += (user + system) / 1000;
    if (question) link.answer(question.question, order);
  }

  async function carryOut({ unit, option }: { unit: Unit; option: TacticsOption<Unit> }): Promise<void> {
    const { cell, target, action } = option;
    answer(target ? [unit.cell, cell, target.cell, WEAPONS.indexOf(action) + 1] : [unit.cell, cell]);
    const effects = game.forecast(field, unit, option)?.effects ?? [];
    await listen(({ attacker, defender }) => {
      measures.attacks++;
      if (target && agrees(unit, effects, attacker) && agrees(target, effects, defender)) measures.matched++;
    });
  }

  // A leader on a keep stays until the recruiter has filled the cells that the others leave.
  const isRecruiting = (unit: Unit): boolean =>
    unit.profile.isLeader && !question?.hasRecruited && field.terrainAt(unit.cell).isKeep && field.canRecruit();
  const isReady = (unit: Unit): boolean =>
    field.isOurs(unit) && (unit.moves > 0 || unit.canAttack) && !isRecruiting(unit);

  for (await listen(); question; await listen()) {
    await takeTurns(agent, field, field.units.filter(isReady), carryOut, { anyOrder: true });
    answer();
  }
}
