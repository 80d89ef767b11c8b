/**
 * The one answer to "whose reasons are these?". They are those of whoever plays the unit in view: the open brain's, as
 * the page works them out, or else what the battle's worker gives for another brain or for a search.
 */
import { computed, effect, type ReadonlySignal, signal } from "@preact/signals";
import type { Explanation, RuleOption, ScoredOption } from "turnwise";
import { chosenRow } from "turnwise/inspect";
import { searchSettings } from "../brain/parts.js";
import type { Moment } from "../scene/moment.js";
import { explainInGame, isRunning } from "../scene/playback.js";
import { scene } from "../scene/scene.js";
import { isOpenBrainsTurn, isVeiled, otherPlayer, playerKey, standingPlay } from "../scene/seats.js";
import { cursor, moment, plays } from "../scene/timeline.js";
import { inspection } from "./inspection.js";
import { changedFacts, unworked } from "./what-if.js";

const REST_MILLISECONDS = 100;

export const looksAhead = computed(
  () => searchSettings.value.steps !== 0 && scene.value.game.play?.copy !== undefined && isOpenBrainsTurn.value,
);

/** What was said when the move was played, while that still holds. */
const recorded = computed((): Explanation | undefined => {
  if (changedFacts.value.length > 0) return undefined;
  return (otherPlayer.value === undefined ? standingPlay.value : plays.value[cursor.value])?.explanation;
});

/** It changes whenever the worker's answer would, and is missing where none is needed. */
const question = computed((): string | undefined => {
  const isSupposed = changedFacts.value.length > 0;
  const isNeeded = otherPlayer.value !== undefined || (looksAhead.value && isSupposed && unworked.value.length === 0);
  return isNeeded && !recorded.value && !isVeiled.value
    ? playerKey.value + JSON.stringify(changedFacts.value)
    : undefined;
});

const answer = signal<{ readonly at?: Moment; readonly question?: string; readonly explanation?: Explanation }>({});
const isAnswered = computed(() => answer.value.at === moment.value && answer.value.question === question.value);

export const awaitsAnswer = computed(() => question.value !== undefined && !isAnswered.value);

export function startAskingTheGame(): void {
  effect(() => {
    const asked = { at: moment.value, question: question.value };
    if (asked.question === undefined || isRunning.value || isAnswered.peek()) return undefined;
    let isLatest = true;
    const timer = setTimeout(async () => {
      const explanation = await explainInGame(changedFacts.value);
      if (isLatest) answer.value = { ...asked, explanation };
    }, REST_MILLISECONDS);
    return () => {
      isLatest = false;
      clearTimeout(timer);
    };
  });
}

export const account = computed((): Explanation | undefined => {
  if (isVeiled.value) return undefined;
  const fromGame = recorded.value ?? (question.value && isAnswered.value ? answer.value.explanation : undefined);
  return fromGame ?? (otherPlayer.value === undefined ? inspection.value?.explanation : undefined);
});

/** The open brain will look ahead on the real facts, and may yet overrule its first choice. */
export const awaitsLookahead = computed(
  () => looksAhead.value && changedFacts.value.length === 0 && !standingPlay.value,
);

/** The likeliest first, then those that took part in the pick, then by score. */
export const rank = (explanation: Explanation | undefined): ScoredOption[] =>
  (explanation?.options ?? []).toSorted(
    (a, b) => b.probability - a.probability || +!b.passedOver - +!a.passedOver || b.score - a.score,
  );

export const ranking = computed(() => rank(account.value));
export const chosen = computed(() => account.value && chosenRow(account.value));

/** The summed chance of the live options that share a value of `key`. A value with none live is missing. */
function chancesBy<Key extends keyof RuleOption>(
  key: Key,
  explanation: () => Explanation | undefined,
): ReadonlySignal<ReadonlyMap<RuleOption[Key], number>> {
  return computed(() => {
    const chances = new Map<RuleOption[Key], number>();
    for (const row of explanation()?.options ?? [])
      chances.set(row[key], (chances.get(row[key]) ?? 0) + row.probability);
    return chances;
  });
}

/** Of the open brain's rules, whoever plays the unit. */
export const chancesByRule = chancesBy("rule", () => inspection.value?.explanation);
export const chancesByAction = chancesBy("action", () => account.value);
export const chancesByTarget = chancesBy("target", () => account.value);
