/** Which names can be used, so that one which cannot is refused as it is typed. */
import { FUNCTIONS, parseExpression, RESERVED_NAMES } from "turnwise/inspect";

export type Noun = "param" | "variable" | "layer" | "difficulty" | "personality";

/** Whether a formula can say it after `root`. */
function isReadable(root: string, name: string): boolean {
  try {
    const expression = parseExpression(root + name);
    return expression.kind === (root ? "fact" : "name") && "name" in expression && expression.name === name;
  } catch {
    return false;
  }
}

const asOneWord = (name: string): string =>
  name.replace(/[^\p{L}\p{N}_]+(.?)/gu, (_, next: string) => next.toUpperCase()).replace(/^\p{N}+/u, "");

export function faultOfName(noun: Noun, name: string, taken: readonly string[]): string | undefined {
  if (taken.includes(name)) return `There is a ${noun} called “${name}” already.`;
  if (noun === "difficulty" || noun === "personality") {
    if (/^(default|stock|random|__proto__|constructor|prototype)$/i.test(name))
      return `“${name}” has a meaning already, in these menus or in commands. Choose another name.`;
    return name.includes("+")
      ? "Commands join a difficulty and a personality with “+”, so a name cannot have one."
      : undefined;
  }
  const root = noun === "layer" ? "" : "x.";
  if (noun === "layer" && (RESERVED_NAMES.includes(name) || FUNCTIONS.has(name)))
    return `“${name}” has a meaning already in formulas.`;
  if (isReadable(root, name)) return undefined;
  const mended = asOneWord(name);
  return `A formula could not read “${name}”. Use one word of letters and digits${isReadable(root, mended) ? `, such as “${mended}”` : ""}.`;
}
