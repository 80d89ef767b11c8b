import { batch, computed } from "@preact/signals";
import { ListPlus, Plus } from "lucide-preact";
import type { VNode } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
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

/** A long list is drawn only around what is in view, this many cards at a time. */
const PAGE_SIZE = 20;
/** In pixels, until a page has been drawn. */
const USUAL_CARD_HEIGHT = 66;

function Page({ first, length }: { first: number; length: number }): VNode {
  const list = useRef<HTMLOListElement>(null);
  const [{ isNear, height }, setView] = useState({ isNear: first === 0, height: length * USUAL_CARD_HEIGHT });
  useEffect(() => {
    const page = list.current as HTMLElement;
    const observer = new IntersectionObserver(
      (entries) => setView({ isNear: entries[entries.length - 1].isIntersecting, height: page.offsetHeight }),
      { root: page.closest(".pane-body"), rootMargin: "400px" },
    );
    observer.observe(page);
    return () => observer.disconnect();
  }, []);
  const open = openRule.value ?? -1;
  const isDrawn = isNear || count.value <= 2 * PAGE_SIZE || (open >= first && open < first + length);
  return (
    <ol
      ref={list}
      class="cards"
      start={first + 1}
      aria-label={first === 0 ? "Rules" : `Rules from ${first + 1}`}
      style={{ height: isDrawn ? undefined : `${height}px` }}
    >
      {isDrawn && Array.from({ length }, (_, index) => <RuleCard key={index} place={first + index} />)}
    </ol>
  );
}

function Cards(): VNode {
  const firsts = Array.from({ length: Math.ceil(count.value / PAGE_SIZE) }, (_, page) => page * PAGE_SIZE);
  return (
    <div class="parts">
      {firsts.map((first) => (
        <Page key={first} first={first} length={Math.min(count.value - first, PAGE_SIZE)} />
      ))}
    </div>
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
