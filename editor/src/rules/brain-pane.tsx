import type { ComponentChildren, VNode } from "preact";
import { useEffect, useErrorBoundary } from "preact/hooks";
import { brain, openFile } from "../brain/current.js";
import { isUnreadable } from "../brain/destination.js";
import { LessonList } from "../teach/lesson-list.js";
import { Checkpoint } from "../ui/inputs.js";
import { Notice, Tabs } from "../ui/surfaces.js";
import { DestinationBar } from "./destination-bar.js";
import { LayerList } from "./layer-list.js";
import { RuleList } from "./rule-list.js";
import { TABS, tab } from "./selection.js";
import { Tuning } from "./tuning.js";
import "./rules.css";

const PAGES = { Rules: RuleList, Layers: LayerList, Tuning };

function checkpoint(): () => void {
  const file = openFile.value;
  const [text, past] = [file.text.value, file.history.past.value];
  return () => {
    file.edit(text);
    file.history.past.value = past;
  };
}

/** A text can be good YAML and still have a shape that no form can show. */
function Guard({ children }: { children: ComponentChildren }): VNode {
  const [error, retry] = useErrorBoundary();
  const text = openFile.value.text.value;
  useEffect(() => void (error && retry()), [text]);
  return (
    <fieldset class="stack" disabled={isUnreadable.value}>
      {(error || isUnreadable.value) && (
        <Notice tone="warn">Mend the fault in the text, and these forms will work again.</Notice>
      )}
      {!error && (brain.value || !isUnreadable.value) && children}
    </fieldset>
  );
}

export function BrainPane(): VNode {
  const Page = PAGES[tab.value];
  return (
    <section class="pane brain" aria-label="Brain">
      <div class="pane-bar">
        <h2 class="grow">Brain</h2>
        <Tabs label="Part of the brain" names={TABS} value={tab.value} onChange={(name) => (tab.value = name)} />
      </div>
      <DestinationBar />
      <div class="pane-body" key={`${openFile.value.key} ${tab.value}`}>
        <Checkpoint.Provider value={checkpoint}>
          <Guard>
            <Page />
          </Guard>
        </Checkpoint.Provider>
      </div>
      <LessonList />
    </section>
  );
}
