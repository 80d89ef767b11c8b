/** What the user has clicked, to ask "why not this?". It holds for the moment in view only. */
import { computed, signal } from "@preact/signals";
import type { RuleOption } from "turnwise";
import type { Moment } from "../scene/moment.js";
import { moment } from "../scene/timeline.js";
import { chosen, inspection, ranking } from "./inspection.js";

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

/** The option whose figures are shown: the best that answers the question, or else the choice. */
export function focusAmong(wanted: Query = {}): RuleOption | undefined {
  const rows = [
    ...(chosen.value ? [chosen.value] : []),
    ...ranking.value,
    ...(inspection.value?.explanation.rejected ?? []),
  ];
  const fitting = rows.filter((row) => matches(row, wanted));
  return (
    fitting.find((row) => query.value && matches(row, query.value)) ??
    fitting.find((row) => !("cause" in row && row.cause === "target")) ??
    fitting[0]
  );
}
