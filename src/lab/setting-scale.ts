/** The values of a setting that tools try, laid along a line from 0 to 1. */
import type { AnyGame } from "../decide/game.js";
import type { GameSetting } from "../decide/play.js";
import { log, pow } from "../math/portable.js";
import { withSettings } from "../play/settings.js";

export interface SettingScale {
  readonly min: number;
  readonly max: number;
  valueAt(position: number): number;
  positionOf(value: number): number;
}

/** How far from its value a setting with no range is tried: by the first of these factors that the game accepts. */
const REACHES = [16, 8, 4, 2, 1.5, 1.25];
/** A range of whole numbers at least this wide is taken for a count, such as a level. */
const LEAST_WHOLE_RANGE = 4;
/** Past this ratio between its ends, a scale goes by factors: 50 more HP matter more to a rat than to a dragon. */
const GEOMETRIC_RATIO = 8;

function isAccepted(game: AnyGame, name: string, value: number): boolean {
  try {
    withSettings(game, { [name]: value });
    return true;
  } catch {
    return false;
  }
}

/** The step that the setting declares, or else 1 for a count, or else 0. */
function stepOf(game: AnyGame, name: string, { value, min = 0, max = 1e9, step }: GameSetting): number {
  if (step !== undefined) return step;
  if (![value, min, max].every(Number.isInteger)) return 0;
  // `rebuild` refuses numbers that the game cannot take, so a setting is whole if it refuses halves.
  if (game.rebuild) return [value + 0.5, value - 0.5].some((near) => isAccepted(game, name, near)) ? 0 : 1;
  return max - min >= LEAST_WHOLE_RANGE ? 1 : 0;
}

export interface ScaleOptions {
  /** In place of the setting's range. */
  readonly ends?: readonly [number, number];
  /** The largest factor by which a setting with no range is moved. */
  readonly reach?: number;
}

/** `name` is the setting's full name. */
export function settingScale(game: AnyGame, name: string, { ends, reach = Infinity }: ScaleOptions = {}): SettingScale {
  const setting = game.settings?.[name] as GameSetting;
  const { value } = setting;
  const step = stepOf(game, name, setting);
  const rounded = (raw: number): number =>
    Number(step > 0 ? (Math.round(raw / step) * step).toPrecision(12) : raw.toPrecision(4));
  const furthest = (candidates: readonly number[]): number =>
    candidates.map(rounded).find((candidate) => isAccepted(game, name, candidate)) ?? value;
  const factors = REACHES.filter((factor) => factor <= reach);
  const [larger, smaller] = [factors.map((factor) => (value || 1) * factor), factors.map((factor) => value / factor)];
  // 1 is tried as the upper end too, since the setting may be a chance.
  const [above, below] = value < 0 ? [smaller, larger] : [[...larger, 1].sort((a, b) => b - a), smaller];
  const [min, max] = ends ?? [setting.min ?? furthest(below), setting.max ?? furthest(above)];
  if (!(min < max)) throw new Error(`The setting "${name}" cannot be turned: it runs from ${min} to ${max}.`);
  const isGeometric = min > 0 && max / min > GEOMETRIC_RATIO;
  return {
    min,
    max,
    valueAt(position) {
      if (position % 1 === 0) return position === 0 ? min : max;
      const raw = isGeometric ? min * pow(max / min, position) : min + position * (max - min);
      return Math.min(Math.max(rounded(raw), min), max);
    },
    positionOf: (at) => (isGeometric ? log(at / min) / log(max / min) : (at - min) / (max - min)),
  };
}
