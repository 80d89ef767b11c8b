import { accessSync, constants, existsSync, statSync } from "node:fs";
import { dirname } from "node:path";
import { getSystemErrorMap } from "node:util";
import writeFileAtomic from "write-file-atomic";

function writing(file: string, work: () => void): void {
  try {
    work();
  } catch (error) {
    const { errno, message } = error as NodeJS.ErrnoException;
    throw new Error(`Cannot write ${file}: ${getSystemErrorMap().get(errno ?? 0)?.[1] ?? message}`);
  }
}

/** Finds out before a long run, and not after it. */
export function checkWritable(file: string): void {
  writing(file, () => {
    accessSync(dirname(file), constants.W_OK);
    if (!existsSync(file)) return;
    accessSync(file, constants.W_OK);
    if (!statSync(file).isFile()) throw new Error("it is not a plain file");
  });
}

/** All or nothing: a crash leaves the old file whole. */
export function writeText(file: string, text: string): void {
  checkWritable(file);
  writing(file, () => writeFileAtomic.sync(file, text));
}
