import { batch, computed } from "@preact/signals";
import { ListPlus, Plus } from "lucide-preact";
import type { VNode } from "preact";
import { overlay } from "../brain/destination.js";
import { brainField } from "../brain/parts.js";
import { addRule } from "../brain/rule-edits.js";
import { hasUsualRules, ruleEntries } from "../brain/rule-entries.js";
import { actionNames } from "../brain/vocabulary.js";
import { Button } from "../ui/button.js";
import { Empty, Notice } from "../ui/surfaces.js";
import { offeredActions } from "../why/labels.js";
import { RuleCard } from "./rule-card.js";
import { openRule, showInText } from "./selection.js";
import { PICK_MEANINGS } from "./tuning.js";

/** At the top, where a rule that goes by order is sure to be tried. */
function addFirstRule(): void {
  batch(() => {
    addRule({ do: offeredActions.value[0] ?? actionNames.value[0] ?? "*" }, 0);
    openRule.value = 0;
  });
  if (ruleEntries.value[0]) showInText(ruleEntries.value[0].field);
  requestAnimationFrame(() =>
    document.querySelector<HTMLElement>(".card[data-open='true'] [aria-label='Action']")?.focus(),
  );
}

const count = computed(() => ruleEntries.value.length);

function Cards(): VNode {
  return (
    <ol class="cards" aria-label="Rules">
      {Array.from({ length: count.value }, (_, place) => (
        <RuleCard key={place} place={place} />
      ))}
    </ol>
  );
}

export function RuleList(): VNode {
  return (
    <>
      <div class="row">
        <p class="hint grow">{PICK_MEANINGS[brainField("pick").value ?? "best"]}</p>
        <Button icon={Plus} onClick={addFirstRule}>
          Add rule
        </Button>
      </div>
      {overlay.value && !hasUsualRules.value && count.value > 0 && (
        <Notice>These rules belong to an overlay in force, and take the place of the usual ones.</Notice>
      )}
      {count.value === 0 && (
        <Empty icon={ListPlus} title="No rules yet">
          A rule says what to do, to whom, and when.
        </Empty>
      )}
      <Cards />
    </>
  );
}
