/** Who plays each side. The first is the open brain's or, in a game against the AI, the person's. */
import { computed, signal } from "@preact/signals";
import { loadBrain } from "turnwise";
import { type Entrant, findEntrant } from "turnwise/lab";
import { brain, type GoodBrain, openFile, setting, settingIn, wantedSetting } from "../brain/current.js";
import { toBrainText } from "../brain/sources.js";
import type { Seating } from "../worker/match.js";
import { scene } from "./scene.js";
import { cursor, moment, plays } from "./timeline.js";

/** While a person plays: the open brain's difficulty, or the game's player, that they chose. It changes no setting. */
export const challenge = signal<{ readonly difficulty?: string; readonly player?: string }>();
export const isPersonPlaying = computed(() => challenge.value !== undefined);
/** A player that the game knows by name. By default, the open brain takes the second side. */
export const opponent = signal<string>();

export function entrantOf(name: string, { source, loaded }: GoodBrain): Entrant {
  return { name, brain: toBrainText(source), ...settingIn(loaded, wantedSetting.value) };
}

const openEntrant = computed(() => brain.value && entrantOf("edited", brain.value));

export const seating = computed((): Seating => {
  const open = openEntrant.value;
  const standIn = open ?? findEntrant(scene.value.game, "random");
  const { difficulty, player } = challenge.value ?? { player: opponent.value };
  const own =
    difficulty === undefined ? standIn : { ...standIn, name: `${openFile.value.path} on ${difficulty}`, difficulty };
  const second = player === undefined ? own : findEntrant(scene.value.game, player);
  return { open, role: brain.value?.loaded.name, seats: [isPersonPlaying.value ? undefined : standIn, second] };
});

export const isPersonsTurn = computed(() => isPersonPlaying.value && (moment.value?.turn?.side ?? 1) % 2 === 0);

/** Whether the open brain is what decides for the unit in view. */
export const isOpenBrainsTurn = computed(() => {
  const { side = 0, ownBrain } = moment.value?.turn ?? {};
  return ownBrain === undefined && !scene.value.replay && seating.value.seats[side % 2] === openEntrant.value;
});

/** Who played the move in view or, if it is yet to be played, who will. Missing for the open brain and for a person. */
export const otherPlayer = computed((): string | undefined => {
  const [played, turn] = [plays.value[cursor.value], moment.value?.turn];
  if (played) return played.player;
  if (!turn || isPersonsTurn.value || isOpenBrainsTurn.value || scene.value.replay) return undefined;
  const seat = seating.value.seats[turn.side % 2];
  return (seat?.player === undefined && turn.ownBrain) || seat?.name;
});

/** A person plays in fog and a foe is to move, so nothing that it knows may be shown. */
export const isVeiled = computed(
  () => isPersonPlaying.value && !isPersonsTurn.value && Boolean(moment.value?.isFogged),
);

export const isMoverUnseen = computed(() => {
  const { turn, cast = [], board } = moment.value ?? {};
  return isVeiled.value && !(board?.units ?? cast).some(({ id }) => id === turn?.situation.self);
});

/** What a result is about, in words: the game with the settings that were changed, and the overlays in force. */
export function describeSetup(): string {
  const { title, spec } = scene.value;
  const { difficulty, personality } = setting.value;
  return [
    title,
    ...Object.entries(spec?.settings ?? {}).map(([name, value]) => `${name} ${value}`),
    difficulty && `difficulty ${difficulty}`,
    personality && `personality ${personality}`,
  ]
    .filter(Boolean)
    .join(", ");
}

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
