/** Facts that the user has overridden, for the moment in view only. */
import { computed, signal } from "@preact/signals";
import type { Id, SituationData } from "turnwise";
import type { PlainValue } from "turnwise/inspect";
import type { Moment } from "../scene/moment.js";
import { moment } from "../scene/timeline.js";

export interface Supposition {
  /** Missing for a fact of the world. */
  readonly unit?: Id;
  readonly fact: string;
  readonly value: PlainValue;
}

const NONE: readonly Supposition[] = [];
const held = signal<{ readonly at?: Moment; readonly all: readonly Supposition[] }>({ all: NONE });

export const suppositions = computed(() => (held.value.at === moment.value ? held.value.all : NONE));

export function suppose(all: readonly Supposition[]): void {
  held.value = { at: moment.value, all };
}

type Facts = Readonly<Record<string, unknown>>;

/** The game's code is not there to work facts out again, but `hpShare` is known to follow `hp` and `maxHp`. */
function withShares<Unit extends Facts>(unit: Unit, changed: Facts): Unit {
  const facts: Record<string, unknown> = { ...unit, ...changed };
  for (const share of Object.keys(unit).filter((name) => /.Share$/.test(name) && !(name in changed))) {
    const part = share.replace(/Share$/, "");
    const whole = wholeOf(part);
    if ((part in changed || whole in changed) && facts[whole])
      facts[share] = Number(facts[part]) / Number(facts[whole]);
  }
  return facts as Unit;
}

/** The fact that is the most that `part` can be: `maxHp` for `hp`. */
export const wholeOf = (part: string): string => `max${part.charAt(0).toUpperCase()}${part.slice(1)}`;

function changesTo(unit: Id | undefined): Record<string, PlainValue> {
  return Object.fromEntries(
    suppositions.value.filter((one) => one.unit === unit).map(({ fact, value }) => [fact, value]),
  );
}

export function supposedUnit<Unit extends Facts & { readonly id: Id }>(unit: Unit): Unit {
  return withShares(unit, changesTo(unit.id));
}

export const supposedSituation = computed((): SituationData | undefined => {
  const data = moment.value?.turn?.situation;
  if (!data || suppositions.value.length === 0) return data;
  const units = data.units && { units: data.units.map(supposedUnit) };
  return { ...data, ...units, world: { ...data.world, ...changesTo(undefined) } };
});
