/** Writing to the terminal. */
import colors from "picocolors";
import { formatFault } from "../brain/fault.js";
import { UNPRINTABLE } from "../grid/draw/printable.js";
import { messageOf } from "../lab/thrown.js";
import { systemCause } from "../node/text.js";
import { originalStack, thrownAt } from "../node/trace.js";

/** Users' text with its control characters made visible, so that it cannot move the cursor or recolour the screen. */
export function plain(text: unknown): string {
  return String(text).replace(
    UNPRINTABLE,
    (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );
}

export function print(line: string, paint: (text: string) => string = String): void {
  console.log(paint(plain(line)));
}

/** For what is no part of a command's result. */
export function notice(line: string): void {
  console.error(plain(line));
}

const writeOut = process.stdout.write.bind(process.stdout);

/** From now on only `printJson` reaches standard output. All else, such as a game's logging, goes to standard error. */
export function reserveOutputForJson(): void {
  process.stdout.write = (...chunk: unknown[]): boolean => {
    Reflect.apply(process.stderr.write, process.stderr, chunk);
    // A thread's output is piped here, and would wait for ever for this stream to drain.
    return true;
  };
}

/** Resolves once all that was printed has left the process. */
export async function flushOutput(): Promise<void> {
  await new Promise((done) => writeOut("", done));
  await new Promise((done) => process.stderr.write("", done));
}

/** JSON escapes most control characters itself, and reads `plain`'s escapes for the rest back as they were. */
export function printJson(value: unknown): void {
  writeOut(`${plain(JSON.stringify(value))}\n`);
}

/** The message, and the place if a user's module threw it. `TURNWISE_TRACE=1` gives the whole stack. */
export function printError(error: unknown): void {
  const { path } = Object(error) as NodeJS.ErrnoException;
  const message = path && systemCause(error) ? `${path}: ${systemCause(error)}` : messageOf(error);
  const stack = process.env.TURNWISE_TRACE && error instanceof Error && error.stack;
  const text = stack ? originalStack(stack) : formatFault({ ...thrownAt(error), message });
  text.split("\n").forEach(notice);
}

/** The first few lines, and how many are left out. */
export function firstOf(lines: readonly string[], most: number, indent: string): string[] {
  if (lines.length <= most + 1) return [...lines];
  return [...lines.slice(0, most), colors.dim(`${indent}… and ${lines.length - most} more (--all shows them)`)];
}

const BAR_WIDTH = 20;

/** A share from 0 to 1 as a bar of fixed width. Any share above 0 shows. */
export function bar(share: number): string {
  const eighths = share > 0 ? Math.max(Math.round(share * BAR_WIDTH * 8), 1) : 0;
  return ("█".repeat(eighths >> 3) + " ▏▎▍▌▋▊▉"[eighths % 8].trim()).padEnd(BAR_WIDTH);
}

/** A chance to a tenth of a percent, never rounded to impossible or certain. */
export function showChance(chance: number): string {
  if (chance === 0 || chance > 1 - 1e-12) return `${Math.round(chance) * 100}%`;
  return chance < 0.001 ? "<0.1%" : chance > 0.999 ? ">99.9%" : `${(chance * 100).toFixed(1)}%`;
}

export function counted(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}

/** A word as it must be typed in a shell, for commands that a message suggests. */
export function quoted(word: string): string {
  return /^[\p{L}\p{N}_./:@+=-]+$/u.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;
}
