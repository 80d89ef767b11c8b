/** Runs, pauses and steps the battle. Each move is shown as an intent first, and carried out after a pause. */

import { batch, signal } from "@preact/signals";
import type { Explanation, Id } from "turnwise";
import { describeError } from "../files/server.js";
import { preference } from "../files/storage.js";
import { clamp } from "../ui/scale.js";
import { Thread } from "../worker/thread.js";
import { type Moment, momentOf, type Supposition, type Turn } from "./moment.js";
import { scene } from "./scene.js";
import { isPersonsTurn, playerKey, seating, standingPlay } from "./seats.js";
import { cursor, moment, moments, plays } from "./timeline.js";

/** How long an intent is shown at each pace, in milliseconds. */
export const PACES: Readonly<Record<string, number>> = { "½×": 2400, "1×": 1200, "3×": 400, Max: 0 };

export const pace = preference("pace", "1×");
export const seed = signal(1);
export const isRunning = signal(false);
export const isThinking = signal(false);
export const failure = signal<string>();

let thread: Thread | undefined;
/** Counts the user's orders, so that a run can tell that it has been overtaken. */
let order = 0;
let thought: Promise<unknown> = Promise.resolve();

async function think(work: (thread: Thread) => Promise<void>): Promise<void> {
  if (!thread) return;
  batch(() => {
    isThinking.value = true;
    failure.value = undefined;
  });
  thought = work(thread).catch(async (error) => {
    failure.value = await describeError(error);
  });
  await thought;
  isThinking.value = false;
}

export async function restart(newSeed = seed.value): Promise<void> {
  const { spec, situation, board, replay } = scene.value;
  pause();
  if (thread?.spec !== spec || isThinking.value) {
    thread?.stop();
    thread = spec && new Thread(spec);
  }
  const begin = (first: Moment[]): void =>
    batch(() => {
      moments.value = first;
      plays.value = [];
      cursor.value = 0;
    });
  batch(() => {
    begin(situation ? [momentOf(situation, board)] : []);
    seed.value = replay?.seed ?? newSeed;
    isThinking.value = false;
    failure.value = undefined;
  });
  await think(async (worker) =>
    begin([await worker.call((engine) => engine.start(seed.value, seating.value, replay?.units))]),
  );
}

/** Settles what is done at the moment in view, without moving on. A new decision replaces all that followed the old. */
export async function decide(personsOption?: number): Promise<boolean> {
  if (isThinking.value) await thought;
  if (personsOption === undefined && standingPlay.value) return true;
  const [step, by, { replay }] = [cursor.value, playerKey.value, scene.value];
  const option = replay ? replay.options[step] : personsOption;
  if (!moment.value?.turn || isThinking.value || (option === undefined && (replay || isPersonsTurn.value)))
    return false;
  await think(async (worker) => {
    const [played, next] = await worker.call((engine) => engine.advance(step, seating.value, option));
    batch(() => {
      moments.value = [...moments.value.slice(0, step + 1), next];
      plays.value = [...plays.value.slice(0, step), { ...played, by }];
      cursor.value = Math.min(cursor.value, step + 1);
    });
  });
  return plays.value[step]?.by === by && failure.value === undefined;
}

/** The turn in view with some facts changed, if there is a game to ask and it can make sense of them. */
export async function supposeInGame(all: readonly Supposition[]): Promise<Turn | undefined> {
  const step = cursor.value;
  return thread?.call((engine) => engine.suppose(step, seating.value, all)).catch(() => undefined);
}

/** The reasons of whoever plays the unit in view, where that is a brain. */
export async function explainInGame(all: readonly Supposition[]): Promise<Explanation | undefined> {
  const step = cursor.value;
  return thread?.call((engine) => engine.explain(step, seating.value, all)).catch(() => undefined);
}

/** Has another of the person's units act now, where a side acts in any order. */
export async function pickUnit(unit: Id): Promise<void> {
  const step = cursor.value;
  if (isThinking.value) return;
  await think(async (worker) => {
    const next = await worker.call((engine) => engine.pick(step, seating.value, unit));
    batch(() => {
      moments.value = [...moments.value.slice(0, step), next];
      plays.value = plays.value.slice(0, step);
    });
  });
}

export function pause(): void {
  order++;
  isRunning.value = false;
}

export function seek(step: number): void {
  pause();
  cursor.value = clamp(step, 0, Math.max(moments.value.length - 1, 0));
}

export async function stepOn(): Promise<void> {
  pause();
  const mine = order;
  if ((await decide()) && mine === order) cursor.value++;
}

/** Plays on to the end of the battle, or to the person's turn. */
export async function run(): Promise<void> {
  const mine = ++order;
  isRunning.value = true;
  while ((await decide()) && mine === order) {
    await new Promise((resolve) => setTimeout(resolve, PACES[pace.value]));
    if (mine !== order) return;
    if (standingPlay.value) cursor.value++;
  }
  if (mine === order) isRunning.value = false;
}

export async function playAsPerson(option: number): Promise<void> {
  if (isThinking.value) return;
  pause();
  const mine = order;
  if (!(await decide(option)) || mine !== order) return;
  cursor.value++;
  await run();
}
