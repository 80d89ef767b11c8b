/** The build puts these in place of the globals of the same names, which an embedded engine may lack. Only the search uses them. */

export const performance: { now(): number } = globalThis.performance ?? Date;

export function setTimeout(resume: () => void): void {
  if (globalThis.setTimeout) globalThis.setTimeout(resume);
  else void Promise.resolve().then(resume);
}
