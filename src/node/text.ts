/** Reading files, and saying in plain words why one cannot be read. */
import { existsSync, readdirSync, readFileSync, statSync } from "node:fs";
import { basename, dirname, join, parse } from "node:path";
import util from "node:util";
import { distance } from "fastest-levenshtein";
import { InputError } from "../brain/fault.js";
import { noteRead } from "./loaded.js";

/** A fault in a file as a whole. */
export function refusal(file: string, message: string): InputError {
  return new InputError([{ file, line: 1, column: 1, message }]);
}

/** The system's own words for an error, if it is one of the system's. */
export function systemCause(error: unknown): string | undefined {
  // Some versions of Deno lack it.
  return util.getSystemErrorMap?.().get((error as NodeJS.ErrnoException | undefined)?.errno ?? 0)?.[1];
}

export function isFile(path: string): boolean {
  return existsSync(path) && statSync(path).isFile();
}

export function isFolder(path: string): boolean {
  return existsSync(path) && statSync(path).isDirectory();
}

/** The file that was probably meant by a name that is slightly off, or that lacks its extension. */
export function nearestFile(missing: string, ending = /./): string | undefined {
  const [folder, typed] = [dirname(missing), basename(missing).toLowerCase()];
  const gap = (name: string): number =>
    parse(name).name === parse(typed).name ? 0 : distance(typed, name.toLowerCase());
  const near = (isFolder(folder) ? readdirSync(folder) : []).filter((name) => ending.test(name) && gap(name) <= 2);
  return near
    .sort((a, b) => gap(a) - gap(b))
    .map((name) => join(folder, name))
    .find(isFile);
}

/** Throws unless there is something other than a folder at this path. */
export function requireFile(file: string, ending?: RegExp): void {
  if (isFolder(file)) throw refusal(file, "this is a folder, and a file is needed");
  if (existsSync(file)) return;
  const meant = nearestFile(file, ending);
  throw refusal(file, `there is no such file${meant ? `. Did you mean "${meant}"?` : ""}`);
}

/** A UTF-8 file's text without its byte-order mark, or an `InputError` that says why it cannot be read. */
export function readText(file: string, mostBytes: number): string {
  try {
    requireFile(file);
    const { size } = statSync(file);
    if (size > mostBytes) throw refusal(file, `this file has ${size} bytes, and the limit is ${mostBytes}`);
    const text = new TextDecoder("utf-8", { fatal: true }).decode(readFileSync(file));
    noteRead(file, text);
    return text;
  } catch (error) {
    if (systemCause(error)) throw refusal(file, `cannot read this file: ${systemCause(error)}`);
    if (error instanceof TypeError)
      throw refusal(file, "this file is not UTF-8 text. Save it with the encoding UTF-8.");
    throw error;
  }
}
