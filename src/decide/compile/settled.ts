/** What a setting's params settle before any decision, and the faults that this shows. */
import type { Fault } from "../../brain/fault.js";
import type { BrainModel } from "../../brain/model.js";
import { unknownName } from "../../brain/nearest.js";
import { NO_OPTION, number } from "../evaluate.js";
import { checkAmount } from "../operators.js";
import type { Node, Program } from "../program.js";
import type { Runner } from "../runner.js";

/** A program with values for its params. */
export interface Settled {
  /** With the overlays applied. */
  readonly model: BrainModel;
  readonly params: readonly number[];
  readonly program: Program;
  readonly runner: Runner;
}

/** What a program does not depend on. */
const NOT_LOWERED = ["place", "name", "difficulty", "personality"];

export function differsOnlyInParams(a: BrainModel, b: BrainModel): boolean {
  const parts = (model: BrainModel, key: string): unknown[] => {
    const part: unknown = model[key as keyof BrainModel];
    if (key === "params") return [...(model.params?.keys() ?? [])];
    return part instanceof Map ? [...part].flat() : Array.isArray(part) ? part : part === undefined ? [] : [part];
  };
  return Object.keys({ ...a, ...b }).every((key) => {
    if (NOT_LOWERED.includes(key)) return true;
    const [ours, theirs] = [parts(a, key), parts(b, key)];
    return ours.length === theirs.length && ours.every((part, index) => part === theirs[index]);
  });
}

/** A node's value, if it is the same in every decision at this setting. */
export function fixedValue(node: Node, { runner, params, program }: Settled): number | undefined {
  if (node.kind === "constant" && typeof node.is === "number") return node.is;
  if (!node.isFixed || (program.binding.game.params && node.kind !== "constant")) return undefined;
  const turn = runner.take(params);
  try {
    return number(node, turn, NO_OPTION);
  } catch {
    // It may never be needed. If it is, it fails then, naming the rule and the option.
    return undefined;
  } finally {
    runner.release();
  }
}

export function checkAmounts(preset: Settled, faults: Fault[]): void {
  for (const [node, what, place] of preset.program.contents.amounts) {
    try {
      const value = checkAmount(fixedValue(node, preset) ?? 1, what);
      if (what === "chance" && value > 1) throw new Error(`expected a chance from 0 to 1, but found ${value}`);
    } catch (error) {
      faults.push(place.fault((error as Error).message));
    }
  }
}

/** The faults that show only when all the overlays are seen together. */
export function checkOverlays(base: BrainModel, presets: readonly Settled[], faults: Fault[]): void {
  const read = new Set(presets.flatMap(({ program }) => [...program.contents.paramsRead]));
  const ordered = new Set(presets.flatMap(({ program, model }) => (program.isOrdered ? (model.rules ?? []) : [])));
  const chances = new Set([...ordered].map(({ chance }) => chance));
  for (const { model } of presets) {
    for (const [name, { place }] of model.params ?? []) {
      if (!read.has(name) && !base.params?.has(name))
        faults.push(place.fault(unknownName("param", name, base.params?.keys() ?? []), "key"));
    }
    for (const { chance } of model.rules ?? []) {
      if (chance && !chances.has(chance))
        faults.push(chance.place.fault('"chance" works only with pick: first or cycle. Here, use "weight"', "key"));
    }
  }
}
