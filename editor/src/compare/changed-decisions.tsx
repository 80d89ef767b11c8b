import type { VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { GoodBrain } from "../brain/current.js";
import { nameOf } from "../scene/timeline.js";
import { closeDialog } from "../ui/dialog.js";
import { Section } from "../ui/surfaces.js";
import { chanceText, optionName } from "../why/labels.js";
import { type Recorded, recordedDecisions } from "./changes.js";

const MOST_LISTED = 40;
/** Under softmax, any edit moves every chance a little. */
const LEAST_SHIFT = 0.001;

interface Props {
  readonly title: string;
  readonly saved: GoodBrain;
  readonly edited: GoodBrain;
  /** More of the game is played, out of sight, until there are this many decisions to compare. */
  readonly least?: number;
}

export function ChangedDecisions({ title: heading, saved, edited, least = 0 }: Props): VNode {
  const [all, setAll] = useState<readonly Recorded[]>([]);
  const [isDone, setDone] = useState(false);
  useEffect(() => {
    const decisions = recordedDecisions(saved, edited, least);
    void (async () => {
      for await (const decision of decisions) setAll((earlier) => [...earlier, decision]);
      setDone(true);
    })();
    return () => void decisions.return(undefined);
  }, []);
  const changed = all.filter(({ diff }) => diff.shift >= LEAST_SHIFT).sort((a, b) => b.diff.shift - a.diff.shift);
  return (
    <Section
      title={heading}
      aside={<span class="hint">{`${changed.length} of ${all.length}${isDone ? "" : " so far…"}`}</span>}
    >
      <ul class="findings">
        {changed.slice(0, MOST_LISTED).map(({ title, at, diff: { changes }, show }) => {
          const [gained, lost] = [changes[0], changes[changes.length - 1]];
          const onClick = (): void => {
            closeDialog();
            show?.();
          };
          return (
            <li key={title}>
              <button type="button" class="line" disabled={!show} onClick={onClick}>
                <strong class="clip">
                  {title} · {nameOf(at.turn?.situation.self, at)}
                </strong>
                {[...new Set([gained, lost])].map((change) => (
                  <span key={change.option} class="row">
                    <span class="clip grow muted">{optionName(change, at)}</span>
                    <span class="figure" data-tone={change.after > change.before ? "good" : "bad"}>
                      {chanceText(change.before)} → {chanceText(change.after)}
                    </span>
                  </span>
                ))}
              </button>
            </li>
          );
        })}
      </ul>
      {isDone && all.length < 2 && (
        <p class="hint">Run a battle, or save situations as tests, to have more decisions to compare.</p>
      )}
    </Section>
  );
}
