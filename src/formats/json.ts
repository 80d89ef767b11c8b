/** JSON as Turnwise writes it, and a quick way to read it. */

/** One line for each key and for each item of its list, so that a line number finds an item and files compare as text. */
export function formatJson(data: object): string {
  const lines = Object.entries(data).flatMap(([key, value]) => {
    if (value === undefined) return [];
    const isTall = Array.isArray(value) && typeof value[0] === "object";
    const items = isTall && value.map((item) => `    ${JSON.stringify(item)}`).join(",\n");
    return `  ${JSON.stringify(key)}: ${items ? `[\n${items}\n  ]` : JSON.stringify(value)}`;
  });
  return `{\n${lines.join(",\n")}\n}\n`;
}

function countKeys(value: unknown): number {
  if (typeof value !== "object" || value === null) return 0;
  const values = Object.values(value);
  return values.reduce((count, item) => count + countKeys(item), Array.isArray(value) ? 0 : values.length);
}

/** The data, if `text` is a JSON object with no key written twice. */
export function parseSoundJson(text: string): object | undefined {
  if (!/^\s*\{/.test(text)) return undefined;
  try {
    const data = JSON.parse(text);
    // Outside its strings, JSON has one colon for each key that was written.
    const colons = text.replace(/\\./g, "").replace(/"[^"]*"|[^":]+/g, "").length;
    return colons === countKeys(data) ? data : undefined;
  } catch {
    return undefined;
  }
}
