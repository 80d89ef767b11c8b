import type { Source } from "../brain/fault.js";
import { describeOption, type OptionLabel } from "../decide/explain/explanation.js";
import type { AnyGame, Id } from "../decide/game.js";
import { listOptions } from "../decide/listing.js";
import { MATCH } from "../decide/match.js";
import { Battle } from "../play/battle.js";
import type { AnyPlayer } from "./entrant.js";
import { compareSnapshots, Inspector, type Snapshot } from "./inspector.js";
import { gameWith } from "./play-job.js";
import { type AnyMove, describeOutcome, type Replay, type ReplayMove, readReplay, writeMove } from "./replay.js";

export interface ReplayDifference {
  /** Counted from 1. Step 0 is the start. */
  readonly step: number;
  readonly cause: "game" | "player";
  readonly message: string;
}

function describeMove({ action, target, cell, cellName }: Partial<OptionLabel>): string {
  return action === undefined ? "nothing" : describeOption({ action, target, cell, cellName });
}

/** Plays a replay again, a step at a time. */
export class Replayer {
  readonly battle: Battle;
  /** The first thing that was not as recorded. */
  difference: ReplayDifference | undefined;
  private readonly inspector: Inspector;
  private expected: Snapshot;

  /**
   * A side whose player is `undefined` makes the recorded moves. The others decide afresh. `listener` makes the
   * controllers of the first kind, which hear of events but are never asked to decide.
   */
  constructor(
    game: AnyGame,
    private readonly replay: Replay,
    private readonly players: readonly (AnyPlayer | undefined)[] = [undefined],
    listener: AnyPlayer = () => ({ decide: () => ({ option: undefined }) }),
  ) {
    this.battle = new Battle(
      gameWith(game, replay.settings),
      players.map((player) => player ?? listener),
      replay.seed,
    );
    this.inspector = new Inspector(this.battle.game);
    this.expected = replay.start;
    this.compareState();
  }

  get isOver(): boolean {
    return this.difference !== undefined || this.battle.steps === this.replay.steps.length;
  }

  /** Returns the moves that were made: none, if they would not have been the recorded ones. */
  step(beforeApplying?: (moves: readonly AnyMove[]) => void): AnyMove[] {
    const { battle, inspector } = this;
    const { moves: recorded, changes } = this.replay.steps[battle.steps];
    const nameOf = (unit: unknown): Id => inspector.nameOf(unit, battle.state);
    const then = recorded.map(({ unit }) => unit);
    const { play } = battle.game;
    const picked = play?.anyOrder ? play.toMove(battle.state).find((unit) => nameOf(unit) === then[0]) : undefined;
    if (picked !== undefined && this.followsRecord(picked)) battle.select(picked);
    const units = battle.toMove();
    const now = units.map(nameOf);
    if (now.join() !== then.join())
      this.differ(
        picked === undefined ? "game" : "player",
        `it is the turn of ${now.join(", ")}, not of ${then.join(", ")}`,
      );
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

  private followsRecord(unit: unknown): boolean {
    const { battle, players } = this;
    return !players[battle.teams.indexOf(battle.teamOf(unit)) % players.length];
  }

  private move(unit: unknown, recorded: ReplayMove): AnyMove {
    const { battle, inspector } = this;
    const [view, self] = battle.viewFor(unit);
    const options = listOptions(battle.game, view, self);
    const wanted = describeMove(recorded);
    const { action, target, cell, option = 0 } = recorded;
    const index =
      action === undefined
        ? -1
        : inspector.finder(view, self).find({ index: option, action, target, cell }, MATCH.alike);
    if (index < 0 && recorded.action !== undefined) this.differ("game", `${recorded.unit} is not offered ${wanted}`);

    if (this.followsRecord(unit))
      return { unit, team: battle.teamOf(unit), choice: { option: options[index], index, rule: recorded.rule } };
    const move = battle.ask(unit);
    const made = writeMove(battle, inspector, move);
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
    const facts = compareSnapshots(this.expected, this.inspector.snapshot(battle.state));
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
