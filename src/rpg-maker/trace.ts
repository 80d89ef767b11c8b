/** Other plugins add their own steps to the engine's damage, and some of those write things down. This undoes them. */

type Fields = Record<string, unknown>;

function isRecord(value: unknown): value is Fields {
  return typeof value === "object" && value !== null;
}

/** Notes the fields of each object, and of the objects in those fields. Returns what puts them all back. */
export function snapshot(roots: readonly unknown[]): () => void {
  const lists: [list: unknown[], items: unknown[]][] = [];
  const records: [record: Fields, keys: string[], values: unknown[]][] = [];
  function note(object: Fields, depth: number): void {
    if (Array.isArray(object)) return void lists.push([object, object.slice()]);
    const keys = Object.keys(object);
    const values = keys.map((key) => object[key]);
    records.push([object, keys, values]);
    if (depth > 0) for (const value of values) if (isRecord(value)) note(value, depth - 1);
  }
  for (const root of roots) if (isRecord(root)) note(root, 1);

  return () => {
    for (const [list, items] of lists) {
      if (list.length !== items.length) list.length = items.length;
      for (let index = 0; index < items.length; index++) if (list[index] !== items[index]) list[index] = items[index];
    }
    for (const [record, keys, values] of records) {
      for (let index = 0; index < keys.length; index++)
        if (record[keys[index]] !== values[index]) record[keys[index]] = values[index];
      const now = Object.keys(record);
      if (now.length > keys.length) for (const key of now) if (!keys.includes(key)) delete record[key];
    }
  };
}
