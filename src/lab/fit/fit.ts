/** Finds a brain's params from examples: the smallest change that meets expectations, or the nearest to a person's play. */
import type { Overlay } from "../../brain/brain.js";
import { type Fault, type Source, throwFaults } from "../../brain/fault.js";
import { refuseUnknownKeys } from "../../brain/nearest.js";
import type { Setting } from "../../decide/compile/load.js";
import { Random } from "../../math/random.js";
import { type ExpectationResult, judge, type Lesson, readLessons } from "../expectations.js";
import { type Range, rangesIn } from "../ranges.js";
import { SharedBrain } from "../shared-brain.js";
import type { SituationFile } from "../situation-file.js";
import { gatherFaults, naming } from "../thrown.js";
import { type Demonstration, movesOf } from "./demonstrations.js";
import type { Weighted } from "./descent.js";
import { Example, MET } from "./example.js";
import { type Attempt, attempt } from "./obstacles.js";
import { costAt, search } from "./search.js";
import { shrink } from "./shrink.js";
import { type Point, Space } from "./space.js";

export interface FitExamples {
  /** Situations with `expect`. */
  readonly situations?: readonly (SituationFile | Source)[];
  readonly replays?: readonly Demonstration[];
}

/** With a difficulty or a personality, the values are that overlay's. */
export interface FitOptions extends Setting {
  /** The params to move. By default, all that have a range. */
  readonly params?: readonly string[];
}

export interface FittedParam extends Omit<Range, "value"> {
  readonly from: number;
  readonly to: number;
}

/** Why an expectation could not be met. */
export interface Obstacle {
  readonly kind: "ruled out" | "outscored" | "contradiction";
  readonly message: string;
  /** For a contradiction: the others in it, by their places in the result's `expectations`. */
  readonly with: readonly number[];
}

export interface FittedExpectation extends ExpectationResult {
  readonly passedBefore: boolean;
  readonly obstacle?: Obstacle;
}

export interface FitResult {
  readonly changed: boolean;
  /** Only those that move. */
  readonly params: readonly FittedParam[];
  /** For `rewriteBrain`. */
  readonly overlay: Overlay;
  /** With the new values. */
  readonly expectations: readonly FittedExpectation[];
  /** How many passed before and do not now. The search gives up none, so this is a check on it. */
  readonly broken: number;
  /** In what share of the replays' decisions the brain's likeliest choice is the one that was made. */
  readonly imitation?: { readonly decisions: number; readonly before: number; readonly after: number };
}

/** A fit is the same every time. */
const SEED = 1;
/** Replays with more decisions than this are sampled, since the rest would slow the fit and tell it little. */
const MOST_DECISIONS = 2000;

function obstacleOf(
  found: Attempt,
  example: Example,
  lessons: readonly Example[],
  results: readonly ExpectationResult[],
): Obstacle {
  if ("conflict" in found) {
    const others = found.conflict.map((other) => lessons.indexOf(other));
    const names = others.map((index) => [`"${results[index].name}"`, results[index].file].filter(Boolean).join(" in "));
    const message = `it contradicts ${names.join(" together with ")}: no values were found that meet ${others.length > 1 ? "them all" : "both"}`;
    return { kind: "contradiction", message, with: others };
  }
  const hidden = example.axes.length === 0 ? ". Its difficulty, its personality or its unit has values of its own" : "";
  return "isShutOut" in found && found.isShutOut
    ? { kind: "ruled out", message: `it is ruled out, whatever the params${hidden}`, with: [] }
    : {
        kind: "outscored",
        message: `no values within the params' ranges give it the chance that it needs${hidden}`,
        with: [],
      };
}

