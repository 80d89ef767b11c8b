import type { VNode } from "preact";
import { type Explanation, why } from "turnwise";
import { scene } from "../scene/scene.js";
import { isOpenBrainsTurn, isPersonsTurn } from "../scene/seats.js";
import { characterOf, cursor, nameOf, plays } from "../scene/timeline.js";
import { Token } from "../stage/token.js";
import { Notice } from "../ui/surfaces.js";
import { optionName, playable } from "./labels.js";
import { suppositions } from "./what-if.js";
import { readable } from "./why-not.js";

/** Says so when what is explained is not what happened, or will happen, in the battle. */
function remark({ choice }: Explanation): string | undefined {
  const played = plays.value[cursor.value];
  if (isPersonsTurn.value) return "This is what the open brain would do in your place.";
  if (played && suppositions.value.length === 0 && played.option !== (choice?.option ?? -1)) {
    const done = played.option < 0 ? "nothing" : optionName(playable.value[played.option]);
    return `In this ${scene.value.replay ? "replay" : "battle"} it chose ${done}.`;
  }
  return !isOpenBrainsTurn.value && !scene.value.replay
    ? "Another brain plays this unit. This is what the open one would do."
    : undefined;
}

export function Verdict({ explanation }: { explanation: Explanation }): VNode {
  const { self, choice, say } = explanation;
  const note = remark(explanation);
  return (
    <div class="verdict stack">
      <div class="row">
        <Token unit={characterOf(self)} />
        <div class="grow">
          <div class="hint clip">{nameOf(self)} chooses</div>
          <strong data-testid="choice">{choice ? optionName(choice) : "nothing"}</strong>
        </div>
      </div>
      {say && <q>{say}</q>}
      <p class="hint">{readable(why(explanation), [...explanation.options])}</p>
      {note && <Notice>{note}</Notice>}
    </div>
  );
}
