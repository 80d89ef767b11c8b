import { Pencil, Trash2 } from "lucide-preact";
import type { VNode } from "preact";
import { brain, openFile, setting, wantedSetting } from "../brain/current.js";
import { isInherited, overlay } from "../brain/destination.js";
import { savedPathOf } from "../files/save.js";
import { IconButton } from "../ui/button.js";
import { Select } from "../ui/inputs.js";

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

/** The overlays in force, and where an edit will go. */
export function DestinationBar(): VNode {
  const { difficulties = [], personalities = [] } = brain.value?.loaded ?? {};
  const [file, inForce] = [openFile.value, overlay.value];
  const path = savedPathOf(file);
  const hasOverlays = difficulties.length + personalities.length > 0;
  return (
    <div class="destination" data-tone={inForce ? "accent" : "plain"}>
      <div class="setting-bar">
        <SettingMenu kind="difficulty" names={difficulties} />
        <SettingMenu kind="personality" names={personalities} />
      </div>
      <div class="row hint">
        <Pencil />
        <p class="grow" data-testid="destination">
          Edits go to {path !== file.path && "your own copy, "}
          <strong>{path}</strong>
          {inForce ? (
            <>
              , for <strong>{inForce.key}</strong> alone.
            </>
          ) : hasOverlays ? (
            ", for all."
          ) : (
            "."
          )}
        </p>
        {inForce && (
          <IconButton
            icon={Trash2}
            label={`Delete ${inForce.key}`}
            onClick={() => inForce.set(isInherited(inForce) ? { enabled: false } : undefined)}
          />
        )}
      </div>
    </div>
  );
}
