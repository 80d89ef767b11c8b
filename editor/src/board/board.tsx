import { Eye, ZoomIn } from "lucide-preact";
import type { VNode } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { NO_CELL } from "turnwise/grid";
import { preference } from "../files/storage.js";
import { playAsPerson } from "../scene/playback.js";
import { isPersonsTurn } from "../scene/seats.js";
import { cellOf, characterOf, moment, nameOf, unitAt } from "../scene/timeline.js";
import { intent } from "../stage/intent.js";
import { IconButton } from "../ui/button.js";
import { ARROWS } from "../ui/scale.js";
import { cellName, playable } from "../why/labels.js";
import { ask, focusAmong, isAsked, query } from "../why/question.js";
import { type BoardPicture, lookAt } from "../worker/picture.js";
import { Bubble } from "./bubble.js";
import { isTooLarge, viewOf } from "./camera.js";
import { layout, stamp, UNIT } from "./geometry.js";
import { HeatLegend, HeatMap, HeatValues } from "./heat-map.js";
import { Moves } from "./moves.js";
import { Pieces } from "./pieces.js";
import { Plan } from "./plan.js";
import { Figures, Ground } from "./terrain.js";
import "./board.css";

/** In pixels, the narrowest cell that has room for its value. */
const LEGIBLE_CELL = 26;

const showsSight = preference("sight lines", true);

function describeCell({ looks }: BoardPicture, cell: number): string {
  const id = unitAt(cell);
  const { look, isHigh } = lookAt(looks, cell);
  const { hp, maxHp } = characterOf(id);
  const who = id === undefined ? undefined : `${nameOf(id)}${hp === undefined ? "" : ` ${hp}/${maxHp}`}`;
  return [cellName(cell), look, isHigh && "high", who].filter(Boolean).join(" · ");
}

/** A click on another unit asks about it as a target, and any other about the cell. In play, a second click goes there. */
function pick(cell: number): void {
  const id = unitAt(cell);
  const walk = playable.value.findIndex((option) => option.cell === cell && option.target === undefined);
  if (isPersonsTurn.value && isAsked({ cell }) && walk >= 0) void playAsPerson(walk);
  else ask(id === undefined || id === moment.value?.turn?.situation.self ? { cell } : { target: id });
}

export function Board({ board }: { board: BoardPicture }): VNode {
  const frame = useRef<HTMLDivElement>(null);
  const [screen, setScreen] = useState({ width: 600, height: 400 });
  const [wantsClose, setWantsClose] = useState<boolean>();
  const [pointed, setPointed] = useState(NO_CELL);
  useLayoutEffect(() => {
    const observer = new ResizeObserver(([{ contentRect }]) => contentRect.height > 0 && setScreen(contentRect));
    observer.observe(frame.current as Element);
    return () => observer.disconnect();
  }, []);

  const turn = moment.value?.turn;
  const home = cellOf(turn?.situation.self);
  const asked = query.value;
  const plan = isPersonsTurn.value ? asked : ((asked && focusAmong(asked)) ?? intent.value);
  const isClose = wantsClose ?? isTooLarge(screen);
  const followed = [...(turn?.ways?.keys() ?? []), cellOf(intent.value?.target)].filter((cell) => cell !== undefined);
  const view = viewOf(screen, isClose ? followed : []);
  const isPointing = pointed >= 0 && pointed < layout.value.size;

  const cellUnder = ({ clientX, clientY }: MouseEvent): number => {
    const { left, top } = (frame.current as Element).getBoundingClientRect();
    return layout.value.cellAtPixel(
      { x: view.x + (clientX - left) / view.scale, y: view.y + (clientY - top) / view.scale },
      UNIT,
    );
  };

  function onKeyDown(event: KeyboardEvent): void {
    const grid = layout.value;
    const here = isPointing ? pointed : (home ?? 0);
    const [right, down] = ARROWS[event.key] ?? [0, 0];
    const next = grid.cellAt(grid.xOf(here) + right, grid.yOf(here) + down);
    if (event.key === "Enter" || event.key === " ") pick(here);
    else if (!ARROWS[event.key]) return;
    event.preventDefault();
    setPointed(next === NO_CELL ? here : next);
  }

  return (
    <div class="board">
      <div
        ref={frame}
        class="board-frame"
        role="application"
        aria-label="The board. The arrow keys move between cells, and Enter picks one."
        // biome-ignore lint/a11y/noNoninteractiveTabindex: an application takes the keyboard.
        tabIndex={0}
        onKeyDown={onKeyDown}
        onPointerMove={(event) => setPointed(cellUnder(event))}
        onPointerLeave={() => setPointed(NO_CELL)}
        onClick={(event) => (cellUnder(event) === NO_CELL ? ask(undefined) : pick(cellUnder(event)))}
      >
        <svg viewBox={`${view.x} ${view.y} ${view.width} ${view.height}`} aria-hidden="true">
          <Ground />
          <Figures />
          {isPersonsTurn.value ? <Moves /> : <HeatMap />}
          {plan && <Plan cell={plan.cell} target={plan.target} showsSight={showsSight.value} />}
          {view.scale * UNIT >= LEGIBLE_CELL && <HeatValues />}
          {typeof asked?.cell === "number" && <path class="asked" d={stamp([asked.cell])} />}
          {isPointing && <path class="pointed" d={stamp([pointed])} />}
          <Pieces />
        </svg>
        {home !== undefined && intent.value && !asked && <Bubble view={view} from={home} />}
      </div>
      <div class="board-bar row">
        <HeatLegend />
        <span class="hint grow clip figure" aria-live="polite">
          {isPointing && describeCell(board, pointed)}
        </span>
        <IconButton
          icon={Eye}
          label="Sight lines"
          aria-pressed={showsSight.value}
          onClick={() => (showsSight.value = !showsSight.value)}
        />
        <IconButton
          icon={ZoomIn}
          label="Follow the unit to move"
          aria-pressed={isClose}
          onClick={() => setWantsClose(!isClose)}
        />
      </div>
    </div>
  );
}
