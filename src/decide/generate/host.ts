/** When code is generated, and the one place where it is made. */

export type CodeGeneration = "auto" | "always" | "never";

/**
 * How often a piece of work is interpreted first. New code is slower than the interpreter until the JavaScript engine
 * has optimised it, and that loses about as much time as these runs take.
 */
const RUNS_BEFORE = { auto: 2000, always: 0, never: Infinity };

export const host = { mode: "auto" as CodeGeneration, isForbidden: false, functionsMade: 0 };

/**
 * Sets when the engine generates code with `new Function`: once a rule has run often ("auto", the default), from the
 * first decision, or never. Decisions are the same in each case.
 */
export function setCodeGeneration(when: CodeGeneration): void {
  if (!Object.hasOwn(RUNS_BEFORE, when)) throw new TypeError('setCodeGeneration takes "auto", "always" or "never".');
  host.mode = when;
}

export function isWorthGenerating(runs: number): boolean {
  return !host.isForbidden && runs >= RUNS_BEFORE[host.mode];
}

/** What `body` returns, with the table's items as its constants `k0`, `k1`… It is `undefined` where the host forbids it. */
export function run<Result>(body: string, table: readonly unknown[]): Result | undefined {
  const constants = table.map((_, index) => `const k${index} = table[${index}];`).join(" ");
  try {
    // Engines share what they learn among functions with the same text, which would undo the inlining.
    return new Function("table", `"use strict"; // ${host.functionsMade++}\n${constants}\n${body}`)(table);
  } catch (error) {
    // A syntax error would be our own mistake. Hosts refuse with errors of several other kinds.
    if (error instanceof SyntaxError) throw error;
    host.isForbidden = true;
    return undefined;
  }
}