/** The best point, and what stands in the way of each lesson that it does not meet. */
function solve(lessons: readonly Example[], moves: readonly Example[], space: Space): [Point, Map<Example, Attempt>] {
  const random = new Random(SEED);
  const metAt = (point: Point): Example[] => lessons.filter((lesson) => lesson.review(point).grade === MET);
  // A lesson counts for more than all the moves, and one that passes already for more than all the other lessons.
  const unit = moves.length > 0 ? 8 * moves.length : 1;
  const weigh = (kept: readonly Example[]): Weighted[] => [
    ...lessons.map((example) => ({ example, weight: unit * (kept.includes(example) ? 4 * lessons.length : 1) })),
    ...moves.map((example) => ({ example, weight: 1 })),
  ];
  const weighted = weigh(metAt(space.origin));
  let point = search(weighted, space, space.origin, random);
  const attempts = new Map<Example, Attempt>();
  for (const lesson of lessons) {
    if (lesson.review(point).grade === MET) continue;
    const found = attempt(lesson, metAt(point), space, point, random);
    if ("point" in found) point = found.point;
    attempts.set(lesson, found);
  }
  if (moves.length === 0) point = shrink(metAt(point), space, point, random);
  const written = point.reduce((now: Point, _, axis) => space.rounded(now, axis), point);
  // Rounding may cost a move or two, but must cost no lesson.
  return [costAt(weighted, written) < costAt(weighted, point) + Math.max(unit / 8, 0.1) ? written : point, attempts];
}

/** Throws an `InputError` if the brain or a situation has faults. It changes nothing, and plays no battle. */
export function fit(brain: Source, examples: FitExamples, options: FitOptions = {}): FitResult {
  refuseUnknownKeys("a fit's examples", examples, ["situations", "replays"]);
  refuseUnknownKeys("a fit's options", options, ["difficulty", "personality", "params"]);
  const { situations = [], replays = [] } = examples;
  const target = { difficulty: options.difficulty, personality: options.personality };
  const shared = new SharedBrain(brain);
  const faults: Fault[] = [];
  const written: Lesson[] = situations.flatMap(
    (input) => gatherFaults(faults, () => readLessons(shared, input, target)) ?? [],
  );
  throwFaults(faults);
  const before = written.map((lesson) => judge(shared, lesson));
  const recorded = replays.flatMap((it, index) =>
    naming(it.file ?? `replay ${index + 1}`, () => movesOf(it, brain, target)),
  );
  const [first] = [...written, ...recorded];
  if (!first)
    throw new Error(
      'There is nothing to fit. Give situations with "expect", or replays in which a player had a choice.',
    );

  const { params: declared } = shared.load(first.situation)[1].outline(target);
  const space = new Space(rangesIn(declared, brain.file ?? "The brain", options.params));
  const stride = Math.ceil(recorded.length / MOST_DECISIONS);
  const lessons = written.map((lesson) => new Example(lesson, shared, space, target));
  const moves = recorded.flatMap((expected, index) =>
    index % stride === 0 ? new Example(expected, shared, space, target) : [],
  );
  const [point, attempts] = solve(lessons, moves, space);

  const params = space.ranges.flatMap(({ value: from, ...range }, axis) => {
    const to = space.valueOn(axis, point[axis]);
    return to === from ? [] : { ...range, from, to };
  });
  const overlay = { params: Object.fromEntries(params.map(({ name, to }) => [name, to])) };
  // The verdicts come from the same code as `turnwise test`'s, and not from the search's own.
  const after = written.map((lesson) => judge(shared, lesson, params.length > 0 ? { ...target, overlay } : undefined));
  const expectations = after.map((result, index): FittedExpectation => {
    const found = result.passed ? undefined : attempts.get(lessons[index]);
    return {
      ...result,
      passedBefore: before[index].passed,
      ...(found && { obstacle: obstacleOf(found, lessons[index], lessons, after) }),
    };
  });
  const agreement = (at: Point): number => moves.filter((move) => move.review(at).agrees).length / moves.length;
  return {
    changed: params.length > 0,
    params,
    overlay,
    expectations,
    broken: expectations.filter(({ passed, passedBefore }) => passedBefore && !passed).length,
    ...(moves.length > 0 && {
      imitation: { decisions: moves.length, before: agreement(space.origin), after: agreement(point) },
    }),
  };
}
