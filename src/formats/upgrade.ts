/** Rewrites a brain's text in the current format. */
import type { BrainData } from "../brain/brain.js";
import { upgradeSteps } from "../brain/upgrade.js";
import { setValue, unshare } from "./edit.js";
import { type ParseOptions, parseYaml } from "./yaml.js";

export interface UpgradeOptions extends ParseOptions {
  /** The stock brains that it may extend by name: a game's `brains`. */
  readonly brains?: Readonly<Record<string, BrainData>>;
}

/** A brain that says `turnwise: 1` gets the current version, and `replace` wherever it needs that to play the same. */
export function upgradeBrain(text: string, { brains = {}, ...options }: UpgradeOptions = {}): string {
  const steps = upgradeSteps(parseYaml(text, options), new Map(Object.entries(brains)));
  return steps.reduce((written, [path, value]) => setValue(unshare(written, path), path, value), text);
}
