import colors from "picocolors";
import { Agent } from "../../decide/agent.js";
import { renderSvg, renderText } from "../../grid/draw/index.js";
import type { Entrant } from "../../lab/entrant.js";
import { Inspector } from "../../lab/inspector.js";
import { type AnyMove, type ReplayNames, ReplayRecorder } from "../../lab/replay.js";
import type { Battle } from "../../play/battle.js";
import { recordSituation } from "../../situation/record.js";
import { Broken, breakable, interruptible } from "../interrupt.js";
import { writePicture } from "../picture-file.js";
import { Commentary, type CommentaryOptions } from "./commentary.js";
import { saveSituation } from "./files.js";
import { heatMap, pictureOf } from "./heat-map.js";
import { Person } from "./person.js";

export interface PerformanceOptions extends CommentaryOptions {
  readonly step?: number;
  readonly layer?: string;
  readonly svg?: string;
  readonly record?: string;
}

/** The game's code runs inside this, so that Ctrl-C stops a game that hangs. */
const inGame = <Result>(work: () => Result): Result => breakable(work, { breakOnSigint: true });

export class Performance {
  readonly recorder: ReplayRecorder;
  situations = 0;
  pictureStep: number | undefined;
  private readonly commentary: Commentary;
  private readonly person: Person | undefined;

  /** A person's side has an entrant too, which moves when they answer "auto". */
  constructor(
    private readonly battle: Battle,
    private readonly sides: readonly { readonly isHuman: boolean; readonly entrant: Entrant }[],
    private readonly options: PerformanceOptions,
    names: ReplayNames,
  ) {
    const people = battle.teams.filter((_, side) => sides[side].isHuman);
    this.recorder = new ReplayRecorder(battle, names);
    this.commentary = new Commentary(battle, options, people.length === 1 ? people[0] : undefined);
    this.person = people.length > 0 ? new Person(battle.game) : undefined;
  }

  /** Resolves to false if Ctrl-C stopped it. */
  run(): Promise<boolean> {
    return interruptible(async (signal) => {
      signal.addEventListener("abort", () => this.person?.close());
      try {
        while (!signal.aborted && (await this.step()));
        return !signal.aborted;
      } catch (error) {
        if (error instanceof Broken) return false;
        throw error;
      } finally {
        this.person?.close();
      }
    });
  }

  /** Resolves to whether the battle goes on. */
  private async step(): Promise<boolean> {
    const { battle, commentary, options } = this;
    const isOver = (): boolean => battle.outcome !== undefined || battle.steps === options.step;
    if (inGame(isOver)) return false;
    const isShown = battle.steps + 1 >= (options.step ?? 0);
    if (battle.steps + 1 === (options.step ?? 1)) inGame(() => commentary.draw());
    const moves: AnyMove[] = [];
    for (const unit of inGame(() => battle.toMove())) {
      if (isShown) inGame(() => this.present(unit));
      const move = await this.move(unit);
      if (!move) return false;
      moves.push(move);
    }
    const goesOn = inGame(() => {
      const told = commentary.describe(moves);
      this.recorder.apply(moves);
      if (isShown) commentary.tell(told);
      return !isOver();
    });
    if (goesOn && isShown) await commentary.pause();
    return goesOn;
  }

  private async move(unit: unknown): Promise<AnyMove | undefined> {
    const { battle, person } = this;
    const team = battle.teamOf(unit);
    if (person && this.sides[battle.teams.indexOf(team)]?.isHuman) {
      console.log();
      const choice = await person.choose(...battle.viewFor(unit));
      if (choice !== "auto") return choice === "quit" ? undefined : { unit, team, choice };
    }
    return inGame(() => battle.ask(unit));
  }

  /** Draws and records the decision that a unit faces. */
  private present(unit: unknown): void {
    const { battle, options } = this;
    const side = battle.teams.indexOf(battle.teamOf(unit));
    const [view, self] = battle.viewFor(unit);
    const controller = battle.controllers[side];
    const agent = controller instanceof Agent ? (controller as Agent) : undefined;
    const name = String(new Inspector(battle.game).nameOf(unit, battle.state));
    if (options.layer ?? options.svg) this.showLayer(agent, view, self, name);
    if (!agent || options.record === undefined) return;
    const stem = `${battle.seed}-${String(battle.steps + 1).padStart(4, "0")}-${name}`;
    const brainFile = battle.game.brainFor?.(self, view) ? undefined : this.sides[side].entrant.brain?.file;
    saveSituation(options.record, stem, recordSituation(agent, view, self), brainFile);
    this.situations++;
  }

  private showLayer(agent: Agent | undefined, view: unknown, self: unknown, name: string): void {
    const { layer, svg } = this.options;
    const step = this.battle.steps + 1;
    const picture = pictureOf(this.battle.game, view);
    const heat = layer === undefined ? undefined : agent && heatMap(layer, agent, view, self);
    if (!picture || (layer !== undefined && !heat?.size)) return;
    const overlay = {
      ...picture,
      heat,
      title: layer === undefined ? `step ${step}` : `${layer} for ${name}, step ${step}`,
    };
    if (heat) console.log(`\n${renderText(picture.grid, { ...overlay, color: colors.isColorSupported })}`);
    if (svg === undefined || this.pictureStep !== undefined) return;
    writePicture(svg, renderSvg(picture.grid, overlay));
    this.pictureStep = step;
  }
}
