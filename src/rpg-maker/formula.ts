/**
 * A damage formula is any JavaScript, and some change the game: `b.addState(4); a.atk`. Not all of that could be undone,
 * so a formula is run for an estimate only if its text shows that it just reads.
 */

const TEXT_AND_COMMENTS = /"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'|\/\*[\s\S]*?\*\/|\/\/.*/g;
const CALL = /([\w$]+|[)\]])\s*\(/g;
/** What is assigned to, with the dot before it if it is a field. */
const ASSIGNMENT = /(\.\s*)?([\w$]+|[)\]}])\s*(?:(?:[-+*/%&|^]|\*\*|<<|>>>?|&&|\|\||\?\?)?=(?![=>])|\+\+|--)/g;
const PREFIX_STEP = /(?:\+\+|--)\s*([a-z_$][\w$.[]*)/gi;
const UNSAFE_WORD = /\b(?:delete|while|for|new)\b|`/;

/** Such as `isStateAffected`, `hpRate` and `aliveMembers`, but not `setHpRate`. */
const QUESTION =
  /^(?:is|has|can|meets)[A-Z]|^(?!(?:re)?set|add|gain|lose|pay|[a-z]+crease|clear|remove|update|change)\w+(?:Rate|Members|Unit|Count|Id|Cost)$/;
const READERS = new Set([
  ...["if", "switch", "return", "function", "typeof", "else", "case", "Number", "parseInt", "parseFloat", "isNaN"],
  ...Object.getOwnPropertyNames(Math),
  ...["randomInt", "clamp", "mod", "contains", "includes", "indexOf", "filter", "map", "some", "every", "reduce"],
  ...["param", "paramBase", "paramPlus", "paramMax", "xparam", "sparam", "buff", "states", "stateTurns", "skills"],
  ...["weapons", "armors", "equips", "actor", "enemy", "currentClass", "name", "index", "members", "leader", "size"],
  ...["value", "gold", "steps", "numItems", "highestLevel", "agility", "item", "subject", "attackElements", "maxTp"],
]);

function matches(code: string, pattern: RegExp): RegExpMatchArray[] {
  return [...code.matchAll(pattern)];
}

/** Variables such as `d` in `d = a.atk * 2; d * d`. Without `var` they are globals, which the caller must put back. */
export function variablesOf(formula: string): string[] {
  const code = formula.replace(TEXT_AND_COMMENTS, "0");
  const assigned = matches(code, ASSIGNMENT).flatMap(([, dot, name]) => (dot ? [] : name));
  return [...assigned, ...matches(code, PREFIX_STEP).map(([, name]) => name)].filter((name) => /^[\w$]+$/.test(name));
}

/** What in a formula might change the game, if anything. `trusted` names more functions that only read. */
export function sideEffectOf(formula: string, trusted: readonly string[] = []): string | undefined {
  const code = formula.replace(TEXT_AND_COMMENTS, "0");
  const call = matches(code, CALL).find(
    ([, name]) => !READERS.has(name) && !QUESTION.test(name) && !trusted.includes(name),
  );
  if (call) return `calls ${/\w/.test(call[1]) ? call[1] : "a function"}`;
  const writesField = matches(code, ASSIGNMENT).some(([, dot, name]) => dot || !/^[\w$]/.test(name));
  const stepsField = matches(code, PREFIX_STEP).some(([, name]) => /[.[]/.test(name));
  if (writesField || stepsField) return "sets a value";
  const word = UNSAFE_WORD.exec(code);
  return word ? `uses ${word[0]}` : undefined;
}

/** Whether it is arithmetic on stats, and so gives the same for as long as they stay the same. */
export function readsOnlyStats(formula: string): boolean {
  return !/[a-z$]/i.test(formula.replace(/\b[ab]\.(?:atk|def|mat|mdf|agi|luk|mhp|mmp|level)\b|Math\.\w+/g, ""));
}
