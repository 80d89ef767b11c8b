/**
 * Finds the faults in a binding that would spoil results. Each seed is played at random and recorded, then played
 * again from the record: as it is, then with every fact read, then with copies played on the side. The first run that
 * strays from the record shows what disturbed it.
 */
import type { Fault } from "../brain/fault.js";
import { createAgent } from "../decide/agent.js";
import { type BrainInput, loadBrain } from "../decide/compile/load.js";
import { describeOption } from "../decide/explain/explanation.js";
import type { AnyGame, GameOption } from "../decide/game.js";
import { listOptions } from "../decide/listing.js";
import { Random } from "../math/random.js";
import { Battle } from "../play/battle.js";
import type { AnyPlayer } from "./entrant.js";
import { FactSurvey } from "./fact-survey.js";
import { compareSnapshots, Inspector } from "./inspector.js";
import { misspeltNames } from "./misspelt.js";
import { type AnyMove, type Replay, ReplayRecorder } from "./replay.js";
import { Replayer } from "./replayer.js";
import { watchShared } from "./sharing.js";
import { type Locator, messageOf } from "./thrown.js";

export interface ConformanceOptions {
  /** Default 10, from `seed` (default 1) up. */
  readonly battles?: number;
  readonly seed?: number;
  /** Gives the params and memory that facts may read. By default, the game's own brain. */
  readonly brain?: BrainInput;
  /** Brains whose names for skills and statuses are held against those that the battles show. By default, `brain`. */
  readonly brains?: readonly BrainInput[];
  /** Runs each battle. One that can interrupt an endless loop should throw when it does. */
  guard?(battle: () => void): void;
  readonly locate?: Locator;
}

/** A battle is probed at about this many of its steps, and each copy is played this far. */
const PROBES = 12;
const COPY_STEPS = 12;
const MOST_STEPS = 10_000;

/** A fault in the binding, after which its battle cannot go on. */
class Breach extends Error {}

class Inspection {
  readonly survey = new FactSurvey();
  /** What is being done, for the message if it throws or hangs. */
  doing = "";
  private readonly inspector: Inspector;
  private readonly tried = new Set<string>();
  /** What the last unit to choose was shown. */
  private view: unknown;
  private seed = 0;

  constructor(
    private readonly game: AnyGame,
    private readonly brain: BrainInput,
  ) {
    this.inspector = new Inspector(game);
  }

  /** Plays at random, except that an action which no one has tried yet comes first. */
  private readonly explorer: AnyPlayer = (seed) => {
    const random = new Random(seed);
    const idOf = ({ action }: GameOption): string => this.inspector.binding.idOfAction(action);
    return {
      decide: (state, unit) => {
        this.view = state;
        const options = listOptions(this.game, state, unit);
        if (options.length === 0) return { option: undefined };
        const untried = options.findIndex((option) => !this.tried.has(idOf(option)));
        const index = untried >= 0 ? untried : random.below(options.length);
        this.tried.add(idOf(options[index]));
        return { option: options[index], index };
      },
    };
  };

  record(seed: number): Replay {
    this.seed = seed;
    this.doing = `the battle cannot be started (seed ${seed})`;
    const recorder = new ReplayRecorder(new Battle(this.game, [this.explorer], seed));
    const { battle } = recorder;
    this.checkSides(battle);
    for (;;) {
      this.doing = `the game cannot say what happens next (${this.where(battle)})`;
      if (battle.outcome) break;
      const moves = battle.toMove().map((unit) => battle.ask(unit));
      this.doing = `${this.describe(battle, moves)} cannot be applied (${this.where(battle)})`;
      this.apply(recorder, moves);
    }
    const { replay } = recorder;
    const winner = replay.outcome?.winner;
    if (winner !== null && !battle.teams.includes(winner as string)) {
      throw new Breach(
        `the winner is "${winner}", but it must be null or one of the sides: ${battle.teams.join(", ")} (seed ${seed})`,
      );
    }
    return replay;
  }

  repeat(replay: Replay): void {
    const { game, survey } = this;
    this.rerun(
      replay,
      "play is not reproducible: the same seed and moves gave another battle",
      () => {},
      "Draw only from the seed and the dice, and build all of the state in start",
    );
    const agent = createAgent(game, this.brain, { search: false });
    this.rerun(
      replay,
      "reading the facts changes the battle",
      (battle) => {
        for (const unit of battle.toMove()) survey.read(agent, ...battle.viewFor(unit), this.where(battle));
      },
      "A fact must only read",
    );
    if (!game.play?.copy) return;
    this.rerun(
      replay,
      "a copy shares state with the battle: playing copies on the side changed it",
      (battle) => this.playCopy(battle),
      "Copy all that apply changes, and draw only from the dice that copy is given",
    );
  }

  /** Options are listed on a view, so what they hold may be the view's copies, on which a blow would be lost. */
  private apply(recorder: ReplayRecorder, moves: readonly AnyMove[]): void {
    const { inspector, view } = this;
    const { battle, facts: before } = recorder;
    const shown = view === battle.state || moves.length === 0 ? undefined : inspector.snapshot(view);
    recorder.apply(moves);
    if (!shown) return;
    const [lost] = Object.entries(inspector.snapshot(view)).filter(
      ([name, value]) =>
        value !== null &&
        value !== shown[name] &&
        shown[name] === before[name] &&
        before[name] === recorder.facts[name],
    );
    if (!lost) return;
    throw new Breach(
      `apply changes a view, and not the battle: ${lost[0]} became ${lost[1]} only there (seed ${this.seed}, step ${battle.steps}). An option holds the objects of the view that it was listed on, so find the battle's own by their ids`,
    );
  }

