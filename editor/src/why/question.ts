/** What the user has clicked, to ask "why not this?". It holds for the moment in view only. */
import { computed, signal } from "@preact/signals";
import type { Explanation, RuleOption } from "turnwise";
import { chosenRow } from "turnwise/inspect";
import type { Moment } from "../scene/moment.js";
import { moment } from "../scene/timeline.js";
import { account, rank } from "./account.js";
import { inspection } from "./inspection.js";

/** An action, a target, a cell or an option. */
export type Query = Partial<RuleOption>;

const asked = signal<{ readonly at?: Moment; readonly query?: Query }>({});

export const query = computed(() => (asked.value.at === moment.value ? asked.value.query : undefined));

export const isAsked = (wanted: Query): boolean => JSON.stringify(wanted) === JSON.stringify(query.value);

/** Asking the same again puts the question away. */
export function ask(wanted: Query | undefined): void {
  asked.value = { at: moment.value, query: wanted && !isAsked(wanted) ? wanted : undefined };
}

export function matches(row: RuleOption, wanted: Query): boolean {
  return Object.entries(wanted).every(([key, value]) => row[key as keyof RuleOption] === value);
}

/** The open brain's option whose figures its forms show. */
export const focusAmong = (wanted: Query = {}): RuleOption | undefined =>
  focusIn(inspection.value?.explanation, wanted);

/** The option that the stage draws for a question, by whichever brain plays the unit. */
export const focusOnStage = (wanted: Query): RuleOption | undefined => focusIn(account.value, wanted);

/** The best that answers the question, or else the choice. */
function focusIn(explanation: Explanation | undefined, wanted: Query): RuleOption | undefined {
  if (!explanation) return undefined;
  const rows = [chosenRow(explanation) ?? [], rank(explanation), explanation.rejected].flat();
  const fitting = rows.filter((row) => matches(row, wanted));
  return (
    fitting.find((row) => query.value && matches(row, query.value)) ??
    fitting.find((row) => !("cause" in row && row.cause === "target")) ??
    fitting[0]
  );
}
