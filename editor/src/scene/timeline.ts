/** The moments of the battle so far, and the one in view. */
import { computed, signal } from "@preact/signals";
import type { Id, Team } from "turnwise";
import type { Character, Moment, Played } from "./moment.js";

export const moments = signal<readonly Moment[]>([]);
/** One for each moment but the last. `by` tells whether the same player still has that side. */
export const plays = signal<readonly (Played & { readonly by: string })[]>([]);
export const cursor = signal(0);

export const moment = computed((): Moment | undefined => moments.value[cursor.value]);

/** The turn in view or, at the end of a battle, its last. */
export const recordedTurn = computed(() => moment.value?.turn ?? moments.value[cursor.value - 1]?.turn);

/** Of a unit that is out of sight, only the id is known. */
export function characterOf(id: Id | undefined, at = moment.value): Character {
  return at?.cast.find((unit) => unit.id === id) ?? { id: id ?? "" };
}

/** A unit's name, or its id where that is all that tells it from another. */
export function nameOf(id: Id | undefined, at = moment.value): string {
  const { name, team } = characterOf(id, at);
  if (!name) return String(id).trim();
  const twins = at?.cast.filter((unit) => unit.name === name) ?? [];
  if (twins.length < 2) return String(name);
  return twins.filter((unit) => unit.team === team).length > 1 ? String(id) : `${team} ${name}`;
}

/** Which of the four looks a team has. The first is blue and the second orange, so teams named for colours swap to suit. */
export function teamLook(team: unknown): number {
  const teams = moment.value?.teams ?? [];
  const isSwapped = /red/i.test(String(teams[0])) || /blue/i.test(String(teams[1]));
  const place = Math.max(teams.indexOf(team as Team), 0) % 4;
  return isSwapped && place < 2 ? 1 - place : place;
}

export const teamColor = (team: unknown): string => `var(--team-${teamLook(team)})`;

/** How much HP a unit has gained since the moment before. */
export function hpChange({ id, hp }: Character): number {
  const before = moments.value[cursor.value - 1]?.cast.find((unit) => unit.id === id)?.hp;
  return typeof hp === "number" && typeof before === "number" ? hp - before : 0;
}

export const cellOf = (id: Id | undefined): number | undefined =>
  moment.value?.board?.units.find((unit) => unit.id === id)?.cell;

export const unitAt = (cell: number): Id | undefined =>
  moment.value?.board?.units.find((unit) => (unit.cells ?? [unit.cell]).includes(cell))?.id;
