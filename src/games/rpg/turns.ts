/** The course of a battle: rounds, turns, actions and the end. */
import { type GameEvent, type Outcome, type Play, Random } from "../../index.js";
import type { RpgGame } from "../../rpg/index.js";
import { lastSideStanding } from "../outcome.js";
import { affect, endConditions, note, wearConditions } from "./effects.js";
import { copyState, type Fighter, type RpgChoice, type RpgState, type Scenario, type Skill } from "./state.js";

type Report = (event: GameEvent<Fighter>) => void;
type Affected = RpgGame<RpgState, Fighter, Skill>["affected"];

/** How far luck moves a fighter's speed, up or down, when a round's order is drawn. */
const SPEED_LUCK = 0.25;

function startRound(state: RpgState, dice: Random): void {
  const paces = state.fighters.map(({ speed }) => speed * (1 + SPEED_LUCK * (2 * dice.next() - 1)));
  state.order = paces.map((_, index) => index).sort((a, b) => paces[b] - paces[a]);
  state.place = 0;
  state.round++;
}

export function outcome({ fighters, round, scenario }: RpgState): Outcome | undefined {
  return lastSideStanding(fighters, round > scenario.rounds);
}

export function fighterToMove({ fighters, order, place }: RpgState): Fighter {
  return fighters[order[place]];
}

const isStunned = ({ conditions }: Fighter): boolean => conditions.some(({ status }) => status.stuns);

/** Goes on to the next fighter who can act. */
function nextTurn(state: RpgState, dice: Random, report: Report): void {
  while (!outcome(state)) {
    if (++state.place === state.order.length) startRound(state, dice);
    const fighter = fighterToMove(state);
    if (fighter.hp === 0 || state.round > state.scenario.rounds) continue;
    fighter.isGuarding = false;
    state.actionsLeft = fighter.profile.actionsPerTurn;
    if (!isStunned(fighter)) return;
    note(state, "stunned", fighter);
    report({ type: "skip", unit: fighter });
    wearConditions(state, fighter);
  }
}

function pay(state: RpgState, user: Fighter, { cost, slot, needs }: Skill): void {
  user.mp -= cost;
  if (needs !== undefined) endConditions(state, user, ({ status }) => status.id === needs);
  if (slot < 0) return;
  const own = state.parties[user.profile.party];
  const stock = own.stock.map((count, index) => (index === slot ? count - 1 : count));
  state.parties = state.parties.map((party) => (party === own ? { name: own.name, stock } : party));
}

export function start(scenario: Scenario, seed: number): RpgState {
  const fighters = scenario.profiles.map((profile, index): Fighter => {
    const { name: id, team, maxHp: hp, maxMp: mp, attack, defense, magic, speed } = profile;
    const stats = { hp, mp, attack, defense, magic, speed };
    return { id, index, team, profile, ...stats, conditions: [], statuses: [], isGuarding: false, aimingAt: -1 };
  });
  const { parties } = scenario;
  const state = { scenario, fighters, parties, round: 0, order: [], place: -1, actionsLeft: 0, events: [] };
  nextTurn(state, new Random(seed), () => {});
  return state;
}

export type RpgPlay = Play<RpgState, Fighter, RpgChoice> & { start(seed: number): RpgState };

export function createPlay(scenario: Scenario, affected: Affected): RpgPlay {
  function act(state: RpgState, user: Fighter, choice: RpgChoice, dice: Random, report: Report): void {
    const { action } = choice;
    // The choice may have been made on a copy of this state.
    const target = state.fighters[choice.target.index];
    note(state, "uses", user, action.name);
    pay(state, user, action);
    if (target.team !== user.team) user.aimingAt = target.index;
    for (const other of affected(state, user, { action, target })) {
      const missed = !affect(state, user, action, other, dice);
      if (other.team !== user.team) report({ type: "attack", attacker: user, target: other, action, missed });
    }
  }

  return {
    start: (seed) => start(scenario, seed),
    toMove: (state) => [fighterToMove(state)],
    apply(state, [choice], dice, report) {
      const user = fighterToMove(state);
      state.events = [];
      if (choice) act(state, user, choice, dice, report);
      else note(state, "waits", user);
      if (--state.actionsLeft > 0 && user.hp > 0 && !isStunned(user)) return;
      if (!outcome(state)) wearConditions(state, user);
      nextTurn(state, dice, report);
    },
    outcome,
    copy: copyState,
    teams: scenario.parties.map(({ name }) => name),
    mostSteps: Infinity,
  };
}
