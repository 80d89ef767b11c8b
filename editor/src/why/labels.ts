/** Options and chances as the page words and colours them. */
import { computed } from "@preact/signals";
import { describeOption, type Id, type RuleOption } from "turnwise";
import { showPercent } from "turnwise/inspect";
import type { Turn } from "../scene/moment.js";
import { moment, nameOf } from "../scene/timeline.js";
import { supposedTurn } from "./what-if.js";

/** An option, by the ids of its parts. */
export interface OptionIds {
  readonly action: string;
  readonly target?: Id;
  readonly cell?: Id;
  /** The cell that an area is aimed at. */
  readonly aim?: number;
}

const SERIES = 8;

function optionsAt(turn: Turn | undefined): OptionIds[] {
  return (turn?.situation.options ?? []).map(({ action, target, cell }, index) => ({
    aim: turn?.forecasts?.[index]?.aim,
    action: String(typeof action === "object" ? action.id : action),
    target: target ?? undefined,
    cell: cell ?? undefined,
  }));
}

/** The options of the turn in view, in the game's order: those that are explained, and those that can really be played. */
export const offered = computed(() => optionsAt(supposedTurn.value));
export const playable = computed(() => optionsAt(moment.value?.turn));

export const offeredActions = computed(() => [...new Set(offered.value.map(({ action }) => action))]);

export function actionColor(action: string): string {
  return `var(--series-${Math.max(offeredActions.value.indexOf(action), 0) % SERIES})`;
}

export function actionName(action: string, at = moment.value): string {
  const turn = at === moment.value ? supposedTurn.value : at?.turn;
  return String(turn?.situation.actions?.find(({ id }) => id === action)?.name ?? action);
}

export function cellName(cell: Id, at = moment.value): string {
  const width = at?.board?.width;
  return width && typeof cell === "number" ? `${cell % width}, ${Math.floor(cell / width)}` : String(cell);
}

export function optionName(ids: OptionIds & { readonly option?: number }, at = moment.value): string {
  const { action, target, cell, option = -1 } = ids;
  const aim = ids.aim ?? (at === moment.value ? supposedTurn.value : at?.turn)?.forecasts?.[option]?.aim;
  const whom = aim === undefined ? (target === undefined ? undefined : nameOf(target, at)) : cellName(aim, at);
  const named = { action: actionName(action, at), target: whom };
  if (cell === undefined || !at?.board) return describeOption({ ...named, cell });
  // On a board, an option's cell is where the unit goes before it acts.
  return `${describeOption(named)} ${target === undefined ? "to" : "from"} ${cellName(cell, at)}`;
}

/** One of the engine's sentences, with the names that the page shows in place of ids. */
export function readable(sentence: string, rows: readonly RuleOption[]): string {
  const row = rows.find(
    (one) => sentence.includes(`${describeOption(one)} (`) || sentence.includes(`${describeOption(one)}:`),
  );
  return row ? sentence.replace(describeOption(row), () => optionName(row)) : sentence;
}

/** Never rounds a possible thing to 0%, or a doubtful one to 100%. */
export function chanceText(chance: number): string {
  if (chance > 0 && chance < 0.001) return "<0.1%";
  return chance > 0.999 && chance < 1 - 1e-9 ? ">99.9%" : showPercent(Math.round(chance * 1000) / 1000);
}

/** As `optionName`, where any part may be left open. */
export function patternName({ action, target, cell }: Partial<OptionIds>): string {
  if (action !== undefined) return optionName({ action, target, cell });
  const parts = [target !== undefined && `on ${nameOf(target)}`, cell !== undefined && `from ${cellName(cell)}`];
  return ["anything", ...parts].filter(Boolean).join(" ");
}
