/**
 * A replay is a seed, each step's moves, and the facts that each step changed. Playing it again, and comparing step
 * by step, tells a changed brain (another move) from a changed game (other options, facts or outcome).
 */
import * as v from "valibot";
import { nullish, optional } from "valibot";
import { type Source, toSource } from "../brain/fault.js";
import { scalar } from "../brain/schema.js";
import { fields, flag, formatVersion, listOf, named, readShape, text, wholeFrom } from "../brain/shape.js";
import type { AnyGame, GameOption, Id } from "../decide/game.js";
import { describeOption, type OptionLabel } from "../decide/labels.js";
import { Battle, listOptions, type Move, type Outcome } from "../decide/play.js";
import { id } from "../decide/save.js";
import { formatJson } from "../formats/json.js";
import type { AnyPlayer } from "./entrant.js";
import { compareSnapshots, type Snapshot, Witness } from "./witness.js";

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
  readonly start: Snapshot;
  readonly steps: readonly ReplayStep[];
  /** Missing if the battle was left unfinished. */
  readonly outcome?: Outcome;
}

export interface ReplayDifference {
  /** Counted from 1. Step 0 is the start. */
  readonly step: number;
  readonly cause: "game" | "player";
  readonly message: string;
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

type AnyMove = Move<unknown, GameOption>;

/** Writes a battle down. Apply each step's moves through it. */
export class ReplayRecorder {
  private readonly witness: Witness;
  private readonly start: Snapshot;
  private readonly steps: ReplayStep[] = [];
  private facts: Snapshot;

  constructor(
    readonly battle: Battle,
    private readonly names: ReplayNames = {},
  ) {
    this.witness = new Witness(battle.game);
    this.start = this.facts = this.witness.snapshot(battle.state);
  }

  get replay(): Replay {
    const { battle, names, start, steps } = this;
    const { outcome } = battle;
    const ending = outcome && { winner: outcome.winner, stalled: outcome.stalled };
    return { turnwise: 1, ...names, seed: battle.seed, start, steps: [...steps], outcome: ending };
  }

  apply(moves: readonly AnyMove[]): void {
    const { battle, witness, facts: before } = this;
    const written = moves.map((move) => writeMove(battle, witness, move));
    battle.apply(moves.map(({ choice }) => choice.option));
    this.facts = witness.snapshot(battle.state);
    const changes = Object.entries(this.facts).filter(([name, value]) => value !== before[name]);
    this.steps.push({ moves: written, changes: Object.fromEntries(changes) });
  }
}

function writeMove(battle: Battle, witness: Witness, { unit, choice }: AnyMove): ReplayMove {
  const [view, self] = battle.viewFor(unit);
  const label = choice.option && witness.label(choice.option, witness.placeOf(choice, view, self), view, self);
  const among = listOptions(battle.game, view, self).length;
  return { unit: witness.nameOf(unit, battle.state), ...label, among, rule: choice.rule ?? undefined };
}

/** Plays a whole battle and returns its replay. */
export function recordReplay(game: AnyGame, players: readonly AnyPlayer[], seed: number, names?: ReplayNames): Replay {
  const recorder = new ReplayRecorder(new Battle(game, players, seed), names);
  const { battle } = recorder;
  while (!battle.outcome) recorder.apply(battle.toMove().map((unit) => battle.ask(unit)));
  return recorder.replay;
}

function describeMove({ action, target, cell, cellName }: Partial<OptionLabel>): string {
  return action === undefined ? "nothing" : describeOption({ action, target, cell, cellName });
}

export function describeOutcome(outcome: Outcome | undefined): string {
  if (!outcome) return "not over";
  const result = outcome.winner === null ? "a draw" : `a win for ${outcome.winner}`;
  return outcome.stalled ? `${result} at the turn limit` : result;
}

/** Plays a replay again, a step at a time. */
export class Replayer {
  readonly battle: Battle;
  /** The first thing that was not as recorded. */
  difference: ReplayDifference | undefined;
  private readonly witness: Witness;
  private expected: Snapshot;

