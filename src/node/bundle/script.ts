/**
 * Rewrites what a script says about its own place, which a bundle would lose. Every line and column stays where it
 * was, but for those of the first line, so that faults are shown in the right place.
 */
import { dirname, extname, relative, sep } from "node:path";
import { runInNewContext } from "node:vm";
import type { OnLoadResult } from "esbuild";
import tokenise from "js-tokens";
import type { GlobOptions } from "./glob.js";
import type { Project } from "./project.js";

interface Token {
  readonly type: string;
  readonly value: string;
  readonly at: number;
}

/** What is put before a script's first line. */
export const PREFIX = /^var __meta = .*?\/\*\*\//;
/** A quick look, which spares most scripts from being read closely. */
const MAY_NEED_REWRITING = /import\s*\.\s*meta|__dirname|__filename|\bimport\s*\((?!\s*["'][^"']*["']\s*\))/;
const MAY_HAVE_CALLS = /\.\s*glob\b|\bimport\s*\(/;

function tokensOf(text: string, isJsx: boolean): Token[] {
  let end = 0;
  return Array.from(tokenise(text, { jsx: isJsx }), ({ type, value }) => {
    end += value.length;
    return { type, value, at: end - value.length };
  }).filter(({ type }) => !/Comment|WhiteSpace|LineTerminator/.test(type));
}

/** The index just past the bracket that closes the one at `start`. */
function pastBrackets(tokens: readonly Token[], start: number, [open, close]: string): number {
  let [index, depth] = [start, 0];
  do {
    const { value } = tokens[index++];
    // Several type arguments may end in one token, as in `Array<Array<T>>`.
    depth += value === open ? 1 : value.replaceAll(close, "") === "" ? -value.length : 0;
  } while (depth > 0 && index < tokens.length);
  return index;
}

function readGlobArguments(code: string): [string | string[], GlobOptions?] {
  try {
    return runInNewContext(`((...all) => all)${code.replace(/ as const\b/g, "")}`);
  } catch {
    throw new Error("The arguments of import.meta.glob must be written out, with no variables.");
  }
}

export interface Rewritten extends OnLoadResult {
  /** Whether it imports by a name that is known only as it runs. */
  readonly hasComputedImport: boolean;
}

/** Undefined if esbuild can take the script as it is. `addModule` takes a module's code, and returns its name. */
export async function rewriteScript(
  project: Project,
  file: string,
  text: string,
  addModule: (code: string, folder: string) => string,
): Promise<Rewritten | undefined> {
  if (!MAY_NEED_REWRITING.test(text)) return undefined;
  const tokens = MAY_HAVE_CALLS.test(text) ? tokensOf(text, file.endsWith("x")) : [];
  const spelt = (start: number, count: number): string =>
    tokens
      .slice(start, start + count)
      .map(({ value }) => value)
      .join("");
  let [code, imports, hasComputedImport] = [text, "", false];
  const overwrite = (at: number, length: number, name: string): void => {
    code =
      code.slice(0, at) +
      name +
      code.slice(at + name.length, at + length).replace(/\S/g, " ") +
      code.slice(at + length);
  };

  for (const [index, { value, at }] of tokens.entries()) {
    if (value !== "import" || /\.$/.test(tokens[index - 1]?.value.replace("...", ""))) continue;
    if (spelt(index, 2) === "import(") {
      const isPlain =
        /^(StringLiteral|NoSubstitutionTemplate)$/.test(tokens[index + 2]?.type) && /^[,)]$/.test(spelt(index + 3, 1));
      const isMethod =
        /^[{:]$/.test(spelt(pastBrackets(tokens, index + 1, "()"), 1)) && !/^(\?|await)$/.test(spelt(index - 1, 1));
      if (isPlain || isMethod) continue;
      overwrite(at, value.length, "__late");
      hasComputedImport = true;
    } else if (/^import\.meta\.glob[(<]$/.test(spelt(index, 6))) {
      const start = spelt(index + 5, 1) === "<" ? pastBrackets(tokens, index + 5, "<>") : index + 5;
      const end = tokens[pastBrackets(tokens, start, "()") - 1].at + 1;
      try {
        const [patterns, options] = readGlobArguments(text.slice(tokens[start].at, end));
        const module = await (await import("./glob.js")).globModule(project, file, [patterns].flat(), options);
        overwrite(at, tokens[index + 4].at + "glob".length - at, `__g${index.toString(36)}`);
        imports += `\nimport __g${index.toString(36)} from "${addModule(module, dirname(file))}";`;
      } catch (error) {
        const lines = text.slice(0, at).split("\n");
        const lineText = lines[lines.length - 1];
        const location = { file, line: lines.length, column: Buffer.byteLength(lineText), lineText };
        return { errors: [{ text: (error as Error).message, location }], hasComputedImport };
      }
    }
  }

  const path = JSON.stringify(relative(project.root, file).replaceAll(sep, "/"));
  const env = /\benv\b/.test(text) ? "import.meta.env" : "";
  const late = hasComputedImport ? `, __late = (request) => __host.importLate(request, ${path})` : "";
  const contents = `var __meta = __host.metaOf(${path}, ${env})${late};/**/${code.replace(/^\ufeff?#!/, "//")}${imports}`;
  const loader = extname(file)
    .toLowerCase()
    .replace(/^\.[cm]?/, "") as OnLoadResult["loader"];
  return { contents, loader, hasComputedImport };
}
