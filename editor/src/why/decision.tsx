import type { VNode } from "preact";
import { type Explanation, why } from "turnwise";
import { openFile } from "../brain/current.js";
import { scene } from "../scene/scene.js";
import { isPersonsTurn, otherPlayer } from "../scene/seats.js";
import { characterOf, cursor, nameOf, plays } from "../scene/timeline.js";
import { Token } from "../stage/token.js";
import { Notice } from "../ui/surfaces.js";
import { optionName, playable, readable } from "./labels.js";
import { query } from "./question.js";
import { changedFacts } from "./what-if.js";

/** Says so when the reasons are not the open brain's, or are not for what happened in the battle. */
export function remarks(explanation: Explanation | undefined): string[] {
  const played = plays.value[cursor.value];
  const { path } = openFile.value;
  const player = otherPlayer.value;
  const done = played && (played.option < 0 ? "nothing" : optionName(playable.value[played.option]));
  const differs = played && changedFacts.value.length === 0 && played.option !== (explanation?.choice?.option ?? -1);
  return [
    isPersonsTurn.value && `This is what ${path} would do in your place.`,
    scene.value.replay && `A replay holds no reasons. This is what ${path} would do here.`,
    player !== undefined && explanation && `Another brain plays this unit: these are the reasons of “${player}”.`,
    differs && !isPersonsTurn.value && `In this ${scene.value.replay ? "replay" : "battle"} it chose ${done}.`,
  ].filter((text) => typeof text === "string");
}

export function Decision({ explanation }: { explanation: Explanation }): VNode {
  const { self, choice, say } = explanation;
  const notes = remarks(explanation);
  return (
    <div class="decision stack">
      <div class="row">
        <Token unit={characterOf(self)} />
        <div class="grow">
          <div class="hint clip">{nameOf(self)} chooses</div>
          <strong data-testid="choice">{choice ? optionName(choice) : "nothing"}</strong>
        </div>
      </div>
      {say && <q>{say}</q>}
      <p class="hint">{readable(why(explanation), [...explanation.options])}</p>
      {notes.length > 0 && <Notice>{notes.join(" ")}</Notice>}
      {!query.value && (
        <p class="hint teach-hint">
          A bad move? Click the action, option, unit or cell that it should have chosen, and teach it.
        </p>
      )}
    </div>
  );
}
