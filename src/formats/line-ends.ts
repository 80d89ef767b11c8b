import { diffArrays } from "diff";

/** Past this many changed lines, finding the unchanged ones takes too long. */
const MOST_CHANGES = 2000;

const linesOf = (text: string): string[] => text.match(/[^\r\n]*(?:\r\n?|\n)|[^\r\n]+/g) ?? [];
const withLineFeed = (line: string): string => line.replace(/\r\n?$/, "\n");

/**
 * `edited`, with the byte-order mark of `original`, and with the end that each unchanged line had there. A new line ends
 * as the one that it replaces did, or else as the one above it.
 */
export function keepLineEnds(original: string, edited: string): string {
  const mark = original.startsWith("\ufeff") ? "\ufeff" : "";
  const [before, after] = [original, edited].map((text) => linesOf(text.replace(/^\ufeff/, "")));
  const [plainBefore, plainAfter] = [before.map(withLineFeed), after.map(withLineFeed)];
  const endOf = (line: string | undefined): string | undefined => /\r\n?|\n/.exec(line ?? "")?.[0];
  const runs = diffArrays(plainBefore, plainAfter, { maxEditLength: MOST_CHANGES });
  let [next, end, text] = [0, endOf(before[0]) ?? "\n", mark];
  for (const { value, added, removed } of runs ?? [{ value: plainAfter, added: true, removed: false }]) {
    if (added) text += value.join("").replaceAll("\n", end);
    else {
      if (!removed) text += before.slice(next, next + value.length).join("");
      next += value.length;
      end = endOf(before[next - 1]) ?? end;
    }
  }
  return text;
}
