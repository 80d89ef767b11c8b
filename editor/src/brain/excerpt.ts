/**
 * An edit reads its whole text twice, which in a long brain is most of what a slider's move costs. So a value is set in
 * the lines of its own rule, or its own top-level key, wherever those mean the same alone as they do in the file.
 */
import type { Source } from "turnwise";
import { parseYaml, setValue } from "turnwise/formats";
import type { Path } from "turnwise/inspect";

/** An anchor, or braces round the whole, ties each part of a text to the rest. */
const ENTANGLED = /(?<!&)&[^&\s]|^\{/m;

export function valueAt(data: unknown, path: Path): unknown {
  return path.reduce((inner, key) => (inner as Record<string, unknown>)?.[key], data);
}

/** As `setValue`, on a text that has been read already. */
export function setInExcerpt(source: Source & { readonly text: string }, path: Path, value: unknown): string {
  const { text, data } = source;
  const isRule = path[0] === "rules" && path.length > 2;
  const part = path.slice(0, isRule ? 2 : 1);
  const old = valueAt(data, part);
  if (old === undefined || ENTANGLED.test(text)) return setValue(text, path, value);

  const lines = text.split(/(?<=\n)/);
  const first = (source.locate(part, "key")?.line ?? 1) - 1;
  const indent = lines[first].search(/\S/);
  const next = lines.findIndex(
    (line, index) => index > first && /^\s*[^\s#]/.test(line) && line.search(/\S/) <= indent,
  );
  const count = (next < 0 ? lines.length : next) - first;
  const excerpt = lines.slice(first, first + count).join("");
  const alone = isRule ? [old] : { [path[0]]: old };
  if (JSON.stringify(parseYaml(excerpt).data) !== JSON.stringify(alone)) return setValue(text, path, value);
  return lines.toSpliced(first, count, setValue(excerpt, isRule ? [0, ...path.slice(2)] : path, value)).join("");
}
