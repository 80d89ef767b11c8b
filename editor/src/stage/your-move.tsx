/** A person's options, narrowed by what they click: on a board the cell, then the action, then the target. */
import { ArrowLeft } from "lucide-preact";
import type { VNode } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { showNumber, showPercent } from "turnwise/inspect";
import type { Turn } from "../scene/moment.js";
import { isThinking, playAsPerson } from "../scene/playback.js";
import { standingPlay } from "../scene/seats.js";
import { cellOf, nameOf } from "../scene/timeline.js";
import { Button, IconButton } from "../ui/button.js";
import { actionName, cellName, optionName, playable } from "../why/labels.js";
import { ask, query } from "../why/question.js";
import { intent } from "./intent.js";

/** What the game's facts foretell of an option, where they have the usual names. */
function forecast({ hitChance, damage, restored }: Readonly<Record<string, unknown>>): string {
  const isGiven = (value: unknown): value is number => typeof value === "number" && value > 0;
  return [
    isGiven(damage) && `${showNumber(damage, 2)} damage`,
    isGiven(restored) && `+${showNumber(restored, 2)} HP`,
    isGiven(damage) && isGiven(hitChance) && hitChance < 1 && showPercent(hitChance),
  ]
    .filter(Boolean)
    .join(", ");
}

export function YourMove({ turn: { situation } }: { turn: Turn }): VNode {
  const { action, target, cell: picked } = query.value ?? {};
  const home = cellOf(situation.self);
  const cell = picked ?? home;
  const fitting = playable.value
    .map((option, index) => ({ ...option, index }))
    .filter((option) => option.cell === undefined || cell === undefined || option.cell === cell)
    .filter((option) => (action ?? option.action) === option.action && (target ?? option.target) === option.target);
  const actions = [...new Set(fitting.map((option) => option.action))];
  const goesByAction = home === undefined && action === undefined && target === undefined;

  // The button that was pressed is gone by the next choice, and the keyboard would be left nowhere.
  const bar = useRef<HTMLDivElement>(null);
  useEffect(() => {
    if (document.activeElement === document.body) bar.current?.querySelector<HTMLElement>(".plain")?.focus();
  }, [situation, query.value]);

  const playing = (option: (typeof fitting)[number]): VNode => (
    <Button key={option.index} onClick={() => playAsPerson(option.index)}>
      {option.target === undefined && option.cell === home && home !== undefined && option.action === "move"
        ? "stay here"
        : optionName({
            action: option.action,
            target: option.target,
            cell: home === undefined ? option.cell : undefined,
          })}
      <span class="hint">{forecast(situation.options[option.index])}</span>
    </Button>
  );
  const choosing = (name: string): VNode => {
    const ways = fitting.filter((option) => option.action === name);
    return ways.length === 1 ? (
      playing(ways[0])
    ) : (
      <Button key={name} onClick={() => ask({ action: name })}>
        {actionName(name)}…
      </Button>
    );
  };
  const prompt =
    home === undefined
      ? ""
      : cell === home
        ? "Pick a cell to go to, or act from here."
        : `From ${cellName(cell ?? home)}:`;
  return (
    <section class="your-move" aria-label="Your move">
      <p>
        <strong>Your move: {nameOf(situation.self)}.</strong>{" "}
        <span class="muted">{fitting.length > 0 ? prompt : "There is nothing it can do there."}</span>
      </p>
      <div ref={bar} class="row wrap">
        {query.value && <IconButton icon={ArrowLeft} label="Back" onClick={() => ask(undefined)} />}
        {goesByAction ? actions.map(choosing) : fitting.map(playing)}
        {playable.value.length === 0 && <Button onClick={() => playAsPerson(-1)}>Pass</Button>}
      </div>
    </section>
  );
}

/** It holds the bar's place between the person's turns, so that the board does not jump. */
export function TheirMove({ turn: { situation } }: { turn: Turn }): VNode {
  const isDecided = standingPlay.value !== undefined || !isThinking.value;
  return (
    <section class="your-move theirs" aria-label="Their move">
      <strong>Their move: {nameOf(situation.self)}.</strong>
      <p class="row muted" aria-live="polite">
        {isDecided && intent.value ? `It means to play ${optionName(intent.value)}.` : "Thinking…"}
      </p>
    </section>
  );
}
