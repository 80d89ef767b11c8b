/** A person at the keyboard, who narrows the options down: the action, then the target, then the cell. */
import { createInterface } from "node:readline";
import colors from "picocolors";
import { unknownName } from "../../brain/nearest.js";
import { describeOption, type OptionLabel } from "../../decide/explain/explanation.js";
import type { AnyGame, GameOption } from "../../decide/game.js";
import { listOptions } from "../../decide/listing.js";
import type { Choice } from "../../decide/play.js";
import { renderText } from "../../grid/draw/index.js";
import { Inspector } from "../../lab/inspector.js";
import { groupBy } from "../group.js";
import { plain, print } from "../terminal.js";
import { pictureOf } from "./heat-map.js";

const LEVELS = ["action", "target", "cell", "option"] as const;
type Level = (typeof LEVELS)[number];

/** Options that agree at one level, by what they are called there. */
type Menu = Map<string, OptionLabel[]>;

/** What sets an option apart from others with the same action, target and cell. */
function particulars({ action, target, cell, ...rest }: GameOption, index: number): string {
  const fields = Object.entries(rest).filter(([, value]) => typeof value !== "object" && value !== undefined);
  return `option #${index} ${fields.map(([key, value]) => `${key}=${String(value)}`).join(" ")}`.trim();
}

/** Between two copies of one card there is nothing to choose. */
function withoutTwins(labels: readonly OptionLabel[], options: readonly GameOption[]): OptionLabel[] {
  const isSame = ({ option: a }: OptionLabel, { option: b }: OptionLabel): boolean =>
    Object.keys({ ...options[a], ...options[b] }).every((key) =>
      Object.is(Reflect.get(options[a], key), Reflect.get(options[b], key)),
    );
  return [...groupBy(labels, describeOption).values()].flatMap((alike) =>
    alike.filter((label) => alike.find((other) => isSame(other, label)) === label),
  );
}

/** A number from the list, a name, or the start of only one name. */
function lookUp(answer: string, menu: Menu): OptionLabel[] | undefined {
  const names = [...menu.keys()];
  const simple = (text: string): string => text.toLowerCase().replace(/\s/g, "");
  const started = names.filter((name) => simple(name).startsWith(simple(answer)));
  const name = /^\d+$/.test(answer)
    ? names[Number(answer) - 1]
    : (started.find((name) => simple(name) === simple(answer)) ??
      (started.length === 1 && !/\d/.test(answer) ? started[0] : undefined));
  return menu.get(name as string);
}

export class Person {
  private readonly input = createInterface({ input: process.stdin, terminal: false });
  private readonly lines = this.input[Symbol.asyncIterator]();
  private readonly inspector: Inspector;

  constructor(private readonly game: AnyGame) {
    this.inspector = new Inspector(game);
  }

  /** Gives "auto" to leave this move to the brain, and "quit" also when the input ends. */
  async choose(state: unknown, unit: unknown): Promise<Choice<GameOption> | "auto" | "quit"> {
    const options = listOptions(this.game, state, unit);
    if (options.length === 0) return { option: undefined };
    const who = this.inspector.nameOf(unit, state);
    const trail = [withoutTwins(this.inspector.labels(state, unit), options)];
    for (;;) {
      const labels = trail[trail.length - 1];
      if (labels.length === 1 && trail.length > 1)
        return { option: options[labels[0].option], index: labels[0].option };
      const nameAt = (level: Level) => (label: OptionLabel) =>
        level === "option"
          ? particulars(options[label.option], label.option)
          : String((level === "cell" && label.cellName) || (label[level] ?? `no ${level}`));
      const level =
        trail.length === 1 ? "action" : (LEVELS.find((it) => groupBy(labels, nameAt(it)).size > 1) as Level);
      // Numbered cells are listed as the board is read.
      const place = ({ option }: OptionLabel): number => (level === "cell" && Number(options[option].cell)) || 0;
      const menu = groupBy(
        [...labels].sort((a, b) => place(a) - place(b)),
        nameAt(level),
      );
      const { action, target } = labels[0];
      const sofar =
        level === "action" ? "" : ` for ${describeOption({ action, target: level === "target" ? undefined : target })}`;
      print(`${who}: which ${level}${sofar}?`, colors.bold);
      console.log((level === "cell" && this.cellMap(menu, options, state)) || this.list(menu));
      const answer = await this.ask(level, menu);
      if (answer === "auto" || answer === "quit") return answer;
      if (answer !== "back") trail.push(answer);
      else if (trail.length > 1) trail.pop();
    }
  }

  close(): void {
    this.input.close();
  }

  private list(menu: Menu): string {
    const items = [...menu.keys()].map((name, index) => `${colors.cyan(String(index + 1).padStart(3))} ${plain(name)}`);
    return items.join(menu.size > 16 ? "  " : "\n");
  }

  /** The board, with each cell that can be chosen showing its number. */
  private cellMap(menu: Menu, options: readonly GameOption[], state: unknown): string | undefined {
    const picture = pictureOf(this.game, state);
    const cells = [...menu.values()].map(([{ option }]) => options[option].cell);
    if (!picture || menu.size > 999 || cells.some((cell) => typeof cell !== "number")) return undefined;
    const { grid, marks = [] } = picture;
    const numbers = cells.map((cell, index) => ({
      cell: cell as number,
      label: String(index + 1),
      color: "green" as const,
    }));
    const covered = marks.flatMap(({ cell, label }) =>
      cells.includes(cell) ? `${plain(label)} at ${cells.indexOf(cell) + 1}` : [],
    );
    const drawn = renderText(grid, {
      ...picture,
      title: undefined,
      marks: [...marks, ...numbers],
      color: colors.isColorSupported,
    });
    return covered.length > 0 ? `${drawn}\nUnder the numbers: ${covered.join(", ")}` : drawn;
  }

  private async ask(level: Level, menu: Menu): Promise<OptionLabel[] | "back" | "auto" | "quit"> {
    for (;;) {
      process.stdout.write(`${colors.dim("a number or name; back, auto or quit")} > `);
      const { done, value = "" } = await this.lines.next();
      const answer: string = value.trim();
      if (done || !process.stdin.isTTY) print(answer);
      if (done) return "quit";
      const word = (["back", "auto", "quit"] as const).find((it) => [it, it[0]].includes(answer.toLowerCase()));
      const found = word ?? (answer ? lookUp(answer, menu) : undefined);
      if (found) return found;
      const isName = /\D/.test(answer);
      print(isName ? unknownName(level, answer, menu.keys()) : `Give a number from 1 to ${menu.size}.`);
    }
  }
}
