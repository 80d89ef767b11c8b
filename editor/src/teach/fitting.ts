/**
 * Fits the open brain's numbers to its lessons, with the lab's `fit`. That moves params which have a range, so it is
 * given an heir of the brain in which every param has one. If those are not enough, the rules' weights become params too.
 */
import { batch } from "@preact/signals";
import type { Setting } from "turnwise";
import { parseYaml } from "turnwise/formats";
import type { FittedExpectation, SituationFile } from "turnwise/lab";
import { type GoodBrain, openFile, outline, tryLoading } from "../brain/current.js";
import { destination } from "../brain/destination.js";
import { setParam } from "../brain/parts.js";
import { ruleEntries } from "../brain/rule-entries.js";
import { toBrainText, type Written } from "../brain/sources.js";
import type { Thread } from "../worker/thread.js";
import { checkLesson, type Lesson } from "./lessons.js";

/** A number that the fit may move. */
interface Dial {
  /** Of its param in the heir. */
  readonly name: string;
  readonly label: string;
  readonly value: number;
  readonly min: number;
  readonly max: number;
  /** The place of the rule whose weight it is. */
  readonly rule?: number;
}

export interface Move extends Dial {
  readonly to: number;
}

export interface Proposal {
  readonly moves: readonly Move[];
  /** The brain as it would be. */
  readonly fitted?: GoodBrain;
  /** The lessons as they would stand. */
  readonly results: readonly FittedExpectation[];
}

/** Past this, moving weights would be slow, and the change too wide to look over. */
const MOST_WEIGHTS = 40;
const ROOM = 4;

function paramDials(): Dial[] {
  return Object.entries(outline.value?.params ?? {}).flatMap(([name, { value, ...range }]) => {
    const reach = ROOM * Math.max(Math.abs(value), 0.25);
    const { min = value < 0 ? -reach : 0, max = reach } = range;
    return min < max ? { name, label: name, value, min: Math.min(min, value), max: Math.max(max, value) } : [];
  });
}

function weightDials(): Dial[] {
  const dials = ruleEntries.value.flatMap(({ field, isLocked, name }, rule): Dial[] => {
    const { weight: value = 1, enabled } = field.value ?? {};
    if (typeof value !== "number" || isLocked || enabled === false) return [];
    const label = `the weight of ${field.value?.name === undefined ? `rule ${rule + 1}` : name}`;
    // At 0 a rule would be switched off, which is the designer's to do.
    return [{ name: `weightOfRule${rule + 1}_`, label, value, min: value / 20, max: Math.max(10, ROOM * value), rule }];
  });
  return dials.length > MOST_WEIGHTS ? [] : dials;
}

function heirOf(parent: Written, dials: readonly Dial[], moves: readonly Move[] = []): Written {
  const rules = ruleEntries.value.map(({ field, name }, place) => {
    const { before, ...rule } = field.value ?? {};
    const dial = dials.find((one) => one.rule === place);
    // A rule with no name is known by its sentence, which would otherwise speak of this param.
    return dial ? { ...rule, name, weight: `params.${dial.name}` } : rule;
  });
  const [kind, name] = destination.value;
  const base = tryLoading(parent)?.loaded.outline().params ?? {};
  const moved = (dial: Dial): number | undefined => moves.find((move) => move.name === dial.name)?.to;
  // Under an overlay, the brain's own values stay as they are.
  const usualValue = (dial: Dial): number => (kind ? base[dial.name]?.value : moved(dial)) ?? dial.value;
  const params = dials.map((dial) => {
    const value = usualValue(dial);
    return [dial.name, { value, min: Math.min(dial.min, value), max: Math.max(dial.max, value) }];
  });
  const own = dials.some(({ rule }) => rule !== undefined) && { replace: ["rules"], rules };
  const overlay = { ...own, params: Object.fromEntries(moves.map((move) => [move.name, move.to])) };
  const data = {
    turnwise: 2,
    extends: "./parent",
    params: Object.fromEntries(params),
    ...(kind ? { [kind]: { [name]: overlay } } : own),
  };
  const text = JSON.stringify(data);
  return { ...parseYaml(text, { file: "the fitted brain" }), text, parent, resolve: () => parent };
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
    moves: [],
    results: lessons.flatMap(({ results }) => results.map((one) => ({ ...one, passedBefore: one.passed }))),
  };
  const [params, weights] = [paramDials(), weightDials()];
  for (const dials of [params, weights.length > 0 ? [...params, ...weights] : []]) {
    if (dials.length === 0 || countUnmet(best) === 0) continue;
    const texts = lessons.map(({ path: file, text }) => ({ file, text }));
    const found = await thread.call((engine) => engine.fitLessons(toBrainText(heirOf(source, dials)), texts, target));
    const moves = dials.flatMap((dial) =>
      found.params.filter((param) => param.name === dial.name).map(({ to }) => ({ ...dial, to })),
    );
    const proposal = { moves, results: found.expectations, fitted: tryLoading(heirOf(source, dials, moves)) };
    if (best.moves.length === 0 || countUnmet(proposal) < countUnmet(best)) best = proposal;
  }
  return best;
}

/** At the destination, as one step to undo. */
export function apply({ moves }: Proposal): void {
  const file = openFile.value;
  const past = [...file.history.past.value, file.text.value];
  batch(() => {
    for (const { name, rule, to } of moves) {
      if (rule === undefined) setParam(name, to);
      else ruleEntries.value[rule].field.at("weight").set(to);
    }
    file.history.past.value = past;
  });
}
