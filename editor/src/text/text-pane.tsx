import { EditorView } from "@codemirror/view";
import { type Signal, signal } from "@preact/signals";
import { ChevronDown, ChevronUp, CircleAlert, CircleCheck, TriangleAlert } from "lucide-preact";
import type { VNode } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Fault } from "turnwise";
import { brain, openFile, review } from "../brain/current.js";
import { preference } from "../files/storage.js";
import { isPersonPlaying } from "../scene/seats.js";
import { IconButton } from "../ui/button.js";
import { clamp } from "../ui/scale.js";
import { offsetOf, textView } from "./view.js";
import "./text.css";

const [LEAST_SHARE, MOST_SHARE] = [15, 85];
const MOST_LISTED = 50;

/** The share of the column's height that the text takes, in percent. */
const share = preference("text share", 30);
const whileWatching = preference("text shown", true);
/** A person at play has the whole column for the board, unless they ask for the text. */
const whilePlaying = signal(false);
const shown = (): Signal<boolean> => (isPersonPlaying.value ? whilePlaying : whileWatching);

/** Scrolls the text to a place, and puts the cursor there. */
export function reveal(position: Pick<Fault, "line" | "column"> | undefined): void {
  if (!position) return;
  const view = textView.value;
  const anchor = offsetOf(view.state.doc, position);
  view.dispatch({ selection: { anchor }, effects: EditorView.scrollIntoView(anchor, { y: "start", yMargin: 6 }) });
}

function Splitter(): VNode {
  const resize = (wanted: number): void => {
    share.value = Math.round(clamp(wanted, LEAST_SHARE, MOST_SHARE));
    shown().value = true;
  };
  return (
    <hr
      class="splitter"
      tabIndex={0}
      aria-label="Height of the text"
      aria-valuenow={share.value}
      aria-valuemin={LEAST_SHARE}
      aria-valuemax={MOST_SHARE}
      onKeyDown={({ key }) => /^Arrow(Up|Down)$/.test(key) && resize(share.value + (key === "ArrowUp" ? 5 : -5))}
      onPointerDown={({ currentTarget, pointerId }) => currentTarget.setPointerCapture(pointerId)}
      onPointerMove={({ currentTarget, pointerId, clientY }) => {
        const { bottom, height } = (currentTarget.parentElement as HTMLElement).getBoundingClientRect();
        if (currentTarget.hasPointerCapture(pointerId)) resize(((bottom - clientY) / height) * 100);
      }}
    />
  );
}

function Faults(): VNode | null {
  const { faults } = review.value;
  if (faults.length === 0) return null;
  const go = (fault: Fault): void => {
    if (fault.file !== openFile.value.path) return;
    shown().value = true;
    reveal(fault);
    requestAnimationFrame(() => textView.value.focus());
  };
  return (
    <ul class="faults" aria-label="Faults">
      {faults.slice(0, MOST_LISTED).map((fault, index) => (
        <li key={index} data-tone={fault.warning ? "warn" : "bad"}>
          <button type="button" onClick={() => go(fault)}>
            {fault.warning ? <TriangleAlert /> : <CircleAlert />}
            <code>{fault.file === openFile.value.path ? `${fault.line}:${fault.column}` : fault.file}</code>
            <span class="grow">{fault.message}</span>
          </button>
        </li>
      ))}
    </ul>
  );
}

function Health(): VNode {
  const { faults } = review.value;
  const errors = faults.filter(({ warning }) => !warning).length;
  const count = (amount: number, noun: string): string => `${amount} ${noun}${amount === 1 ? "" : "s"}`;
  const [tone, text] = errors
    ? ["bad", `${count(errors, "fault")}${brain.value ? " · the last good brain is running" : ""}`]
    : faults.length
      ? ["warn", count(faults.length, "warning")]
      : ["good", "No faults"];
  return (
    <span class="health row" role="status" data-tone={tone}>
      {faults.length ? <CircleAlert /> : <CircleCheck />}
      {text}
    </span>
  );
}

export function TextPane(): VNode {
  const host = useRef<HTMLDivElement>(null);
  const view = textView.value;
  useLayoutEffect(() => host.current?.replaceChildren(view.dom), [view]);
  return (
    <>
      <Splitter />
      <section class="pane text" aria-label="Text" style={{ height: shown().value ? `${share.value}%` : "auto" }}>
        <div class="pane-bar">
          <h2>Text</h2>
          <code class="muted clip grow">{openFile.value.path}</code>
          <Health />
          <IconButton
            icon={shown().value ? ChevronDown : ChevronUp}
            label={shown().value ? "Hide the text" : "Show the text"}
            onClick={() => (shown().value = !shown().value)}
          />
        </div>
        <div ref={host} class="text-host" hidden={!shown().value} />
        <Faults />
      </section>
    </>
  );
}
