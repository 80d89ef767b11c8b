/** What the unit in view is about to do. */
import { computed } from "@preact/signals";
import { isRunning } from "../scene/playback.js";
import { scene } from "../scene/scene.js";
import { isOpenBrainsTurn, isPersonPlaying, standingPlay } from "../scene/seats.js";
import { awaitsLookahead, inspection } from "../why/inspection.js";
import { type Deed, playable } from "../why/labels.js";

export interface Intent extends Deed {
  readonly say?: string;
}

/** The open brain's follows every edit. Another player's, or a search's in a running battle, waits for its decision. */
export const intent = computed((): Intent | undefined => {
  const played = standingPlay.value;
  const explanation = inspection.value?.explanation;
  if (isOpenBrainsTurn.value && explanation && !(awaitsLookahead.value && (isRunning.value || isPersonPlaying.value))) {
    return explanation.choice ? { ...explanation.choice, say: explanation.say ?? undefined } : undefined;
  }
  return played && played.option >= 0 ? { ...playable.value[played.option], say: played.say } : undefined;
});

/** The open brain's scores are kept off the stage while another player, or a person, is to move. */
export const showsScores = computed(() => isOpenBrainsTurn.value || scene.value.replay !== undefined);
