import { FileUp } from "lucide-preact";
import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { BrainPane } from "../rules/brain-pane.js";
import { StagePane } from "../stage/stage-pane.js";
import { TextPane } from "../text/text-pane.js";
import { Dialog } from "../ui/dialog.js";
import { Empty } from "../ui/surfaces.js";
import { complain, Toasts } from "../ui/toasts.js";
import { WhyPane } from "../why/why-pane.js";
import { openDropped } from "./dropped.js";
import { FileNotices } from "./file-notices.js";
import { TopBar } from "./top-bar.js";
import { Welcome } from "./welcome.js";
import "./shell.css";

export function App(): VNode {
  const [isFileOver, setFileOver] = useState(false);

  function onDragOver(event: DragEvent): void {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    setFileOver(true);
  }

  function onDrop(event: DragEvent): void {
    setFileOver(false);
    if (!event.dataTransfer?.files.length) return;
    event.preventDefault();
    event.stopPropagation();
    openDropped([...event.dataTransfer.files]).catch(complain);
  }

  return (
    <div
      class="app"
      onDragOverCapture={onDragOver}
      onDropCapture={onDrop}
      onDragLeaveCapture={(event) => event.relatedTarget === null && setFileOver(false)}
    >
      <TopBar />
      <FileNotices />
      <Welcome />
      <main>
        <BrainPane />
        <div class="middle">
          <StagePane />
          <TextPane />
        </div>
        <WhyPane />
      </main>
      {isFileOver && (
        <div class="drop-zone">
          <Empty icon={FileUp} title="Drop to open">
            A Tiled map with its tilesets, a brain, a situation, a replay or a scenario
          </Empty>
        </div>
      )}
      <Dialog />
      <Toasts />
    </div>
  );
}
