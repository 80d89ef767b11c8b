/** What YAML accepts but reads otherwise than its writer meant. Each trap is reported with the way to mend it. */
import { isMap, isNode, isPair, isScalar, isSeq, type Node, type Pair, type Scalar, YAMLMap, type YAMLSeq } from "yaml";
import { numberMend } from "../brain/shape.js";

export const QUOTING_HINT = `. If this is an expression or a line to speak, put all of it in 'single quotes'`;

const DATA_TAG = /^tag:yaml\.org,2002:(str|int|float|bool|null|map|seq)$/;
/** Stands in for a misread expression, so that its pieces are not reported again as faults of their own. */
const HARMLESS = "true";

const LONGEST_SPLIT = 400;

type Plain = Scalar & { source: string; range: [number, number, number] };

export const startOf = (node: unknown): number => (isNode(node) && node.range?.[0]) || 0;
const isPlain = (node: unknown): node is Plain => isScalar(node) && node.type === "PLAIN" && Boolean(node.range);
const inQuotes = (text: string): string => `'${text.trim().replaceAll("'", "''")}'`;
const count = (text: string, mark: string): number => text.split(mark).length - 1;

/** What pasting and typing leave behind. One of them upsets all that follows, so it alone is worth reporting. */
export const PASTED: readonly (readonly [pattern: RegExp, message: string])[] = [
  [/^```/gm, "this line is a Markdown code fence. Remove it"],
  [/^[ \t]*\/\//gm, 'a comment starts with "#", not "//"'],
  [/^ *\t/gm, "a tab cannot indent YAML. Use spaces"],
  [/^[ -]*(?:[\w-]+:)?[\u00a0\u3000]/gm, "this line has a no-break or wide space where YAML needs a plain one"],
];

export class Traps {
  constructor(
    private readonly text: string,
    private readonly report: (offset: number, message: string) => void,
  ) {}

  /** `isSpoken` marks a node under the key `say`. */
  check(node: Node, isSpoken: boolean): void {
    this.findProperty(node);
    if (isSeq(node) && !node.flow) for (const item of node.items) if (isMap(item)) this.findMissingDash(item);
    if (isMap(node)) this.findDuplicates(node);
    if ((isMap(node) || isSeq(node)) && node.flow) this.findSplits(node, isSpoken);
    if (isMap(node) && node.flow) this.findBareKeys(node);
    if (isSpoken && isPlain(node)) this.findComment(node);
  }

  checkPair(pair: Pair): void {
    const { key, value } = pair;
    if (!isPlain(key)) return;
    // `easy { within: 0.1 }` is the key `easy { within`.
    const [, name] = /^([\w-]+):? ?\{[^}]*$/.exec(key.source) ?? [];
    if (name) {
      this.report(key.range[0] + name.length, `a colon and a space are missing after "${name}"`);
      [key.value, pair.value] = [name, new YAMLMap()];
    }
    // Alone under its key, `-hp < 3` is no list, but a condition on minus hp.
    if (!/^(when|do|each|say)$/.test(key.source) || !isPlain(value) || !/^-[\p{L}"']/u.test(value.source)) return;
    if (!this.text.slice(key.range[1], value.range[0]).includes("\n")) return;
    this.report(value.range[0], "a space is missing after the dash");
    value.value = HARMLESS;
  }

  /** An item with no dash runs on from the one before, and repeats its keys. */
  private findMissingDash({ items, flow }: YAMLMap): void {
    const names = items.map(({ key }) => String(key));
    const again = names.indexOf(names[0], 1);
    if (flow || again < 0) return;
    const message = `the key "${names[0]}" is written twice. If a new item starts here, put "- " before it`;
    this.report(startOf(items[again].key), message);
    items.length = again;
  }

  /** `! a` is a tag, and `&& b` an anchor, and both would vanish from the expression. */
  private findProperty(node: Node): void {
    const isTagged = node.tag !== undefined && !DATA_TAG.test(node.tag);
    if (!(isTagged || node.anchor?.startsWith("&")) || !node.range) return;
    const [from, to] = node.range;
    const mark = isTagged ? (node.tag as string).replace(/^tag:yaml\.org,2002:/, "!!") : `&${node.anchor}`;
    const found = this.text.lastIndexOf(mark, Math.max(from - 1, 0));
    const start = found >= 0 ? found : from;
    const [written] = this.text.slice(start, Math.max(to, start + mark.length)).split("\n");
    const positive = written.replace(/^!\s*/, "");
    const other = isTagged
      ? /^[!=]|&&|\|\|/.test(positive)
        ? ""
        : `, or write: not ${positive}`
      : ", or join it to the line before";
    this.report(
      start,
      `YAML drops a leading "${isTagged ? "!" : "&&"}". Put it in quotes, ${inQuotes(written)}${other}`,
    );
    if (isScalar(node)) node.value = HARMLESS;
  }

  private findDuplicates({ items }: YAMLMap): void {
    const seen = new Set<string>();
    for (const { key } of items) {
      const name = isScalar(key) ? String(typeof key.value === "symbol" ? "<<" : key.value) : undefined;
      if (name === undefined) this.report(startOf(key), `a key must be a plain name${QUOTING_HINT}`);
      else if (seen.has(name)) this.report(startOf(key), `the key "${name}" is written twice`);
      else seen.add(name);
    }
  }

  /** `{ hp:30 }` is the key `hp:30` with no value. */
  private findBareKeys(map: YAMLMap): void {
    map.items = map.items.filter(({ key, value }) => {
      if (value !== null || !isPlain(key)) return true;
      const spaced = key.source.replace(/:\s?/, ": ");
      const mend = key.source.includes(":") ? `. Put a plain space after the colon: ${spaced}` : QUOTING_HINT;
      this.report(key.range[0], `YAML reads "${key.source}" as a key with no value${mend}`);
      return false;
    });
  }

  /** `You're #1` ends before the `#`. */
  private findComment({ range: [from, to] }: Plain): void {
    const [rest] = /^ +#\d.*/.exec(this.text.slice(to, to + 200)) ?? [];
    if (rest)
      this.report(
        from,
        `YAML takes " #" as the start of a comment. Put the line in quotes: ${inQuotes(this.text.slice(from, to) + rest)}`,
      );
  }

  /** Inside [ ] and { } a comma ends the item, even between round brackets, in a number or in a sentence. */
  private findSplits(collection: YAMLMap | YAMLSeq, isSpoken: boolean): void {
    let mendedTo = 0;
    collection.items = (collection.items as unknown[]).filter((item) => {
      if (startOf(isPair(item) ? item.key : item) < mendedTo) return false;
      const first = isPair(item) ? item.value : item;
      if (!isPlain(first)) return true;
      const [from, to] = first.range;
      const after = this.text.slice(to, to + LONGEST_SPLIT);
      if (!/^ *,/.test(after)) return true;
      // [1,5] is two numbers, but { weight: 1,5 } and [hp < 0,5] each hold one.
      const mayBeDecimal = /[\s<>=*/+]-?\d+$/.test(first.source) || (isPair(item) && /^-?\d+$/.test(first.source));
      const closing = closingOf(first.source, after);
      const decimal =
        !closing && mayBeDecimal ? /^(,\d{3}(?=,\d{3}))*,\d[^,\]}\n]*/.exec(after)?.[0].trimEnd() : undefined;
      const sentence =
        isSpoken && /^\p{Lu}.*[^.!?]$/u.test(first.source)
          ? /^, \p{Ll}[^,:\]}\n]*(?=[,\]}])/u.exec(after)?.[0]
          : undefined;
      const rest = closing ?? decimal ?? sentence;
      if (rest === undefined) return true;
      const mend = decimal ? numberMend(first.source + decimal) : `Put it in quotes: ${inQuotes(first.source + rest)}`;
      this.report(from, `YAML splits this at the comma. ${mend}`);
      mendedTo = to + rest.length;
      if (typeof first.value === "string") first.value = HARMLESS;
      else
        first.value =
          Number(
            numberMend(first.source + rest)
              .split(" ")
              .pop(),
          ) || first.value;
      return true;
    }) as never;
  }
}

/** If `start` leaves a bracket or a quotation mark open, the part of `after` that completes it. */
function closingOf(start: string, after: string): string | undefined {
  const isOpen = (text: string): boolean => count(text, "(") > count(text, ")") || count(text, '"') % 2 === 1;
  if (!isOpen(start)) return undefined;
  const end = [...after.matchAll(/[,\]}]/g)].find(({ index }) => !isOpen(start + after.slice(0, index)));
  return end && after.slice(0, end.index);
}
