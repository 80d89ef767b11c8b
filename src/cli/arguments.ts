/** Parsers for arguments that several commands take. */
import { InvalidArgumentError } from "commander";

export function wholeNumber(least: number, most = Number.MAX_SAFE_INTEGER): (text: string) => number {
  return (text) => {
    const value = /^-?\d+$/.test(text) ? Number(text) : Number.NaN;
    if (value >= least && value <= most) return value;
    const upper = most < Number.MAX_SAFE_INTEGER ? `to ${most}` : "up";
    throw new InvalidArgumentError(`Expected a whole number from ${least} ${upper}.`);
  };
}
