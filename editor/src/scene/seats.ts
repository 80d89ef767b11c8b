/** Who plays each side. The first is the open brain's or, in a game against the AI, the person's. */
import { computed, signal } from "@preact/signals";
import { loadBrain } from "turnwise";
import { type Entrant, findEntrant } from "turnwise/lab";
import { brain, type GoodBrain, settingIn, wantedSetting } from "../brain/current.js";
import { toBrainText } from "../brain/sources.js";
import type { Seating } from "../worker/match.js";
import { scene } from "./scene.js";
import { cursor, moment, plays } from "./timeline.js";

export const isPersonPlaying = signal(false);
/** A player that the game knows by name. By default, the open brain takes the second side. */
export const opponent = signal<string>();

export function entrantOf(name: string, { source, loaded }: GoodBrain): Entrant {
  return { name, brain: toBrainText(source), ...settingIn(loaded, wantedSetting.value) };
}

const openEntrant = computed(() => brain.value && entrantOf("edited", brain.value));

export const seating = computed((): Seating => {
  const open = openEntrant.value;
  const standIn = open ?? findEntrant(scene.value.game, "random");
  const second = opponent.value === undefined ? standIn : findEntrant(scene.value.game, opponent.value);
  return { open, role: brain.value?.loaded.name, seats: [isPersonPlaying.value ? undefined : standIn, second] };
});

export const isPersonsTurn = computed(() => isPersonPlaying.value && (moment.value?.turn?.side ?? 1) % 2 === 0);

/** Whether the open brain is what decides for the unit in view. */
export const isOpenBrainsTurn = computed(() => {
  const { side = 0, hasOwnBrain } = moment.value?.turn ?? {};
  return !hasOwnBrain && !scene.value.replay && seating.value.seats[side % 2] === openEntrant.value;
});

/** Stays the same for as long as the side to move would decide the same. */
export const playerKey = computed(() =>
  scene.value.replay ? "replay" : JSON.stringify(seating.value.seats[(moment.value?.turn?.side ?? 0) % 2] ?? "person"),
);

/** What was done at the moment in view, unless an edit since then may have changed it. */
export const standingPlay = computed(() => {
  const played = plays.value[cursor.value];
  return played?.by === playerKey.value ? played : undefined;
});

/** The players that the game knows by name. */
export const stockPlayers = computed((): string[] => {
  const { game } = scene.value;
  const levels = game.brain ? loadBrain(game, game.brain).difficulties : [];
  return [...levels, "random", ...Object.keys(game.players ?? {})];
});
