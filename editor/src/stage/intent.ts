/** What the unit in view is about to do. */
import { computed } from "@preact/signals";
import { scene } from "../scene/scene.js";
import { isOpenBrainsTurn, standingPlay } from "../scene/seats.js";
import { inspection } from "../why/inspection.js";
import { type Labelled, offered } from "../why/labels.js";

export interface Intent extends Labelled {
  readonly say?: string;
}

/** The open brain's follows every edit. Another player's is known once it has decided. */
export const intent = computed((): Intent | undefined => {
  const played = standingPlay.value;
  const explanation = inspection.value?.explanation;
  if (isOpenBrainsTurn.value && explanation) {
    return explanation.choice ? { ...explanation.choice, say: explanation.say ?? undefined } : undefined;
  }
  return played && played.option >= 0 ? { ...offered.value[played.option], say: played.say } : undefined;
});

/** The open brain's scores are kept off the stage while another player, or a person, is to move. */
export const showsScores = computed(() => isOpenBrainsTurn.value || scene.value.replay !== undefined);
