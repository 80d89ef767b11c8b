/**
 * What the open brain makes of the turn in view. It is worked out here on the page, from the recorded situation, so
 * that it follows every keystroke whatever the battle's worker is busy with.
 */
import { computed } from "@preact/signals";
import { type Explanation, type Factor, type Setting, type Situation, situationAgent } from "turnwise";
import { evaluateFactors } from "turnwise/inspect";
import { brain, type GoodBrain, settingIn, wantedSetting } from "../brain/current.js";
import { situationOf, type Turn } from "../scene/moment.js";
import { isVeiled } from "../scene/seats.js";
import { moment } from "../scene/timeline.js";
import { messageOf } from "../ui/toasts.js";
import { supposedSituation } from "./what-if.js";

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

const situation = computed(() =>
  isVeiled.value ? undefined : supposedSituation.value && situationOf(supposedSituation.value),
);

const attempt = computed((): { readonly found?: Inspection; readonly error?: string } => {
  try {
    return {
      found: brain.value && situation.value && inspect(brain.value, situation.value, moment.value?.turn?.agent),
    };
  } catch (error) {
    return { error: messageOf(error) };
  }
});

export const inspection = computed(() => attempt.value.found);
export const inspectionError = computed(() => attempt.value.error);
