/** A person's options, narrowed by what they click: on a board the cell or the foe, then the action. */
import { ArrowLeft } from "lucide-preact";
import type { VNode } from "preact";
import { useEffect, useRef } from "preact/hooks";
import type { Turn } from "../scene/moment.js";
import { isThinking, pickUnit, playAsPerson } from "../scene/playback.js";
import { isMoverUnseen, isVeiled, standingPlay } from "../scene/seats.js";
import { cellOf, nameOf } from "../scene/timeline.js";
import { Button, IconButton } from "../ui/button.js";
import { Select } from "../ui/inputs.js";
import { forecastText } from "../why/forecast.js";
import { actionName, cellName, type OptionIds, optionName, playable } from "../why/labels.js";
import { ask, type Query, query } from "../why/question.js";
import { intent } from "./intent.js";

type Playable = OptionIds & { readonly index: number };

/** The options that fit what was clicked. A unit that was clicked is reached from here, or else by the shortest walk. */
function optionsFor({ action, target, cell }: Query, { situation, ways }: Turn): Playable[] {
  const home = cellOf(situation.self);
  const fitting = playable.value
    .map((option, index) => ({ ...option, index }))
    .filter((option) => (action ?? option.action) === option.action && (target ?? option.target) === option.target);
  const from = (wanted: unknown) => (option: Playable) =>
    option.cell === undefined || wanted === undefined || option.cell === wanted;
  if (cell !== undefined || target === undefined || home === undefined) return fitting.filter(from(cell ?? home));
  const walk = (option: Playable): number => ways?.get(option.cell as number)?.path.length ?? 0;
  return [...new Set(fitting.map((option) => option.action))].flatMap((name) => {
    const uses = fitting.filter((option) => option.action === name);
    const [nearest] = uses.toSorted((a, b) => walk(a) - walk(b));
    return uses.filter(from(nearest.cell));
  });
}

function promptFor({ target, cell }: Query, home: number | undefined): string {
  if (home === undefined) return "";
  if (cell !== undefined && cell !== home) return `From ${cellName(cell)}:`;
  return target === undefined ? "Pick a cell or a foe, or act from here." : "Or pick a red cell to act from.";
}

export function YourMove({ turn }: { turn: Turn }): VNode {
  const { situation, order = [] } = turn;
  const asked = query.value ?? {};
  const home = cellOf(situation.self);
  const fitting = optionsFor(asked, turn);
  const actions = [...new Set(fitting.map((option) => option.action))];
  const goesByAction = asked.action === undefined && (home !== undefined || asked.target === undefined);

  // The button that was pressed is gone by the next choice, and the keyboard would be left nowhere.
  const bar = useRef<HTMLDivElement>(null);
  useEffect(() => {
    if (document.activeElement === document.body) bar.current?.querySelector<HTMLElement>(".plain")?.focus();
  }, [situation, query.value]);

  const playing = (option: Playable): VNode => {
    const isStaying =
      option.target === undefined && option.cell === home && home !== undefined && option.action === "move";
    const isCellKnown = home !== undefined && option.cell === (asked.cell ?? home);
    return (
      <Button once key={option.index} onClick={() => playAsPerson(option.index)}>
        {isStaying ? "stay here" : optionName({ ...option, cell: isCellKnown ? undefined : option.cell })}
        <span class="hint">{forecastText(turn, option.index)}</span>
      </Button>
    );
  };
  const choosing = (name: string): VNode | VNode[] => {
    const uses = fitting.filter((option) => option.action === name);
    return uses.length <= (home === undefined ? 1 : 3) ? (
      uses.map(playing)
    ) : (
      <Button once key={name} onClick={() => ask({ ...asked, action: name })}>
        {actionName(name)}…
      </Button>
    );
  };
  return (
    <section class="your-move" aria-label="Your move">
      <div class="row prompt">
        <p class="grow">
          <strong>Your move: {nameOf(situation.self)}.</strong>{" "}
          <span class="muted">{fitting.length > 0 ? promptFor(asked, home) : "There is nothing it can do there."}</span>
        </p>
        {order.length > 1 && (
          <Select
            label="Unit to move"
            value="0"
            items={order.map((id, place) => ({ value: String(place), label: place ? nameOf(id) : "Another unit…" }))}
            onChange={(place) => pickUnit(order[Number(place)])}
          />
        )}
      </div>
      <div ref={bar} class="row wrap">
        {query.value && <IconButton icon={ArrowLeft} label="Back" onClick={() => ask(undefined)} />}
        {goesByAction ? actions.map(choosing) : fitting.map(playing)}
        {playable.value.length === 0 && (
          <Button once onClick={() => playAsPerson(-1)}>
            Pass
          </Button>
        )}
      </div>
    </section>
  );
}

/** It holds the bar's place between the person's turns, so that the board does not jump. */
export function TheirMove({ turn: { situation } }: { turn: Turn }): VNode {
  const isDecided = standingPlay.value !== undefined || !isThinking.value;
  const meant = isDecided && intent.value ? `It means to play ${optionName(intent.value)}.` : "Thinking…";
  return (
    <section class="your-move theirs" aria-label="Their move">
      <strong class="row prompt">Their move{isMoverUnseen.value ? "" : `: ${nameOf(situation.self)}`}.</strong>
      <p class="row wrap muted" aria-live="polite">
        {isVeiled.value && isMoverUnseen.value ? "It is out of your sight." : meant}
      </p>
    </section>
  );
}