  private rerun(replay: Replay, fault: string, probe: (battle: Battle) => void, mend: string): void {
    this.doing = `${fault} (seed ${this.seed})`;
    const replayer = new Replayer(this.game, replay);
    const stride = Math.ceil(replay.steps.length / PROBES);
    while (!replayer.isOver) {
      if (replayer.battle.steps % stride === 0) probe(replayer.battle);
      this.doing = `${fault} (${this.where(replayer.battle)})`;
      replayer.step();
    }
    const { difference } = replayer;
    if (difference)
      throw new Breach(`${fault} (seed ${this.seed}, step ${difference.step}: ${difference.message}). ${mend}`);
  }

  private playCopy(battle: Battle): void {
    const { game, inspector } = this;
    const play = game.play as Required<NonNullable<AnyGame["play"]>>;
    const [mover] = battle.toMove();
    if (mover === undefined) return;
    const where = this.where(battle);
    this.doing = `a copy cannot be made and played (${where})`;
    const dice = new Random(battle.steps);
    const before = inspector.snapshot(battle.state);
    const copy = play.copy(battle.state, battle.teamOf(mover), dice);
    const changedInBoth = watchShared(battle.state, copy);
    // What a side cannot see is drawn afresh, so only in an open game must the copy offer the same.
    const offered = (state: unknown): string =>
      JSON.stringify(
        play
          .toMove(state)
          .slice(0, 1)
          .map((unit) => inspector.labels(state, unit)),
      );
    if (!game.play?.view && offered(copy) !== offered(battle.state)) {
      throw new Breach(`a copy does not offer the same options as the battle that it was made from (${where})`);
    }
    for (let step = 0; step < COPY_STEPS && !play.outcome(copy); step++) {
      const movers = play.toMove(copy).slice(play.anyOrder ? -1 : 0);
      const lists = movers.map((unit) => listOptions(game, copy, unit));
      play.apply(
        copy,
        lists.map((options) => (options.length > 0 ? options[dice.below(options.length)] : undefined)),
        dice,
        () => {},
        movers,
      );
    }
    const changed = compareSnapshots(before, inspector.snapshot(battle.state));
    if (!changed) return;
    const culprits = changedInBoth().slice(0, 3).join(", ");
    const hint = culprits && `. Both hold the same ${culprits}`;
    throw new Breach(`a copy shares state with the battle: after playing the copy, ${changed} (${where})${hint}`);
  }

  private checkSides({ state, teams }: Battle): void {
    const ids = (this.game.units?.(state) ?? []).map((unit) => this.inspector.nameOf(unit, state));
    const twin = ids.find((id, index) => ids.indexOf(id) < index);
    if (twin !== undefined) throw new Breach(`two units have the id "${twin}", so they would share one memory`);
    if (teams.length < 2 || teams.includes(undefined as never)) {
      throw new Breach('a battle needs two sides or more. Give every unit the fact "team", or list "teams" in play');
    }
  }

  private describe(battle: Battle, moves: readonly AnyMove[]): string {
    const { inspector } = this;
    const words = moves.map(({ unit, choice: { option } }) => {
      const choice = option ? describeOption(inspector.label(option, 0, ...battle.viewFor(unit))) : "nothing";
      return `"${choice}" of ${inspector.nameOf(unit, battle.state)}`;
    });
    return words.length > 0 ? `the option ${words.join(" with ")}` : "a step with no one to move";
  }

  private where(battle: Battle): string {
    return `seed ${this.seed}, step ${battle.steps + 1}`;
  }
}

/** Every fault and warning found in some random battles. Each names the seed and step that show it. */
export function checkGame(game: AnyGame, options: ConformanceOptions = {}): Fault[] {
  const { battles = 10, seed: first = 1, brain = game.brain ?? { rules: [] }, guard = (battle) => battle() } = options;
  const { play } = game;
  if (!play?.start) {
    const lacking = play ? 'no "start" in its "play"' : 'no "play"';
    return [{ message: `the game has ${lacking}, so no battle was played to check it`, warning: true }];
  }
  const missing = (["start", "toMove", "apply", "outcome"] as const).filter((name) => typeof play[name] !== "function");
  if (missing.length > 0) return missing.map((name) => ({ message: `"play" needs the function "${name}"` }));

  const inspection = new Inspection(game, brain as BrainInput);
  const faults: Fault[] = [];
  let stalled = 0;
  for (let seed = first; seed < first + battles && faults.length === 0; seed++) {
    try {
      guard(() => {
        const replay = inspection.record(seed);
        if (replay.outcome?.stalled) stalled++;
        // With no limit of the game's own, only the engine's last resort can have stopped it.
        if (play.mostSteps === undefined && replay.steps.length >= MOST_STEPS && replay.outcome?.stalled) {
          faults.push({
            message: `a battle never ends: it had no outcome after ${replay.steps.length} steps (seed ${seed}). End it in outcome, or set a turn limit with mostSteps`,
          });
        }
        inspection.repeat(replay);
      });
    } catch (error) {
      const cause = messageOf(error);
      faults.push({
        ...options.locate?.(error),
        message: error instanceof Breach ? cause : `${inspection.doing}: ${cause}`,
      });
    }
  }
  if (faults.length === 0 && battles > 0 && stalled === battles) {
    faults.push({ message: `all ${battles} random battles ended at the turn limit`, warning: true });
  }
  const { survey } = inspection;
  const brains = faults.length > 0 ? [] : (options.brains ?? [options.brain ?? []].flat());
  return [...faults, ...survey.faults(), ...brains.flatMap((it) => misspeltNames(loadBrain(game, it), survey.names))];
}
