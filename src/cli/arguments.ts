/** Parsers for arguments that several commands take. */
import { InvalidArgumentError } from "commander";
import type { SettingValues } from "../decide/play.js";

export function wholeNumber(least: number, most = Number.MAX_SAFE_INTEGER): (text: string) => number {
  return (text) => {
    const value = /^-?\d+$/.test(text) ? Number(text) : Number.NaN;
    if (value >= least && value <= most) return value;
    const upper = most < Number.MAX_SAFE_INTEGER ? `to ${most}` : "up";
    throw new InvalidArgumentError(`Expected a whole number from ${least} ${upper}.`);
  };
}

/** For a file to be written, so that a slip cannot put a picture or a page in place of a map or a brain. */
export function fileEndingIn(...extensions: string[]): (text: string) => string {
  return (text) => {
    if (extensions.some((extension) => text.toLowerCase().endsWith(`.${extension}`))) return text;
    throw new InvalidArgumentError(`Expected a file name that ends in .${extensions[0]}.`);
  };
}

export function decimal(text: string): number {
  if (text.trim() !== "" && Number.isFinite(Number(text))) return Number(text);
  throw new InvalidArgumentError(`Expected a number, not "${text}".`);
}

/** Gathers each `--set bossHp=350`. */
export function addSetting(text: string, earlier: SettingValues = {}): SettingValues {
  const [, name, value] = /^\s*(.+?)\s*=([^=]*)$/.exec(text) ?? [];
  if (!name) throw new InvalidArgumentError("Expected a setting and its value, such as bossHp=350.");
  return { ...earlier, [name]: decimal(value) };
}
