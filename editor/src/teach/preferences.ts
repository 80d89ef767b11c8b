/** Where no number tells two targets apart, a rule's `prefer` may. These are the ones that would meet the lessons. */
import type { Rule } from "turnwise";
import type { GoodBrain } from "../brain/current.js";
import { ruleEntries } from "../brain/rule-entries.js";
import { numberFacts } from "../brain/vocabulary.js";
import { inspection } from "../why/inspection.js";
import { passesWith } from "./fitting.js";
import type { Lesson } from "./lessons.js";
import { fits, type Pattern } from "./test-file.js";

export interface Preference {
  /** As in "the lowest target's hp". */
  readonly label: string;
  apply(): void;
}

const MOST_OFFERED = 4;
/** Each is tried on every lesson, on the page's own thread. */
const MOST_TRIED = 12;

/** For the rule that made the choice on the turn in view, so that it takes what is `wanted` and keeps all of `lessons`. */
export function preferencesFor(wanted: Pattern, { source }: GoodBrain, lessons: readonly Lesson[]): Preference[] {
  const { explanation, evaluate } = inspection.value ?? {};
  const place = ruleEntries.value.findIndex(({ name }) => name === explanation?.choice?.rule);
  const { field, isLocked, name } = ruleEntries.value[place] ?? {};
  // A preference comes before the score, so a rule that weighs several factors would stop weighing them.
  if (!explanation || !evaluate || !field || isLocked || Object.keys(field.value?.score ?? {}).length > 1) return [];
  const rows = [...explanation.options, ...explanation.rejected.filter(({ cause }) => cause === "prefer")].filter(
    ({ rule }) => rule === name,
  );
  const likely = numberFacts.value.flatMap(({ value: fact, label }) =>
    (["lowest", "highest"] as const).flatMap((end) => {
      const values = rows.map(({ option }) => evaluate(fact)[option] ?? Number.NaN);
      const extreme = (end === "lowest" ? Math.min : Math.max)(...values);
      const kept = rows.filter((_, index) => values[index] === extreme);
      const isApt = kept.length < rows.length && kept.some((row) => fits(row, wanted));
      return isApt ? { label: `the ${end} ${label}`, prefer: { [end]: fact } as Rule["prefer"] } : [];
    }),
  );
  return likely
    .slice(0, MOST_TRIED)
    .filter(({ prefer }) => passesWith(source, place, { prefer }, lessons))
    .slice(0, MOST_OFFERED)
    .map(({ label, prefer }) => ({ label, apply: () => ruleEntries.value[place].field.at("prefer").set(prefer) }));
}
