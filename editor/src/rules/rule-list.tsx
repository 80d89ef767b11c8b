import { batch } from "@preact/signals";
import { ListPlus, Plus } from "lucide-preact";
import type { VNode } from "preact";
import { brainField, hasUsualRules, ruleEntries, ruleList } from "../brain/parts.js";
import { actionNames } from "../brain/vocabulary.js";
import { Button } from "../ui/button.js";
import { Empty, Notice } from "../ui/surfaces.js";
import { offeredActions } from "../why/labels.js";
import { RuleCard } from "./rule-card.js";
import { openRule, showInText } from "./selection.js";
import { PICK_MEANINGS } from "./tuning.js";

/** At the top, where a rule that goes by order is sure to be tried. */
function addRule(): void {
  batch(() => {
    ruleList.value.insert(0, { do: offeredActions.value[0] ?? actionNames.value[0] ?? "*" });
    openRule.value = ruleEntries.value.findIndex(({ field, isOwn }) => isOwn && field.key === "0");
  });
  showInText(ruleList.value.at(0));
  requestAnimationFrame(() =>
    document.querySelector<HTMLElement>(".card[data-open='true'] [aria-label='Action']")?.focus(),
  );
}

export function RuleList(): VNode {
  const entries = ruleEntries.value;
  const [, overlay] = ruleList.value.path;
  return (
    <>
      <div class="row">
        <p class="hint grow">{PICK_MEANINGS[brainField("pick").value ?? "best"]}</p>
        <Button icon={Plus} onClick={addRule}>
          Add rule
        </Button>
      </div>
      {overlay && (
        <Notice>
          {hasUsualRules.value
            ? `Changes to these rules are for “${overlay}” alone.`
            : `These rules belong to “${overlay}”, and take the place of the usual ones.`}
        </Notice>
      )}
      {entries.length === 0 && (
        <Empty icon={ListPlus} title="No rules yet">
          A rule says what to do, to whom, and when.
        </Empty>
      )}
      <ol class="cards" aria-label="Rules">
        {entries.map((entry, place) => (
          <RuleCard key={place} entry={entry} place={place} />
        ))}
      </ol>
    </>
  );
}
