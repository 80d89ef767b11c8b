/**
 * One decision that a fit should get right: an expectation, or a move that a person made. A search reads it thousands of
 * times, so it is shown only a shortlist of the options, which grows whenever a look at all of them finds new leaders.
 */
import type { Agent } from "../../decide/agent.js";
import type { Setting } from "../../decide/compile/load.js";
import { BARE, decide, type Scorer } from "../../decide/decide.js";
import type { Id } from "../../decide/game.js";
import { listOptions } from "../../decide/listing.js";
import { NO_ROW, pick, type Stretch } from "../../decide/pick.js";
import type { Program } from "../../decide/program.js";
import type { Turn } from "../../decide/turn.js";
import { exp, log } from "../../math/portable.js";
import { situationAgent } from "../../situation/agent.js";
import type { SituationData } from "../../situation/format.js";
import type { Situation, SituationOption } from "../../situation/situation.js";
import { isWithin, type Lesson } from "../expectations.js";
import type { SharedBrain } from "../shared-brain.js";
import { overlayPath } from "../variant.js";
import type { Point, Space } from "./space.js";

/** What should happen in a situation. With no `bounds` it is a person's move, which should be as likely as can be. */
export type Expected = Pick<Lesson, "situation" | "setting" | "matches"> & Partial<Pick<Lesson, "bounds">>;

/** An example's grades: the wanted choice is made, it is live but outscored, or a condition or a rank rules it out. */
export const [MET, LOSING, SHUT_OUT] = [0, 1, 2];

export interface Reading {
  readonly grade: number;
  /** Log-odds that grow smoothly as the params come nearer to what is wanted. */
  readonly margin: number;
  /** Whether the likeliest choice matches. */
  readonly agrees: boolean;
}

/** The margin given to a result that no small change of the params would alter. */
const FAR = 30;
/** How many of the leading options join the shortlist at each look, for a brain that takes the best and one that draws. */
const [LEADERS, DRAWN_LEADERS] = [3, 24];
/** The fallback has the highest rolls, so this one picks it whenever it has any chance. */
const LAST_ROLL = 1 - 1e-15;
const CERTAIN = 1 - 1e-9;

const logit = (chance: number): number => log(chance / (1 - chance));

type Reader = (subject: unknown) => unknown;

function remembering(read: Reader): Reader {
  let known: Map<unknown, unknown> | undefined;
  return (subject) => {
    known ??= new Map();
    return known.get(subject) ?? known.set(subject, read(subject)).get(subject);
  };
}

function isDrawnBy({ pick, isOrdered, within, rules }: Program): boolean {
  const isDrawn = rules.some(({ aim, model }) => model.chance !== undefined || (aim !== "best" && aim !== "first"));
  return isDrawn || within > 0 || !(isOrdered || pick === "best");
}

export class Example {
  /** Whether the brain draws its choice, so that chances move with the params and not just the winner. */
  readonly isDrawn: boolean;
  /** The axes whose params reach this decision. An overlay, or the unit, may have its own value for the others. */
  readonly axes: readonly number[];
  /** How many options it has scored, as a measure of time that is the same on every machine. */
  work = 0;
  private readonly agent: Agent<SituationData, Id, SituationOption>;
  private readonly game: Situation["game"];
  private readonly all: readonly number[];
  private readonly params: Record<string, number>;
  private shortlist: readonly number[] = [];
  private shown: readonly number[];

  /** `target` says which overlay the fitted values are written to. */
  constructor(
    readonly expected: Expected,
    private readonly brain: SharedBrain,
    private readonly space: Space,
    target: Setting,
  ) {
    const { situation, setting } = expected;
    const { game, data } = situation;
    const options = listOptions(game, data, data.self);
    // A situation looks each fact up by name, which would take most of the search's time.
    const quickened = (kind: "unit" | "cell" | "option"): Record<string, Reader> =>
      Object.fromEntries(
        Object.entries((game.facts?.[kind] ?? {}) as Record<string, Reader>).map(([name, read]) => {
          if (kind !== "option") return [name, remembering(read)];
          const readAt = remembering((index) => read({ index }));
          return [name, (context: unknown) => readAt(this.shown[(context as { index: number }).index])];
        }),
      );
    this.shown = this.all = [...options.keys()];
    this.params = { ...game.params?.(data.self, data) };
    this.game = {
      ...game,
      options: () => this.shown.map((index) => options[index]),
      facts: { ...game.facts, unit: quickened("unit"), cell: quickened("cell"), option: quickened("option") },
      params: () => this.params,
    };
    const [shared, loaded] = brain.load({ ...situation, game: this.game });
    this.agent = situationAgent(shared, loaded, setting);
    this.isDrawn = isDrawnBy(loaded.at(setting.difficulty, setting.personality).program);

    const [kind, name] = overlayPath(target);
    const above = (["difficulty", "personality"] as const).slice(
      kind === undefined ? 0 : kind === "difficulty" ? 1 : 2,
    );
    const isHidden = (param: string): boolean =>
      Object.hasOwn(this.params, param) ||
      above.some((key) => loaded.model[key]?.get(setting[key] as string)?.params?.has(param));
    const isReached = kind === undefined || setting[kind] === name;
    this.axes = space.ranges.flatMap((range, axis) => (isReached && !isHidden(range.name) ? axis : []));
  }

