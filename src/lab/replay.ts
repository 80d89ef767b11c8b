/** A replay is a seed, each step's moves, and the facts that each step changed. */
import * as v from "valibot";
import { nullish, optional } from "valibot";
import { type Source, toSource } from "../brain/fault.js";
import { id, scalar } from "../brain/schema.js";
import { fields, flag, formatVersion, listOf, named, numberFrom, readShape, text, wholeFrom } from "../brain/shape.js";
import type { OptionLabel } from "../decide/explain/explanation.js";
import type { AnyGame, GameOption, Id } from "../decide/game.js";
import { listOptions } from "../decide/listing.js";
import type { Outcome, SettingValues } from "../decide/play.js";
import { formatJson } from "../formats/json.js";
import { Battle, type Move } from "../play/battle.js";
import { changedSettings } from "../play/settings.js";
import type { AnyPlayer } from "./entrant.js";
import { Inspector, type Snapshot } from "./inspector.js";

/** The player name that stands for a person. */
export const HUMAN = "human";

/** Without an `action`, the unit did nothing. */
export interface ReplayMove extends Partial<OptionLabel> {
  readonly unit: Id;
  /** How many options it had. */
  readonly among: number;
  readonly rule?: string | null;
}

export interface ReplayStep {
  readonly moves: readonly ReplayMove[];
  readonly changes: Snapshot;
}

/** How to find the game and the players again. */
export interface ReplayNames {
  readonly game?: string;
  readonly map?: string;
  readonly players?: readonly string[];
}

export interface Replay extends ReplayNames {
  readonly turnwise: 1;
  readonly seed: number;
  /** The game's settings that were changed. */
  readonly settings?: SettingValues;
  readonly start: Snapshot;
  readonly steps: readonly ReplayStep[];
  /** Missing if the battle was left unfinished. */
  readonly outcome?: Outcome;
}

const replayMove = fields({
  unit: id,
  among: wholeFrom(0),
  option: optional(wholeFrom(-1)),
  action: optional(text),
  target: optional(id),
  cell: optional(id),
  cellName: optional(text),
  rule: nullish(text),
});

const replaySchema = fields({
  turnwise: formatVersion(1),
  game: optional(text),
  map: optional(text),
  players: optional(listOf(text)),
  seed: wholeFrom(Number.MIN_SAFE_INTEGER),
  settings: optional(named(numberFrom())),
  start: named(scalar),
  steps: listOf(fields({ moves: listOf(replayMove), changes: named(scalar) })),
  outcome: optional(fields({ winner: v.nullable(id), stalled: optional(flag) })),
});

/** Throws an `InputError` with every fault. */
export function readReplay(input: Replay | Source): Replay {
  return readShape(replaySchema, toSource(input)) as Replay;
}

/** JSON with a step on each line. */
export function formatReplay({ start, steps, ...header }: Replay): string {
  return formatJson({ ...header, start, steps });
}

export type AnyMove = Move<unknown, GameOption>;

/** Writes a battle down. Apply each step's moves through it. */
export class ReplayRecorder {
  /** As they are after the last step. */
  facts: Snapshot;
  private readonly inspector: Inspector;
  private readonly start: Snapshot;
  private readonly steps: ReplayStep[] = [];

  constructor(
    readonly battle: Battle,
    private readonly names: ReplayNames = {},
  ) {
    this.inspector = new Inspector(battle.game);
    this.start = this.facts = this.inspector.snapshot(battle.state);
  }

  get replay(): Replay {
    const { battle, names, start, steps } = this;
    const { outcome } = battle;
    const ending = outcome && { winner: outcome.winner, stalled: outcome.stalled };
    const settings = changedSettings(battle.game);
    return {
      turnwise: 1,
      ...names,
      seed: battle.seed,
      ...(settings && { settings }),
      start,
      steps: [...steps],
      outcome: ending,
    };
  }

  apply(moves: readonly AnyMove[]): void {
    const { battle, inspector, facts: before } = this;
    const written = moves.map((move) => writeMove(battle, inspector, move));
    battle.apply(moves.map(({ choice }) => choice.option));
    this.facts = inspector.snapshot(battle.state);
    const changes = Object.entries(this.facts).filter(([name, value]) => value !== before[name]);
    this.steps.push({ moves: written, changes: Object.fromEntries(changes) });
  }
}

export function writeMove(battle: Battle, inspector: Inspector, { unit, choice }: AnyMove): ReplayMove {
  const [view, self] = battle.viewFor(unit);
  const label = choice.option && inspector.label(choice.option, inspector.placeOf(choice, view, self), view, self);
  const among = listOptions(battle.game, view, self).length;
  return { unit: inspector.nameOf(unit, battle.state), ...label, among, rule: choice.rule ?? undefined };
}

/** Plays a whole battle and returns its replay. */
export function recordReplay(game: AnyGame, players: readonly AnyPlayer[], seed: number, names?: ReplayNames): Replay {
  const recorder = new ReplayRecorder(new Battle(game, players, seed), names);
  const { battle } = recorder;
  while (!battle.outcome) recorder.apply(battle.toMove().map((unit) => battle.ask(unit)));
  return recorder.replay;
}

export function describeOutcome(outcome: Outcome | undefined): string {
  if (!outcome) return "not over";
  const result = outcome.winner === null ? "a draw" : `a win for ${outcome.winner}`;
  return outcome.stalled ? `${result} at the turn limit` : result;
}
