export const baseName = (path: string): string => path.replace(/^.*\/|\.[^./]*$/g, "");

/** `wanted` or, if that is taken, the first free name that `numbered` makes. */
export function freeName(
  wanted: string,
  taken: readonly unknown[],
  numbered = (count: number): string => wanted + count,
): string {
  let name = wanted;
  for (let count = 2; taken.includes(name); count++) name = numbered(count);
  return name;
}