  /** `sharpness` is how much margin a lead in score is worth, for a brain that takes the best. */
  read(point: Point, sharpness = 1): Reading {
    return this.decide(point, this.shortlist, (turn, scorer) => this.judge(turn, scorer, sharpness));
  }

  /** As `read`, but of all the options, and so exact. */
  review(point: Point): Reading {
    return this.decide(point, this.all, (turn, scorer) => {
      const reading = this.judge(turn, scorer, 1);
      this.shortlist = [...new Set([...this.shortlist, ...this.leaders(turn)])].sort((a, b) => a - b);
      return reading;
    });
  }

  private decide(point: Point, shown: readonly number[], judge: (turn: Turn, scorer: Scorer) => Reading): Reading {
    const { space, expected } = this;
    for (const axis of this.axes) this.params[space.ranges[axis].name] = space.valueOn(axis, point[axis]);
    this.shown = shown;
    this.work += shown.length + LEADERS;
    this.brain.select(this.game);
    try {
      const { data } = expected.situation;
      return this.agent.read(data, data.self, (turn, { runner }) => judge(turn, runner));
    } catch {
      // Some values may make a weight negative, or divide by 0. They are no answer.
      return { grade: SHUT_OUT, margin: -FAR, agrees: false };
    }
  }

  private matchesRow({ rows, program }: Turn, row: number): boolean {
    return this.expected.matches(program.rules[rows.rules[row]].name, this.shown[rows.options[row]]);
  }

  /** The best options that match and that do not, with the first of each action, any of which may be the fallback. */
  private leaders(turn: Turn): readonly number[] {
    const { rows, options } = turn;
    const { bounds, matches } = this.expected;
    if (this.isDrawn && bounds) return this.all;
    const order = Array.from({ length: rows.count }, (_, row) => row).sort((a, b) => rows.scores[b] - rows.scores[a]);
    const leading = [true, false].flatMap((isMatch) =>
      order.filter((row) => this.matchesRow(turn, row) === isMatch).slice(0, this.isDrawn ? DRAWN_LEADERS : LEADERS),
    );
    const isFirst = (option: number): boolean => options.batchOf(option).start === option;
    const fallback = this.all.find((option) => options.batchOf(option).claim.isFallback && isFirst(option));
    const isWanted = (option: number): boolean => turn.program.rules.some(({ name }) => matches(name, option));
    // What is wanted may have no row yet, and must be there when a change lets it in.
    const isOut = !order.some((row) => this.matchesRow(turn, row));
    return [
      ...leading.map((row) => rows.options[row]),
      ...(fallback === undefined ? [] : [fallback]),
      ...(isOut || !bounds ? this.all.filter(isWanted) : []),
    ];
  }

  private judge(turn: Turn, scorer: Scorer, sharpness: number): Reading {
    const { bounds, matches } = this.expected;
    const last = decide(turn, scorer, LAST_ROLL, BARE);
    const isLastMatch = last.index >= 0 && matches(last.rule, this.shown[last.index]);
    // The chances of the choices that match and of the others. Doing nothing is neither.
    let [chance, rest, agrees] = [Number(isLastMatch), Number(last.index >= 0 && !isLastMatch), isLastMatch];
    if (this.isDrawn) {
      const stretches = new Map<number, Stretch>();
      pick(turn, LAST_ROLL, stretches);
      let highest = 0;
      [chance, rest] = [0, 0];
      for (const [row, stretch] of stretches) {
        const isMatch = row === NO_ROW ? isLastMatch : this.matchesRow(turn, row);
        if (isMatch) chance += stretch.chance;
        else if (row !== NO_ROW || last.index >= 0) rest += stretch.chance;
        if (stretch.chance > highest) [highest, agrees] = [stretch.chance, isMatch];
      }
    }
    const isShared = chance > 0 && chance < CERTAIN;
    const lead = isShared ? logit(chance) : this.lead(turn, sharpness, chance);
    const { atLeast, atMost } = bounds ?? { atLeast: 0.5, atMost: 1 };
    const past = (limit: number): number => (isShared ? logit(Math.min(Math.max(limit, 1 - CERTAIN), CERTAIN)) : 0);
    const margin = Math.min(atLeast > 0 ? lead - past(atLeast) : FAR, atMost < 1 ? past(atMost) - lead : FAR);
    const isMet = bounds ? isWithin(bounds, chance, rest) : chance > 0;
    return { grade: isMet ? MET : lead === -FAR && atLeast > 0 ? SHUT_OUT : LOSING, margin, agrees };
  }

  /** The log-odds of a match, were each row drawn by its score to the power of `sharpness`. */
  private lead(turn: Turn, sharpness: number, chance: number): number {
    const { count, scores } = turn.rows;
    const tops = [0, 0];
    const sides: number[] = [];
    for (let row = 0; row < count; row++) {
      sides[row] = Number(this.matchesRow(turn, row));
      tops[sides[row]] = Math.max(tops[sides[row]], scores[row]);
    }
    if (tops[0] === 0 || tops[1] === 0) return chance > 0 ? FAR : -FAR;
    const sums = [0, 0];
    for (let row = 0; row < count; row++) sums[sides[row]] += exp(sharpness * log(scores[row] / tops[sides[row]]));
    return sharpness * log(tops[1] / tops[0]) + log(sums[1] / sums[0]);
  }
}
