/**
 * Facts that the user has overridden, for the moment in view only. They are laid over the recorded situation at once.
 * A live game is then asked too, since its options and other facts may follow from them.
 */
import { computed, signal } from "@preact/signals";
import type { Id, SituationData } from "turnwise";
import type { PlainValue } from "turnwise/inspect";
import type { Moment, Supposition, Turn } from "../scene/moment.js";
import { supposeInGame } from "../scene/playback.js";
import { moment } from "../scene/timeline.js";

const NONE: readonly Supposition[] = [];
const held = signal<{
  readonly at?: Moment;
  readonly all: readonly Supposition[];
  readonly turn?: Turn;
  readonly isAnswered?: boolean;
}>({
  all: NONE,
});

export const suppositions = computed(() => (held.value.at === moment.value ? held.value.all : NONE));

const isSame = (a: unknown, b: unknown): boolean => JSON.stringify(a) === JSON.stringify(b);

/** The suppositions that differ from what is so. */
export const changedFacts = computed((): readonly Supposition[] => {
  const { units, world } = moment.value?.turn?.situation ?? {};
  const changed = suppositions.value.filter(
    ({ unit, fact, value }) =>
      !isSame(value, (unit === undefined ? world : units?.find(({ id }) => id === unit))?.[fact]),
  );
  return changed.length > 0 ? changed : NONE;
});

/** Those that only the brain sees: the game has not worked its options and other facts out from them. */
export const unworked = computed(() => {
  const { isAnswered, turn } = held.value;
  return changedFacts.value.filter(
    ({ unit, fact }) => isAnswered && !turn?.reworked?.some((one) => one.unit === unit && one.fact === fact),
  );
});

/** The turn in view, as the game has it under the suppositions. */
export const supposedTurn = computed(() => (suppositions.value.length > 0 && held.value.turn) || moment.value?.turn);

export async function suppose(all: readonly Supposition[]): Promise<void> {
  // The game's last answer stands until the next, so that a drag does not flicker.
  const asked = {
    at: moment.value,
    all,
    turn: supposedTurn.value,
    isAnswered: held.value.isAnswered && all.length === suppositions.value.length,
  };
  held.value = asked;
  const turn = await supposeInGame(all);
  if (held.value.at === asked.at) held.value = { ...held.value, turn, isAnswered: true };
}

type Facts = Readonly<Record<string, unknown>>;

/** Even without the game's code, `hpShare` is known to follow `hp` and `maxHp`. */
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
  const data = supposedTurn.value?.situation;
  if (!data || suppositions.value.length === 0) return data;
  const units = data.units && { units: data.units.map(supposedUnit) };
  return { ...data, ...units, world: { ...data.world, ...changesTo(undefined) } };
});
