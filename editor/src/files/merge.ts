/** Two people's changes to one text, line by line. */
import { diffLines } from "diff";

/** What takes the place of the text from one offset to another. */
export interface Splice {
  readonly from: number;
  readonly to: number;
  readonly insert: string;
}

/** Past this many changed lines, the whole text counts as changed. */
const MOST_CHANGES = 1000;

function changedLines(before: string, after: string): Splice[] {
  const runs = diffLines(before, after, { maxEditLength: MOST_CHANGES });
  if (!runs) return [{ from: 0, to: before.length, insert: after }];
  const splices: Splice[] = [];
  let at = 0;
  for (const { value, added, removed } of runs) {
    const end = added ? at : at + value.length;
    if (added || removed) {
      const last = splices.at(-1)?.to === at ? splices.pop() : undefined;
      splices.push({ from: last?.from ?? at, to: end, insert: (last?.insert ?? "") + (added ? value : "") });
    }
    at = end;
  }
  return splices;
}

/** `base` with the changes of both, or `undefined` if they changed the same lines in different ways. */
export function merge(base: string, mine: string, theirs: string): string | undefined {
  const all = [...changedLines(base, mine), ...changedLines(base, theirs)];
  const distinct = new Map(all.map((splice) => [JSON.stringify(splice), splice]));
  let [text, at] = ["", 0];
  for (const { from, to, insert } of [...distinct.values()].sort((a, b) => a.from - b.from || a.to - b.to)) {
    if (from < at) return undefined;
    text += base.slice(at, from);
    // The last line of a file need not end, but one that another follows must.
    text += insert && /[^\n]$/.test(text) ? `\n${insert}` : insert;
    at = to;
  }
  return text + base.slice(at);
}

/** The greatest length that `fits`. Comparing whole slices is far quicker than going letter by letter. */
function longest(most: number, fits: (length: number) => boolean): number {
  let [low, high] = [0, most];
  while (low < high) {
    const middle = Math.ceil((low + high) / 2);
    if (fits(middle)) low = middle;
    else high = middle - 1;
  }
  return low;
}

/** The one stretch in which two texts differ. */
export function difference(before: string, after: string): Splice {
  const most = Math.min(before.length, after.length);
  const start = longest(most, (length) => before.slice(0, length) === after.slice(0, length));
  const end = longest(most - start, (length) => before.slice(-length) === after.slice(-length));
  return { from: start, to: before.length - end, insert: after.slice(start, after.length - end) };
}
