/** Every file that Turnwise writes goes through here. */

import { accessSync, constants, existsSync, mkdirSync, readFileSync } from "node:fs";
import { dirname, resolve } from "node:path";
import writeFileAtomic from "write-file-atomic";
import { isFile, isFolder, systemCause } from "./text.js";

function writing(file: string, work: () => void): void {
  try {
    work();
  } catch (error) {
    throw new Error(`Cannot write ${file}: ${systemCause(error) ?? (error as Error).message}`);
  }
}

/** Finds out before a long run, and not after it. */
export function checkWritable(file: string): void {
  writing(file, () => {
    let folder = dirname(resolve(file));
    while (!existsSync(folder) && folder !== dirname(folder)) folder = dirname(folder);
    if (!isFolder(folder)) throw new Error(`${folder} is not a folder`);
    accessSync(folder, constants.W_OK);
    if (!existsSync(file)) return;
    accessSync(file, constants.W_OK);
    if (!isFile(file)) throw new Error("it is not a plain file");
  });
}

/** All or nothing: a crash leaves the old file whole. Missing folders are made. */
export function writeText(file: string, text: string): void {
  checkWritable(file);
  writing(file, () => {
    mkdirSync(dirname(file), { recursive: true });
    writeFileAtomic.sync(file, text);
  });
}

/** Writes back what `readText` gave, once edited, with the byte-order mark that it took off. */
export function rewriteText(file: string, text: string): void {
  writeText(file, (readFileSync(file, "utf8").startsWith("\ufeff") ? "\ufeff" : "") + text);
}
