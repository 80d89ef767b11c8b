/** Where no number can teach a move, a small change to the rules may: a `prefer` for a target, or a gambit for an action. */
import type { Rule } from "turnwise";
import type { GoodBrain } from "../brain/current.js";
import { brainField } from "../brain/parts.js";
import { addRule } from "../brain/rule-edits.js";
import { ruleEntries } from "../brain/rule-entries.js";
import { numberFacts } from "../brain/vocabulary.js";
import { openRule } from "../rules/selection.js";
import { inspection } from "../why/inspection.js";
import { actionName } from "../why/labels.js";
import { namedRules, passesWith } from "./fitting.js";
import type { Lesson } from "./lessons.js";
import { fits, type Pattern } from "./test-file.js";

export interface RuleChange {
  readonly label: string;
  /** The rules as they would be. */
  readonly rules: readonly Rule[];
  apply(): void;
}

const MOST_OFFERED = 4;
/** Each is tried on every lesson, on the page's own thread. */
const MOST_TRIED = 12;

/** Each preference by which the rule at `place` would keep what is wanted, and drop something else. */
function preferences(wanted: Pattern, place: number): RuleChange[] {
  const { explanation, evaluate } = inspection.value ?? {};
  const { field, isLocked, name } = ruleEntries.value[place];
  // A preference comes before the score, so a rule that weighs several factors would stop weighing them.
  if (!explanation || !evaluate || isLocked || Object.keys(field.value?.score ?? {}).length > 1) return [];
  const rows = [...explanation.options, ...explanation.rejected.filter(({ cause }) => cause === "prefer")].filter(
    ({ rule }) => rule === name,
  );
  const rules = namedRules();
  const [former] = Object.entries(rules[place].prefer ?? {});
  return numberFacts.value.flatMap(({ value: fact, label }) =>
    (["lowest", "highest"] as const).flatMap((end) => {
      const values = rows.map(({ option }) => evaluate(fact)[option] ?? Number.NaN);
      const extreme = (end === "lowest" ? Math.min : Math.max)(...values);
      const kept = rows.filter((_, index) => values[index] === extreme);
      if (kept.length === rows.length || !kept.some((row) => fits(row, wanted))) return [];
      const prefer = { [end]: fact } as Rule["prefer"];
      return {
        label: `In rule ${place + 1}, prefer the ${end} ${label}${former ? `, in place of the ${former.join(" ")}` : ""}`,
        rules: rules.with(place, { ...rules[place], prefer }),
        apply: () => ruleEntries.value[place].field.at("prefer").set(prefer),
      };
    }),
  );
}

/** It is left open, since it will want a condition. */
function gambit({ action }: Pattern, place: number): RuleChange[] {
  if (action === undefined || brainField("pick").value !== "first") return [];
  const apply = (): void => {
    addRule({ do: action }, place);
    openRule.value = place;
  };
  const label = `Add a rule for ${actionName(action)} before rule ${place + 1}`;
  return [{ label, rules: namedRules().toSpliced(place, 0, { do: action }), apply }];
}

/** Changes at the rule that made the choice on the turn in view, with which all of `lessons` would pass. */
export function ruleChangesFor(wanted: Pattern, { source }: GoodBrain, lessons: readonly Lesson[]): RuleChange[] {
  const place = ruleEntries.value.findIndex(({ name }) => name === inspection.value?.explanation.choice?.rule);
  if (place < 0) return [];
  return [...gambit(wanted, place), ...preferences(wanted, place)]
    .slice(0, MOST_TRIED)
    .filter(({ rules }) => passesWith(source, rules, lessons))
    .slice(0, MOST_OFFERED);
}
