import { readFileSync, statSync } from "node:fs";
import { getSystemErrorMap } from "node:util";
import { InputError } from "../brain/fault.js";

/** A UTF-8 file's text without its byte-order mark, or an `InputError` that says why it cannot be read. */
export function readText(file: string, mostBytes: number): string {
  const refuse = (message: string): InputError => new InputError([{ file, line: 1, column: 1, message }]);
  let text: string;
  try {
    const { size } = statSync(file);
    if (size > mostBytes) throw refuse(`this file has ${size} bytes, and the limit is ${mostBytes}`);
    text = new TextDecoder("utf-8", { fatal: true }).decode(readFileSync(file));
  } catch (error) {
    const { errno } = error as NodeJS.ErrnoException;
    if (errno !== undefined) throw refuse(`cannot read this file: ${getSystemErrorMap().get(errno)?.[1]}`);
    throw error instanceof TypeError ? refuse("this file is not UTF-8 text. Save it with the encoding UTF-8.") : error;
  }
  return text;
}
