import { Telescope } from "lucide-preact";
import type { VNode } from "preact";
import { useEffect } from "preact/hooks";
import { showNumber } from "turnwise/inspect";
import { decide, isRunning, isThinking } from "../scene/playback.js";
import { playerKey } from "../scene/seats.js";
import { cursor, plays } from "../scene/timeline.js";
import { Button } from "../ui/button.js";
import { Meter, Section, Tag } from "../ui/surfaces.js";
import { account, awaitsAnswer, awaitsLookahead, looksAhead } from "./account.js";
import { actionColor, optionName } from "./labels.js";
import { ask, isAsked } from "./question.js";
import { unworked } from "./what-if.js";

const MOST_CANDIDATES = 5;
const REST_MILLISECONDS = 300;

/** The search runs in the battle's worker. It starts by itself, unless that would replace moves already made. */
function Waiting(): VNode {
  const isAtEnd = plays.value.length <= cursor.value + 1;
  useEffect(() => {
    const timer = setTimeout(() => isAtEnd && !isRunning.value && decide(), REST_MILLISECONDS);
    return () => clearTimeout(timer);
  }, [isAtEnd, cursor.value, playerKey.value]);
  return (
    <Section title="Lookahead">
      <p class="hint">
        {isAtEnd || isThinking.value ? "Thinking…" : "This is the brain's own choice, before it looks ahead."}
      </p>
      {!isAtEnd && (
        <Button icon={Telescope} onClick={() => decide()}>
          Look ahead, and play on from here
        </Button>
      )}
    </Section>
  );
}

export function Lookahead(): VNode | null {
  const search = account.value?.search;
  if (awaitsLookahead.value) return <Waiting />;
  if (!search) {
    const isBlind = unworked.value.length > 0;
    return looksAhead.value && (isBlind || awaitsAnswer.value) ? (
      <Section title="Lookahead">
        <p class="hint">
          {isBlind
            ? "It cannot look ahead from facts that the game does not have, so this is the brain's own choice."
            : "Thinking…"}
        </p>
      </Section>
    ) : null;
  }
  return (
    <Section title="Lookahead" aside={<span class="hint">{search.playouts} playouts</span>}>
      <ul>
        {search.candidates.slice(0, MOST_CANDIDATES).map((candidate) => {
          const wanted = { option: candidate.option, rule: candidate.rule };
          return (
            <li key={candidate.option}>
              <button type="button" class="line candidate" aria-pressed={isAsked(wanted)} onClick={() => ask(wanted)}>
                <span class="row">
                  <span class="clip">{optionName(candidate)}</span>
                  {candidate.option === search.overruled?.option && <Tag>overruled</Tag>}
                </span>
                <Meter share={candidate.value ?? 0} color={actionColor(candidate.action)} />
                <span class="figure">{candidate.value === null ? "–" : showNumber(candidate.value, 2)}</span>
              </button>
            </li>
          );
        })}
      </ul>
    </Section>
  );
}
