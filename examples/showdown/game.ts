/** Pokémon Showdown's gen9 random battles, bound to Turnwise. */
import { type BrainData, defineGame, type OptionContext, type Player } from "turnwise";
import { baselineChoice } from "./baseline.js";
import { actions, type Choice } from "./choices.js";
import { actionFacts, optionFacts, unitFacts, worldFacts } from "./facts.js";
import { type Fighter, TEAMS, type Team } from "./fighter.js";
import generatedBrain from "./generated/brain.js";
import { deal, Match } from "./match.js";
import type { Scene } from "./seat.js";

/** The arena holds a whole match, and a player only its own scene. */
export type State = Match | Scene;

/** brain.yaml as of the last build. As a module it goes wherever a bundler takes the player. */
export const stockBrain = generatedBrain as BrainData;

/** Every fact is read through this, so even a caller who holds the whole match learns only what that side knows. */
function sceneOf(state: State, team: Team): Scene {
  return state instanceof Match ? state.seats[team].scene : state;
}

function matchOf(state: State): Match {
  if (state instanceof Match) return state;
  throw new TypeError("Only a whole match can be played, not one player's view of it.");
}

function adapted<From, To>(readers: Record<string, From>, adapt: (read: From) => To): Record<string, To> {
  return Object.fromEntries(Object.entries(readers).map(([name, read]) => [name, adapt(read)]));
}

function baseline(mended: boolean): Player<State, Fighter, Choice> {
  return () => ({ decide: (state, self) => ({ option: baselineChoice(sceneOf(state, self.team), { mended }) }) });
}

function describe({ self, team }: Scene): string {
  const condition = self.hp > 0 ? `${Math.ceil(self.hp * 100)}% ${self.status}`.trim() : "fainted";
  return `${self.team}: ${self.name} ${condition}, ${team.filter(({ hp }) => hp > 0).length} left`;
}

function scenesIn(state: State): Scene[] {
  return state instanceof Match ? TEAMS.map((team) => sceneOf(state, team)) : [state];
}

export default defineGame<State, Fighter, Choice>({
  name: "showdown",
  actions,
  units: (state) =>
    state instanceof Match ? scenesIn(state).flatMap(({ team }) => team) : [...state.team, ...state.foes],
  options(state, self) {
    const { choices } = sceneOf(state, self.team);
    if (!(state instanceof Match)) return choices;
    // A whole match lists the foe as it really is, which a seat may not read.
    return choices.map((choice) => (choice.target?.team === self.team ? choice : { ...choice, target: undefined }));
  },
  facts: {
    unit: {
      alive: (unit) => unit.hp > 0,
      ...adapted(
        unitFacts,
        (read) => (unit: Fighter, state: State, self: Fighter) => read(unit, sceneOf(state, self.team)),
      ),
    },
    action: actionFacts,
    world: adapted(worldFacts, (read) => (state: State, self: Fighter) => read(sceneOf(state, self.team))),
    option: adapted(
      optionFacts,
      (read) =>
        ({ option, state, self }: OptionContext<State, Fighter, Choice>) =>
          read(option, sceneOf(state, self.team)),
    ),
  },
  play: {
    teams: TEAMS,
    start: (seed) => new Match(deal(seed)),
    toMove: (state) => matchOf(state).asked.map((team) => sceneOf(state, team).self),
    apply: (state, choices) => matchOf(state).play(choices),
    outcome: (state) => matchOf(state).outcome,
    view: (state, team) => sceneOf(state, team as Team),
    // Below the simulator's own limit of 1,000 turns, so that an endless battle counts as stalled and not as a draw.
    mostSteps: 1000,
  },
  brain: stockBrain,
  players: { baseline: baseline(false), mended: baseline(true) },
  draw: (state) => scenesIn(state).map(describe).join("\n"),
});
