/** What the brain's JSON Schema allows at a place. Lists are looked through, so a place is only its keys. */
import published from "turnwise/brain.schema.json";

interface Schema {
  readonly $ref?: string;
  readonly $defs?: Readonly<Record<string, Schema>>;
  readonly anyOf?: readonly Schema[];
  readonly allOf?: readonly Schema[];
  readonly items?: Schema;
  readonly properties?: Readonly<Record<string, Schema>>;
  readonly additionalProperties?: Schema | boolean;
  readonly description?: string;
  readonly enum?: readonly unknown[];
  readonly type?: string;
}

const root = published as Schema;

function formsOf(schema: Schema | boolean | undefined): Schema[] {
  if (typeof schema !== "object") return [];
  const { $ref, anyOf = [], allOf = [], items } = schema;
  const named = root.$defs?.[$ref?.split("/").at(-1) ?? ""];
  return [schema, ...[named, ...anyOf, ...allOf, items].flatMap(formsOf)];
}

function formsAt(keys: readonly string[]): Schema[] {
  return keys.reduce(
    (forms, key) =>
      forms.flatMap(({ properties, additionalProperties }) => formsOf(properties?.[key] ?? additionalProperties)),
    formsOf(root),
  );
}

export function keysAt(keys: readonly string[]): { key: string; meaning?: string }[] {
  const entries = formsAt(keys).flatMap(({ properties = {} }) => Object.entries(properties));
  return entries.map(([key, { description }]) => ({ key, meaning: description }));
}

/** The values to choose from, or `undefined` where an expression may stand. */
export function valuesAt(keys: readonly string[]): string[] | undefined {
  const forms = formsAt(keys);
  if (forms.some((form) => form.type === "string" && !form.enum)) return undefined;
  return forms.flatMap((form) => (form.type === "boolean" ? [true, false] : (form.enum ?? []))).map(String);
}
