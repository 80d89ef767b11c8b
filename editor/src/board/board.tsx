import { Eye, TriangleAlert, ZoomIn } from "lucide-preact";
import type { VNode } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Id } from "turnwise";
import { NO_CELL } from "turnwise/grid";
import { preference } from "../files/storage.js";
import { pickUnit, playAsPerson } from "../scene/playback.js";
import { isMoverUnseen, isPersonsTurn, isVeiled } from "../scene/seats.js";
import { cellOf, characterOf, moment, nameOf, unitAt } from "../scene/timeline.js";
import { intent } from "../stage/intent.js";
import { IconButton } from "../ui/button.js";
import { ARROWS } from "../ui/scale.js";
import { cellName, playable } from "../why/labels.js";
import { ask, focusOnStage, isAsked, query } from "../why/question.js";
import { type BoardPicture, lookAt } from "../worker/picture.js";
import { Bubble } from "./bubble.js";
import { isTooLarge, viewOf } from "./camera.js";
import { layout, stamp, UNIT } from "./geometry.js";
import { HeatLegend, HeatMap, HeatValues } from "./heat-map.js";
import { Danger, describeDanger, Fog, Goals, threatenedCells } from "./marks.js";
import { Moves } from "./moves.js";
import { Pieces } from "./pieces.js";
import { Plan } from "./plan.js";
import { Figures, Ground } from "./terrain.js";
import "./board.css";

/** In pixels, the narrowest cell that has room for its value. */
const LEGIBLE_CELL = 26;

const showsDanger = preference("danger", true);
const showsSight = preference("sight lines", true);

function describeCell({ looks, unseen }: BoardPicture, cell: number): string {
  const id = unitAt(cell);
  const { look, isHigh } = lookAt(looks, cell);
  const { hp, maxHp } = characterOf(id);
  const who =
    id === undefined
      ? undefined
      : `${nameOf(id)}${hp === undefined ? "" : ` ${hp}${maxHp === undefined ? "" : `/${maxHp}`}`}`;
  const danger = isVeiled.value ? undefined : describeDanger(cell);
  const place = isVeiled.value || isPersonsTurn.value ? 0 : (moment.value?.turn?.order?.indexOf(id as Id) ?? -1) + 1;
  const inLine = place > 0 && `number ${place} in line to act`;
  return [cellName(cell), look, isHigh && "high", unseen?.includes(cell) && "out of sight", danger, who, inLine]
    .filter(Boolean)
    .join(" · ");
}

/** The cell of the last click that made a move. */
let walkedTo: number | undefined;

/** In play, a second click on a cell goes there, and a click on a friend that is yet to act has it act now. */
function pickInPlay(cell: number, id: Id | undefined, isRepeat: boolean): boolean {
  const { target } = query.value ?? {};
  const canActOn = (unit: Id, from?: number): boolean =>
    playable.value.some((option) => option.target === unit && (from ?? option.cell) === option.cell);
  const walk = playable.value.findIndex((option) => option.cell === cell && option.target === undefined);
  // The rest of a double click is not meant for the next unit.
  if (isRepeat && walkedTo === cell) return true;
  walkedTo = undefined;
  if (isAsked({ cell }) && walk >= 0) {
    walkedTo = cell;
    void playAsPerson(walk);
  } else if (id !== undefined && moment.value?.turn?.order?.includes(id) && (target === id || !canActOn(id)))
    void pickUnit(id);
  else if (id === undefined && target !== undefined && canActOn(target, cell)) ask({ target, cell });
  else return false;
  return true;
}

/** A click on another unit asks about it as a target, and any other about the cell. */
function pick(cell: number, isRepeat = false): void {
  const there = unitAt(cell);
  const id = there === moment.value?.turn?.situation.self ? undefined : there;
  if (isVeiled.value || (isPersonsTurn.value && pickInPlay(cell, id, isRepeat))) return;
  ask(id === undefined ? { cell } : { target: id });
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
  const plan = isPersonsTurn.value ? asked : ((asked && focusOnStage(asked)) ?? intent.value);
  const aim = plan && ("option" in plan ? turn?.forecasts?.[plan.option ?? -1]?.aim : intent.value?.aim);
  const isClose = wantsClose ?? isTooLarge(screen);
  const around = isVeiled.value ? board.units.map(({ cell }) => cell) : [...(turn?.ways?.keys() ?? [])];
  const followed = [...around, cellOf(intent.value?.target)].filter((cell) => cell !== undefined);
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
        onClick={(event) => (cellUnder(event) === NO_CELL ? ask(undefined) : pick(cellUnder(event), event.detail > 1))}
      >
        <svg viewBox={`${view.x} ${view.y} ${view.width} ${view.height}`} aria-hidden="true">
          <Ground />
          <Figures />
          <Fog />
          {isPersonsTurn.value ? <Moves /> : !isVeiled.value && <HeatMap />}
          <Goals />
          {showsDanger.value && !isVeiled.value && <Danger />}
          {plan && !isMoverUnseen.value && (
            <Plan cell={plan.cell} target={plan.target} aim={aim} showsSight={showsSight.value && !isVeiled.value} />
          )}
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
        {!isVeiled.value && threatenedCells().length > 0 && (
          <IconButton
            icon={TriangleAlert}
            label="Danger: a corner marks each cell where a foe can strike next turn"
            aria-pressed={showsDanger.value}
            onClick={() => (showsDanger.value = !showsDanger.value)}
          />
        )}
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
