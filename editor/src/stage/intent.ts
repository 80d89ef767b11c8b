/** What the unit in view is about to do. */
import { computed } from "@preact/signals";
import { isRunning } from "../scene/playback.js";
import { scene } from "../scene/scene.js";
import { isMoverUnseen, isPersonPlaying, isPersonsTurn, isVeiled, standingPlay } from "../scene/seats.js";
import { account, awaitsLookahead } from "../why/account.js";
import { type OptionIds, offered, playable } from "../why/labels.js";

export interface Intent extends OptionIds {
  readonly say?: string;
}

/** The choice that Why explains, and so it follows every edit. A search in a running battle waits for its decision. */
export const intent = computed((): Intent | undefined => {
  if (isMoverUnseen.value) return undefined;
  const played = standingPlay.value;
  const isPending = awaitsLookahead.value && (isRunning.value || isPersonPlaying.value);
  const explanation = isPending || isPersonsTurn.value || scene.value.replay ? undefined : account.value;
  if (explanation) {
    const { choice, say } = explanation;
    return choice ? { ...offered.value[choice.option], ...choice, say: say ?? undefined } : undefined;
  }
  if (!played || played.option < 0) return undefined;
  const ids = playable.value[played.option];
  // In fog, where it goes may be out of sight.
  return isVeiled.value ? { action: ids.action, target: ids.target } : { ...ids, say: played.say };
});

/** Scores are kept off the stage while a person is to move. */
export const showsScores = computed(() => !isPersonsTurn.value && !isVeiled.value);
