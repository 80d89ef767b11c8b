import type { ComponentChildren, VNode } from "preact";
import { useEffect, useErrorBoundary } from "preact/hooks";
import { brain, openFile, setting, wantedSetting } from "../brain/current.js";
import { isUnreadable } from "../brain/parts.js";
import { Select } from "../ui/inputs.js";
import { Notice, Tabs } from "../ui/surfaces.js";
import { LayerList } from "./layer-list.js";
import { RuleList } from "./rule-list.js";
import { TABS, tab } from "./selection.js";
import { Tuning } from "./tuning.js";
import "./rules.css";

const PAGES = { Rules: RuleList, Layers: LayerList, Tuning };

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

function SettingMenu({ kind, names }: { kind: "difficulty" | "personality"; names: readonly string[] }): VNode | null {
  if (names.length === 0) return null;
  const label = kind === "difficulty" ? "Difficulty" : "Personality";
  return (
    <div class="row grow">
      <span class="hint">{label}</span>
      <Select
        label={label}
        value={setting.value[kind] ?? ""}
        items={[{ value: "", label: "default" }, ...names.map((value) => ({ value }))]}
        onChange={(name) => (wantedSetting.value = { ...wantedSetting.value, [kind]: name || undefined })}
      />
    </div>
  );
}

function SettingBar(): VNode {
  const { difficulties = [], personalities = [] } = brain.value?.loaded ?? {};
  return (
    <div class="setting-bar">
      <SettingMenu kind="difficulty" names={difficulties} />
      <SettingMenu kind="personality" names={personalities} />
    </div>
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
      <div class="pane-body" key={`${openFile.value.key} ${tab.value}`}>
        <Guard>
          <Page />
        </Guard>
      </div>
      <SettingBar />
    </section>
  );
}
