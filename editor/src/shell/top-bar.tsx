import { effect } from "@preact/signals";
import { Download, FolderOpen, Redo2, RotateCcw, Save, SunMoon, Trash2, Undo2 } from "lucide-preact";
import type { VNode } from "preact";
import { useEffect } from "preact/hooks";
import { Balance } from "../balance/balance.js";
import { openFile } from "../brain/current.js";
import { Compare } from "../compare/compare.js";
import { brainFiles, folder, isReadOnly } from "../files/library.js";
import { isServed } from "../files/server.js";
import { preference } from "../files/storage.js";
import { Button, IconButton } from "../ui/button.js";
import { Select } from "../ui/inputs.js";
import { Tag } from "../ui/surfaces.js";
import { complain } from "../ui/toasts.js";
import { openDropped } from "./dropped.js";
import { NewBrain } from "./new-brain.js";
import { save } from "./saving.js";
import { discardBrain, openBrain } from "./session.js";

/** By default, the system's. */
const theme = preference("theme", "");
effect(() => document.documentElement.setAttribute("data-theme", theme.value));

function switchTheme(): void {
  const isSystemDark = matchMedia("(prefers-color-scheme: dark)").matches;
  const isDark = theme.value ? theme.value === "dark" : isSystemDark;
  theme.value = isDark !== isSystemDark ? "" : isDark ? "light" : "dark";
}

function chooseFiles(): void {
  const input = Object.assign(document.createElement("input"), { type: "file", multiple: true });
  input.onchange = () => openDropped([...(input.files ?? [])]).catch(complain);
  input.click();
}

function BrainMenu(): VNode {
  const files = brainFiles.value.toSorted((a, b) => +a.isStock - +b.isStock);
  const items = files.map((file) => ({
    value: file.key,
    label:
      (file.isUnsaved || file.elsewhere.value.length > 0) && file !== openFile.value ? `${file.path} •` : file.path,
    group: file.isStock ? "Stock brains" : folder.value.name,
  }));
  const onChange = (key: string): void => void openBrain(files.find((file) => file.key === key) ?? openFile.value);
  return <Select label="Brain file" value={openFile.value.key} items={items} onChange={onChange} />;
}

function SaveState(): VNode {
  const { isUnsaved, isStock, isEdited, isGone, path } = openFile.value;
  const isCopy = isReadOnly(openFile.value);
  useEffect(() => {
    document.title = `${isUnsaved ? "• " : ""}${path} · Turnwise`;
  }, [isUnsaved, path]);
  return (
    <>
      <Button
        once
        icon={isServed ? Save : Download}
        disabled={isServed && !isUnsaved && !isCopy && !isGone.value}
        onClick={() => save()}
      >
        {isServed ? (isCopy ? "Save a copy" : "Save") : "Download"}
      </Button>
      <IconButton
        icon={RotateCcw}
        label="Back to the saved version"
        disabled={!isEdited.value}
        onClick={() => openFile.value.edit(openFile.value.saved.value.text)}
      />
      {(openFile.value.isNew || isGone.value) && (
        <IconButton icon={Trash2} label="Discard this brain" onClick={discardBrain} />
      )}
      {isCopy && !isStock && <Tag>Read-only</Tag>}
      {isUnsaved && <Tag tone="warn">Unsaved</Tag>}
    </>
  );
}

function History(): VNode {
  const file = openFile.value;
  const { past, future } = file.history;
  return (
    <>
      <IconButton icon={Undo2} label="Undo" disabled={past.value.length === 0} onClick={() => file.undo()} />
      <IconButton icon={Redo2} label="Redo" disabled={future.value.length === 0} onClick={() => file.redo()} />
    </>
  );
}

export function TopBar(): VNode {
  return (
    <header class="top-bar row">
      <h1 class="row">
        <img src="icon.svg" alt="" width="22" height="22" />
        Turnwise
      </h1>
      <BrainMenu />
      <NewBrain />
      <IconButton icon={FolderOpen} label="Open a map, brain, situation or replay" onClick={chooseFiles} />
      <span class="divider" />
      <History />
      <span class="divider" />
      <SaveState />
      <span class="grow" />
      <IconButton icon={SunMoon} label="Switch between light and dark" onClick={switchTheme} />
      <Balance />
      <Compare />
    </header>
  );
}
