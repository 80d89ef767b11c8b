/** The text of spoken lines: their blanks and their translation keys. */

/** `{target.name}` is a blank. Doubled braces stand for braces. */
export const BLANK = /\{\{|\}\}|\{([^{}]*)\}|[{}]/g;

/** Fills a line's blanks, as plain text. It serves a translated line as well as the original. */
export function fillLine(template: string, values: Readonly<Record<string, string>>): string {
  return template.replace(BLANK, (match, blank?: string) => {
    if (blank === undefined) return match[0];
    return Object.hasOwn(values, blank) ? values[blank] : match;
  });
}

/** A key from the line's own words (an FNV-1a hash), so that it survives any edit but one to the line. */
export function lineKey(template: string): string {
  let hash = 0x811c9dc5;
  for (let index = 0; index < template.length; index++) hash = Math.imul(hash ^ template.charCodeAt(index), 0x01000193);
  const words =
    template
      .replace(BLANK, " ")
      .toLowerCase()
      .match(/[a-z0-9]+/g) ?? [];
  return [...words.slice(0, 3), (hash >>> 0).toString(36)].join("-");
}