  /** A side whose player is `undefined` makes the recorded moves. The others decide afresh. */
  constructor(
    game: AnyGame,
    private readonly replay: Replay,
    private readonly players: readonly (AnyPlayer | undefined)[] = [undefined],
  ) {
    const silent: AnyPlayer = () => ({ decide: () => ({ option: undefined }) });
    this.battle = new Battle(
      game,
      players.map((player) => player ?? silent),
      replay.seed,
    );
    this.witness = new Witness(game);
    this.expected = replay.start;
    this.compareState();
  }

  get isOver(): boolean {
    return this.difference !== undefined || this.battle.steps === this.replay.steps.length;
  }

  /** Returns the moves that were made: none, if they would not have been the recorded ones. */
  step(beforeApplying?: (moves: readonly AnyMove[]) => void): AnyMove[] {
    const { battle, witness } = this;
    const { moves: recorded, changes } = this.replay.steps[battle.steps];
    const units = battle.toMove();
    const [now, then] = [units.map((unit) => witness.nameOf(unit, battle.state)), recorded.map(({ unit }) => unit)];
    if (now.join() !== then.join())
      this.differ("game", `it is the turn of ${now.join(", ")}, not of ${then.join(", ")}`);
    const moves = units.flatMap((unit, index) => (this.difference ? [] : this.move(unit, recorded[index])));
    if (this.difference) return [];
    beforeApplying?.(moves);
    battle.apply(moves.map(({ choice }) => choice.option));
    this.expected = { ...this.expected, ...changes };
    this.compareState(`after ${recorded.map((move) => `${move.unit}: ${describeMove(move)}`).join(" and ")}, `);
    return moves;
  }

  finish(): ReplayDifference | undefined {
    while (!this.isOver) this.step();
    return this.difference;
  }

  private move(unit: unknown, recorded: ReplayMove): AnyMove {
    const { battle, witness, players } = this;
    const [view, self] = battle.viewFor(unit);
    const options = listOptions(battle.game, view, self);
    const wanted = describeMove(recorded);
    const isWanted = (option: GameOption | undefined): boolean => {
      const label = option && witness.label(option, 0, view, self);
      return (
        label !== undefined && (["action", "target", "cell"] as const).every((key) => label[key] === recorded[key])
      );
    };
    const index = isWanted(options[recorded.option ?? -1]) ? (recorded.option as number) : options.findIndex(isWanted);
    if (index < 0 && recorded.action !== undefined) this.differ("game", `${recorded.unit} is not offered ${wanted}`);

    const team = battle.teamOf(unit);
    if (!players[battle.teams.indexOf(team) % players.length]) {
      return { unit, team, choice: { option: options[index], index, rule: recorded.rule } };
    }
    const move = battle.ask(unit);
    const made = writeMove(battle, witness, move);
    if ((made.option ?? -1) !== index) {
      const [now, then] = [made, recorded].map((it) => `${describeMove(it)}${it.rule ? ` (${it.rule})` : ""}`);
      const message = `${recorded.unit} chooses ${now}, not ${then}`;
      if (made.among === recorded.among) this.differ("player", message);
      else this.differ("game", `${message}, and has ${made.among} options, not ${recorded.among}`);
    }
    return move;
  }

  private compareState(after = ""): void {
    const { battle, replay } = this;
    const isLast = battle.steps === replay.steps.length;
    const [now, then] = [battle.outcome, isLast ? replay.outcome : undefined].map(describeOutcome);
    const facts = compareSnapshots(this.expected, this.witness.snapshot(battle.state));
    if (facts) this.differ("game", after + facts, battle.steps);
    else if (now !== then) this.differ("game", `${after}the battle is ${now}, but was ${then}`, battle.steps);
  }

  private differ(cause: ReplayDifference["cause"], message: string, step = this.battle.steps + 1): void {
    this.difference ??= { step, cause, message };
  }
}

/** The first step that is not as recorded, if any. With no players, only the game is put to the test. */
export function verifyReplay(
  game: AnyGame,
  replay: Replay | Source,
  players?: readonly (AnyPlayer | undefined)[],
): ReplayDifference | undefined {
  return new Replayer(game, readReplay(replay), players).finish();
}
