/** A condition as menus can show it: a subject, a test and a value. One that fits no menu stays a formula. */
import type { Rule } from "turnwise";
import { COMPARISONS, type Expression, parseExpression } from "turnwise/inspect";

export interface Condition {
  readonly subject: string;
  /** A comparison's sign, or `true`, `false`, `has` or `lacks`. */
  readonly test: string;
  /** An expression. */
  readonly value?: string;
}

function tryParsing(text: string): Expression | undefined {
  try {
    return parseExpression(text);
  } catch {
    return undefined;
  }
}

const isCall = (expression: Expression, ...names: string[]): expression is Extract<Expression, { kind: "call" }> =>
  expression.kind === "call" && names.includes(expression.name);

/** Whether it needs no brackets beside a comparison's sign. */
const isTerm = (expression: Expression): boolean => !isCall(expression, "and", "or", "not", ...COMPARISONS);

function partsOf(expression: Expression): string[] {
  return isCall(expression, "and") ? expression.args.flatMap(partsOf) : [expression.text];
}

/** Each condition that must hold, whether they are written as a list or joined by `and`. */
export function splitConditions(when: Rule["when"]): string[] {
  return [when ?? []].flat().flatMap((item) => {
    const expression = tryParsing(String(item));
    return expression && isCall(expression, "and") ? partsOf(expression) : String(item);
  });
}

export function readCondition(text: string): Condition | undefined {
  const whole = tryParsing(text);
  if (!whole) return undefined;
  const isNegated = whole.kind === "call" && whole.name === "not";
  const inner = isNegated ? whole.args[0] : whole;
  if (inner.kind === "name" || inner.kind === "fact") return { subject: inner.text, test: String(!isNegated) };
  if (inner.kind !== "call" || inner.args.length !== 2 || !inner.args.every(isTerm)) return undefined;
  const [subject, value] = inner.args.map((part) => part.text);
  if (inner.name === "has") return { subject, test: isNegated ? "lacks" : "has", value };
  return COMPARISONS.includes(inner.name) && !isNegated ? { subject, test: inner.name, value } : undefined;
}

export function writeCondition({ subject, test, value }: Condition): string {
  if (test === "true" || test === "false") return test === "true" ? subject : `not ${subject}`;
  if (test === "has" || test === "lacks") return `${test === "has" ? "" : "not "}has(${subject}, ${value})`;
  return `${subject} ${test} ${value}`;
}

export const quoted = (word: string): string => (word.includes('"') ? `'${word}'` : `"${word}"`);
