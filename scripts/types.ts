/**
 * Moves the declarations that the public entries need to dist/cjs/. An ES module may take its types from CommonJS, but
 * not the other way round, so there one copy serves both.
 */
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { COMMONJS } from "./commonjs.js";
import { ENTRIES, importPath } from "./manifest.js";

const IMPORTED = /(?<=^(?:import|export) .*from "|\bimport\(")[^"]+/gm;
/** TypeScript infers `Int32Array<ArrayBuffer>`, which its versions before 5.7 cannot read. */
const TYPED_ARRAY_BUFFER = /(?<=Array)<ArrayBuffer(Like)?>/g;

/** A few public types are read off Valibot's schemas. This is all that they need of its 600 kB of declarations. */
const VALIBOT = `export interface GenericSchema<Input = unknown, Output = Input> {
  readonly "~types"?: { readonly input: Input; readonly output: Output } | undefined;
}
export type InferOutput<Schema extends GenericSchema> = NonNullable<Schema["~types"]>["output"];
`;

/** Copies a module's declarations, and those of all that they import. */
function copyDeclarations(module: string): void {
  const copy = join(COMMONJS, `${module}.d.ts`);
  if (existsSync(copy)) return;
  const imported: string[] = [];
  const text = readFileSync(`dist/${module}.d.ts`, "utf8").replace(IMPORTED, (request) => {
    if (request === "valibot") return importPath(copy, `${COMMONJS}/valibot.js`);
    if (!request.startsWith(".")) throw new Error(`The public types of ${module} need ${request}, which users lack.`);
    imported.push(join(dirname(module), request.replace(/\.js$/, "")));
    return request;
  });
  mkdirSync(dirname(copy), { recursive: true });
  writeFileSync(copy, text.replace(TYPED_ARRAY_BUFFER, ""));
  imported.forEach(copyDeclarations);
}

export function publishTypes(): void {
  writeFileSync(`${COMMONJS}/valibot.d.ts`, VALIBOT);
  ENTRIES.forEach(copyDeclarations);
  for (const entry of ENTRIES) {
    const file = `dist/${entry}.d.ts`;
    writeFileSync(file, `export * from "${importPath(file, `${COMMONJS}/${entry}.js`)}";\n`);
  }
}
