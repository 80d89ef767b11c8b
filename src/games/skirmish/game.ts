/** The rules that both tactics games share. The sides take turns, and each unit moves and then acts, one by one. */
import type { TileMap } from "../../formats/index.js";
import { fieldOfView } from "../../grid/index.js";
import {
  type BrainData,
  brainPlayer,
  type GameEvent,
  type Outcome,
  type Play,
  type Player,
  Random,
  type Source,
} from "../../index.js";
import { defineTactics, type Tactics } from "../../tactics/index.js";
import { deployerFor, generateBattle } from "./deploy.js";
import { guessAt, viewOf, walkBlind } from "./hiding.js";
import { drawSkirmish, type Picture, pictureOf } from "./picture.js";
import { CAMPER, rival } from "./players.js";
import type { Ruleset } from "./ruleset.js";
import { readScenario, type Scenario } from "./scenario.js";
import { copySkirmish, hurt, type Skirmish, type SkirmishOption, type Trooper } from "./state.js";

export interface SkirmishOptions {
  /** A parsed scenario file, or its data. */
  readonly scenario?: Source | object;
  /** What the map readers return. With no map here or in the scenario, each seed has a map of its own. */
  readonly map?: TileMap;
  /** Overrules the scenario. */
  readonly fog?: boolean;
  /** Of generated maps: each from 8 to 512, and the height even. */
  readonly size?: { readonly width: number; readonly height: number };
  /** Where neither the scenario nor the map places the units: from 1 to 12. Default 4. */
  readonly unitsPerSide?: number;
}

type SkirmishPlay = Play<Skirmish, Trooper, SkirmishOption>;

export interface SkirmishGame extends Tactics<Skirmish, Trooper> {
  readonly play: SkirmishPlay & Required<Pick<SkirmishPlay, "copy">>;
  readonly brain: BrainData;
  readonly players: Readonly<Record<string, Player<Skirmish, Trooper, SkirmishOption>>>;
  draw(state: Skirmish): string;
  picture(state: Skirmish): Picture;
}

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

function resized(ruleset: Ruleset, options: SkirmishOptions): Ruleset {
  const { size, unitsPerSide = ruleset.squad.length } = options;
  const isWithin = (value: number, least: number, most: number): boolean =>
    Number.isInteger(value) && value >= least && value <= most;
  if (size && !(isWithin(size.width, 8, 512) && isWithin(size.height / 2, 4, 256)))
    throw new RangeError(
      `A generated map's sides must be from 8 to 512, and its height even, not ${size.width} × ${size.height}.`,
    );
  if (!isWithin(unitsPerSide, 1, 12)) throw new RangeError(`unitsPerSide must be from 1 to 12, not ${unitsPerSide}.`);
  const squad = Array.from({ length: unitsPerSide }, (_, index) => ruleset.squad[index % ruleset.squad.length]);
  return {
    ...ruleset,
    squad,
    generated: { ...ruleset.generated, ...(size && { widths: [size.width], height: size.height }) },
  };
}

function outcomeOf({ units, round }: Skirmish, rounds: number): Outcome | undefined {
  let winner: string | null = null;
  for (const { hp, team } of units) {
    if (hp <= 0) continue;
    if (winner !== null && team !== winner) return round > rounds ? { winner: null, stalled: true } : undefined;
    winner = team;
  }
  return { winner };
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

export function createSkirmishGame(stock: Ruleset, options: SkirmishOptions): SkirmishGame {
  const ruleset = resized(stock, options);
  const scenario = readScenario(ruleset, options.scenario ?? {}, options.map);
  const { fog = scenario.fog } = options;
  const setUp = starterFor(ruleset, scenario);
  const tactics = defineTactics<Skirmish, Trooper>({
    name: ruleset.name,
    grid: (state) => state.field.grid,
    cover: (state) => state.field.cover,
    hazards: (state) => state.field.hazards.map,
    units: (state) => state.units,
    cell: (unit) => unit.cell,
    hp: (unit) => unit.hp,
    maxHp: (unit) => unit.maxHp,
    movement: (unit) => unit.movement,
    personality: (unit) => unit.personality,
    actions: ruleset.actions,
    fog: fog ? { sight: (unit) => unit.sight, sightings: (state) => state.sightings } : undefined,
    facts: { unit: { kind: (unit) => unit.kind }, world: { round: (state) => state.round } },
  });

  function act(
    state: Skirmish,
    unit: Trooper,
    { action, target: chosen, cell }: SkirmishOption,
    dice: Random,
    report: (event: GameEvent<Trooper>) => void,
  ): void {
    // The option may have been chosen in a view or a copy, which has troopers of its own.
    const target = chosen && state.units.find(({ id }) => id === chosen.id);
    const shot = tactics.forecast(state, unit, { action, target, cell });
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

  const play: SkirmishGame["play"] = {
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
    outcome: (state) => outcomeOf(state, scenario.rounds),
    view: fog ? (state, team) => viewOf(tactics, state, team) : undefined,
    copy: fog ? (state, team, dice) => guessAt(tactics, state, team, dice) : copySkirmish,
    // The rounds are the limit.
    mostSteps: Infinity,
  };
  const players: Record<string, Player<Skirmish, Trooper, SkirmishOption>> = {};
  const game: SkirmishGame = {
    ...tactics,
    play,
    brain: ruleset.brain,
    players,
    draw: (state) => drawSkirmish(ruleset, state),
    picture: (state) => pictureOf(ruleset, state),
  };
  players.camper = brainPlayer(game, CAMPER);
  players.rival = brainPlayer(game, rival(ruleset.rival));
  return game;
}
