/** A battle told in the terminal, for `play` and `replay`. */
import { setImmediate, setTimeout } from "node:timers/promises";
import colors from "picocolors";
import { describeOption, why } from "../../decide/explain/explanation.js";
import type { GameOption } from "../../decide/game.js";
import type { Team } from "../../decide/play.js";
import { renderText } from "../../grid/draw/index.js";
import { Inspector } from "../../lab/inspector.js";
import type { Battle, Move } from "../../play/battle.js";
import { decisionTable } from "../decision-table.js";
import { plain } from "../terminal.js";
import { pictureOf } from "./heat-map.js";

export interface CommentaryOptions {
  /** Milliseconds between steps, on a terminal only. */
  readonly pause: number;
  readonly explain?: boolean;
  readonly brief?: boolean;
}

const SIDE_COLORS = [colors.blue, colors.red, colors.green, colors.magenta];

export class Commentary {
  private readonly inspector: Inspector;

  /** With a `viewer`, only what that side may know is told. */
  constructor(
    private readonly battle: Battle,
    private readonly options: CommentaryOptions,
    private readonly viewer?: Team,
  ) {
    this.inspector = new Inspector(battle.game);
  }

  private get view(): unknown {
    const { game, state, outcome } = this.battle;
    return (this.viewer !== undefined && !outcome && game.play?.view?.(state, this.viewer)) || state;
  }

  draw(): void {
    const { game } = this.battle;
    const picture = game.draw ? undefined : pictureOf(game, this.view);
    const drawing = picture ? renderText(picture.grid, picture) : game.draw?.(this.view);
    if (drawing) console.log(`\n${drawing.split(/\r?\n/).map(plain).join("\n")}`);
  }

  /** The coming step's moves, each with its spoken line and its reason. */
  describe(moves: readonly Move<unknown, GameOption>[]): string {
    const { battle, inspector } = this;
    const lines = moves.flatMap(({ unit, team, choice: { option, say, rule, explanation } }) => {
      const paint = SIDE_COLORS[battle.teams.indexOf(team) % SIDE_COLORS.length];
      const start = `${battle.steps + 1}. `;
      if (team !== this.viewer && this.view !== battle.state) return colors.dim(plain(`${start}${team} moves.`));
      if (explanation && this.options.explain) return start + decisionTable(explanation).join("\n");
      const label = option && describeOption(inspector.label(option, 0, ...battle.viewFor(unit)));
      // A player that takes no option may say what happens instead.
      const what = label ?? rule ?? "does nothing";
      const reason = explanation ? why(explanation) : label && rule;
      const indent = " ".repeat(start.length);
      return [
        `${start}${colors.bold(`${paint(plain(inspector.nameOf(unit, battle.state)))}: ${plain(what)}`)}`,
        ...(say ? [`${indent}${colors.yellow(`"${plain(say)}"`)}`] : []),
        ...(reason ? [`${indent}${colors.dim(`why: ${plain(reason)}`)}`] : []),
      ];
    });
    return lines.length > 0 ? ["", ...lines].join("\n") : "";
  }

  /** Tells a step that has been applied. `moves` is what `describe` gave before that. */
  tell(moves: string): void {
    if (moves) console.log(moves);
    if (!this.options.brief || this.battle.outcome) this.draw();
  }

  pause(): Promise<void> {
    return process.stdout.isTTY ? setTimeout(this.options.pause) : setImmediate();
  }
}
