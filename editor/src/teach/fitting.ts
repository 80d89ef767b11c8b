/**
 * Fits the open brain's numbers to its lessons, with the lab's `fit`. That moves params which have a range, so it is
 * given an heir of the brain in which every number that may move is such a param.
 */
import type { Rule, Setting } from "turnwise";
import { parseYaml } from "turnwise/formats";
import type { FittedExpectation, SituationFile } from "turnwise/lab";
import { type GoodBrain, tryLoading } from "../brain/current.js";
import { destination } from "../brain/destination.js";
import { asOneStep } from "../brain/field.js";
import { ruleEntries } from "../brain/rule-entries.js";
import { toBrainText, type Written } from "../brain/sources.js";
import { tidy } from "../ui/scale.js";
import type { Thread } from "../worker/thread.js";
import { type Dial, dialsByKind } from "./dials.js";
import { checkLesson, isPassing, type Lesson } from "./lessons.js";

/** The new value of each number that moves. */
type Moves = ReadonlyMap<Dial, number>;

export interface Proposal {
  readonly moves: Moves;
  /** The brain as it would be. */
  readonly fitted?: GoodBrain;
  /** The lessons as they would stand. */
  readonly results: readonly FittedExpectation[];
}

const paramOf = (dial: Dial, dials: readonly Dial[]): string => dial.param ?? `dial${dials.indexOf(dial)}_`;

/** The rules in force. One with no name is known by its sentence, which a change to it would alter, so it gets that name. */
export const namedRules = (): Rule[] =>
  ruleEntries.value.map(({ field, name }) => {
    const { before, ...rule } = { ...field.value, name };
    return rule;
  });

/** `here` is laid on at the destination, and `forAll` at the top level. */
function heirWith(parent: Written, here: object, forAll: object = {}): Written {
  const [kind, name] = destination.value;
  const text = JSON.stringify({
    turnwise: 2,
    extends: "./parent",
    ...(kind ? { [kind]: { [name]: here } } : here),
    ...forAll,
  });
  return { ...parseYaml(text, { file: "the fitted brain" }), text, parent, resolve: () => parent };
}

/** Whether all of `lessons` would pass with these rules in place of those in force. */
export function passesWith(parent: Written, rules: readonly Rule[], lessons: readonly Lesson[]): boolean {
  const heir = heirWith(parent, { replace: ["rules"], rules });
  return lessons.every((lesson) => isPassing(checkLesson(lesson, heir)));
}

function heirOf(parent: Written, dials: readonly Dial[], moves: Moves = new Map()): Written {
  const rules = namedRules();
  for (const [place, rule] of rules.entries())
    for (const dial of dials) Object.assign(rule, dial.patch?.(rule, place, `params.${paramOf(dial, dials)}`));
  const [kind] = destination.value;
  const base = tryLoading(parent)?.loaded.outline().params ?? {};
  const params = dials.map((dial) => {
    // Under an overlay, the brain's own values stay as they are.
    const value = (kind ? base[paramOf(dial, dials)]?.value : moves.get(dial)) ?? dial.value;
    return [paramOf(dial, dials), { value, min: Math.min(dial.min, value), max: Math.max(dial.max, value) }];
  });
  const own = dials.some(({ patch }) => patch) && { replace: ["rules"], rules };
  const overlay = { ...own, params: Object.fromEntries([...moves].map(([dial, to]) => [paramOf(dial, dials), to])) };
  return heirWith(parent, overlay, { params: Object.fromEntries(params) });
}

/** A reason as the designer wrote the rule: with numbers, in place of the params that stood in for them. */
function withNumbers(reason: string, dials: readonly Dial[], moves: Moves): string {
  return reason
    .replace(/, params\.dial\d+_ is [^,)]+|params\.dial\d+_ is [^,)]+, /g, "")
    .replace(/params\.dial(\d+)_/g, (_, index) => String(moves.get(dials[index]) ?? dials[index].value));
}

/** The fit moves a number as little as it can, to "under 41.3%". Each goes on to its next step, if that costs no lesson. */
function rounded(moves: Moves, countPassing: (moves: Moves) => number): Moves {
  let best = moves;
  for (const [dial, to] of moves) {
    const { step, value } = dial;
    if (step === undefined) continue;
    const next = new Map(best).set(dial, tidy((to > value ? Math.ceil : Math.floor)(tidy(to / step)) * step));
    if (countPassing(next) >= countPassing(best)) best = next;
  }
  return best;
}

/** A change to an overlay bears only on the lessons that were given under it. */
function bearsOn({ source }: Lesson, target: Setting): boolean {
  const { expect = [], ...data } = source.data as SituationFile;
  return Object.entries(target).every(([kind, name]) =>
    expect.some((one) => (one[kind as keyof Setting] ?? data[kind as keyof Setting]) === name),
  );
}

const countUnmet = ({ results }: Proposal): number => results.filter(({ passed }) => !passed).length;

export async function propose({ source }: GoodBrain, all: readonly Lesson[], thread: Thread): Promise<Proposal> {
  const [kind, name] = destination.value;
  const target: Setting = kind ? { [kind]: name } : {};
  // One with a fault is listed as failing, and is left out here.
  const lessons = all
    .map((lesson) => checkLesson(lesson, source))
    .filter((lesson) => !lesson.error && bearsOn(lesson, target));
  let best: Proposal = {
    moves: new Map(),
    results: lessons.flatMap(({ results }) => results.map((one) => ({ ...one, passedBefore: one.passed }))),
  };
  const texts = lessons.map(({ path: file, text }) => ({ file, text }));
  const dials: Dial[] = [];
  for (const more of dialsByKind(lessons)) {
    if (countUnmet(best) === 0) break;
    dials.push(...more);
    const found = await thread.call((engine) => engine.fitLessons(toBrainText(heirOf(source, dials)), texts, target));
    const exact = found.params.map(({ name, to }) => [dials.find((dial) => paramOf(dial, dials) === name), to]);
    const moves = rounded(new Map(exact as [Dial, number][]), (tried) => {
      const heir = heirOf(source, dials, tried);
      return lessons.filter((lesson) => isPassing(checkLesson(lesson, heir))).length;
    });
    const results = found.expectations.map((one) => ({
      ...one,
      reasons: one.reasons.map((reason) => withNumbers(reason, dials, moves)),
    }));
    const proposal = { moves, results, fitted: tryLoading(heirOf(source, dials, moves)) };
    if (best.moves.size === 0 || countUnmet(proposal) < countUnmet(best)) best = proposal;
  }
  return best;
}

/** At the destination, as one step to undo. */
export function apply({ moves }: Proposal): void {
  asOneStep(() => {
    for (const [dial, to] of moves) dial.set(to);
  });
}
