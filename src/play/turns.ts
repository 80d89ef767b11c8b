/** Turns that take time: each action's animation is awaited, and the game may refuse a choice. */
import { refuseUnknownKeys } from "../brain/nearest.js";
import type { Agent } from "../decide/agent.js";
import type { Chosen, Decision } from "../decide/decision.js";
import type { GameOption } from "../decide/game.js";
import { BRAIN_ALONE, TurnOrder } from "./order.js";

/** Carries a decision out. It returns, or resolves to, `false` to refuse it. */
export type Act<Unit, Option extends GameOption> = (decision: Chosen<Unit, Option>) => unknown;

async function carryOut<State, Unit, Option extends GameOption<Unit>>(
  agent: Agent<State, Unit, Option>,
  state: State,
  first: Decision<Unit, Option>,
  act: Act<Unit, Option>,
): Promise<Decision<Unit, Option>> {
  const others = agent.attempts(state, first.unit, { without: [first] });
  let decision = first;
  while (decision.option && (await act(decision as Chosen<Unit, Option>)) === false) decision = others.next().value;
  agent.commit(decision);
  return decision;
}

/** Decides until `act` accepts a choice or none is left, and commits the result. */
export async function takeTurn<State, Unit, Option extends GameOption<Unit>>(
  agent: Agent<State, Unit, Option>,
  state: State,
  unit: Unit,
  act: Act<Unit, Option>,
): Promise<Decision<Unit, Option>> {
  return carryOut(agent, state, agent.consider(state, unit), act);
}

/**
 * One unit at a time, each seeing what the last one did. A unit that has fallen or left by then is passed over.
 * Where each action makes a new state, `state` is a function that gives the present one.
 * With `anyOrder`, the unit whose best option scores highest acts next.
 */
export async function takeTurns<State, Unit, Option extends GameOption<Unit>>(
  agent: Agent<State, Unit, Option>,
  state: State | (() => State),
  units: Iterable<Unit>,
  act: Act<Unit, Option>,
  options: { readonly anyOrder?: boolean } = {},
): Promise<Decision<Unit, Option>[]> {
  refuseUnknownKeys("the options of takeTurns", options, ["anyOrder"]);
  const { binding } = agent.brain;
  const order = new TurnOrder(binding);
  const decisions: Decision<Unit, Option>[] = [];
  const waiting = [...units];
  while (waiting.length > 0) {
    const now = typeof state === "function" ? (state as () => State)() : state;
    const everyone = agent.game.units?.(now) ?? waiting;
    const found = (options.anyOrder ? waiting : [waiting[0]]).map((unit) => binding.findAmong(everyone, unit));
    let place = found.findIndex((unit) => unit === undefined || !binding.alive(unit, now, unit));
    if (place < 0) {
      const [unit, ready] = order.next(found as Unit[], (it) => agent.consider(now, it, BRAIN_ALONE));
      place = found.indexOf(unit);
      const first = ready && !agent.looksAhead(now, unit) ? ready : agent.consider(now, unit);
      decisions.push(await carryOut(agent, now, first, act));
    }
    waiting.splice(place, 1);
  }
  return decisions;
}
