/**
 * What the open brain makes of the turn in view. It is worked out here on the page, from the recorded situation, so
 * that it follows every keystroke whatever the battle's worker is busy with.
 */
import { computed, type ReadonlySignal } from "@preact/signals";
import {
  type Explanation,
  type Factor,
  loadSituation,
  type RuleOption,
  type ScoredOption,
  type Setting,
  type Situation,
  situationAgent,
} from "turnwise";
import { chosenRow, evaluateFactors } from "turnwise/inspect";
import { brain, type GoodBrain, settingIn, wantedSetting } from "../brain/current.js";
import { searchSettings } from "../brain/parts.js";
import type { Turn } from "../scene/moment.js";
import { scene } from "../scene/scene.js";
import { isOpenBrainsTurn, standingPlay } from "../scene/seats.js";
import { moment } from "../scene/timeline.js";
import { messageOf } from "../ui/toasts.js";
import { supposedSituation, suppositions } from "./what-if.js";

export interface Inspection {
  readonly explanation: Explanation;
  readonly setting: Setting;
  /** An expression's or a factor's value for each option. */
  evaluate(factor: Factor): readonly (number | undefined)[];
}

/** In a battle a unit's own personality comes first. In a file, the one that the user picked does. */
export function inspect({ loaded }: GoodBrain, found: Situation, saved?: Turn["agent"]): Inspection {
  const [own, wanted] = [settingIn(loaded, found.data), settingIn(loaded, wantedSetting.value)];
  const setting = {
    difficulty: wanted.difficulty ?? own.difficulty,
    personality: (saved && own.personality) ?? wanted.personality ?? own.personality,
  };
  const data = { ...found.data, ...setting };
  const agent = situationAgent({ ...found, data }, loaded, { saved });
  const known = new Map<string, (number | undefined)[]>();
  return {
    explanation: agent.explain(data, data.self),
    setting,
    evaluate(factor) {
      const key = JSON.stringify(factor);
      if (!known.has(key)) known.set(key, evaluateFactors(agent, data, data.self, [factor])[0]);
      return known.get(key) ?? [];
    },
  };
}

const situation = computed(() => supposedSituation.value && loadSituation(supposedSituation.value));

const attempt = computed((): { readonly found?: Inspection; readonly error?: string } => {
  try {
    return {
      found: brain.value && situation.value && inspect(brain.value, situation.value, moment.value?.turn?.agent),
    };
  } catch (error) {
    return { error: messageOf(error) };
  }
});

/** The battle's own account of a decision that looked ahead, while neither the brain nor the facts have changed. */
export const lookahead = computed(() =>
  isOpenBrainsTurn.value && suppositions.value.length === 0 ? standingPlay.value?.lookahead : undefined,
);

/** The brain will look ahead here, and may yet overrule its first choice. */
export const awaitsLookahead = computed(() => {
  const isOn = searchSettings.value.steps !== 0;
  return isOn && scene.value.game.play?.copy !== undefined && isOpenBrainsTurn.value && !standingPlay.value;
});

export const inspection = computed((): Inspection | undefined => {
  const { found } = attempt.value;
  return found && lookahead.value ? { ...found, explanation: lookahead.value } : found;
});
export const inspectionError = computed(() => attempt.value.error);

/** The live options, the likeliest first, then those that took part in the pick, then by score. */
export const ranking = computed((): ScoredOption[] =>
  (inspection.value?.explanation.options ?? []).toSorted(
    (a, b) => b.probability - a.probability || +!b.passedOver - +!a.passedOver || b.score - a.score,
  ),
);

/** The summed chance of the live options that share a value of `key`. A value with none live is missing. */
function chancesBy<Key extends keyof RuleOption>(key: Key): ReadonlySignal<ReadonlyMap<RuleOption[Key], number>> {
  return computed(() => {
    const chances = new Map<RuleOption[Key], number>();
    for (const row of inspection.value?.explanation.options ?? [])
      chances.set(row[key], (chances.get(row[key]) ?? 0) + row.probability);
    return chances;
  });
}

export const chancesByRule = chancesBy("rule");
export const chancesByAction = chancesBy("action");
export const chancesByTarget = chancesBy("target");

export const chosen = computed(() => inspection.value && chosenRow(inspection.value.explanation));
