/**
 * The expression language's parser. Every node keeps its text and position, so that a fault can point into the
 * expression and an explanation can quote it.
 */
import { numberMend, RESERVED_KEYS } from "./shape.js";

export type Scalar = number | string | boolean;

export type Expression = { readonly text: string; readonly at: number } & (
  | { readonly kind: "value"; readonly value: Scalar }
  | { readonly kind: "name"; readonly name: string }
  | { readonly kind: "fact"; readonly name: string; readonly of: Expression }
  /** A function or an operator. `&&`, `||` and `!` arrive as `and`, `or` and `not`. */
  | { readonly kind: "call"; readonly name: string; readonly args: readonly Expression[]; readonly isOperator: boolean }
  | { readonly kind: "code"; readonly run: (context: never) => unknown }
);

const LONGEST_EXPRESSION = 4000;
const MOST_BRACKETS = 64;

export const COMPARISONS = ["<", "<=", ">", ">=", "==", "!="];
const SPELLINGS: Readonly<Record<string, string>> = { "&&": "and", "||": "or" };
const MENDS = new Map([
  ["=", 'a single "=" does not compare. Write "=="'],
  ["===", 'write "==" to compare'],
  ["!==", 'write "!=" to compare'],
  ["<>", 'write "!=" to compare'],
  ["≤", 'write "<="'],
  ["≥", 'write ">="'],
  ["≠", 'write "!=" to compare'],
  ["=<", 'write "<="'],
  ["=>", 'write ">="'],
  ["–", 'write "-"'],
  ["−", 'write "-"'],
  ["×", 'write "*"'],
  ["&", 'write "and"'],
  ["|", 'write "or"'],
  ["?", "write if(test, a, b) to choose between two values"],
  ["^", "there is no power operator. Multiply, or give the factor a curve: { power: 2 }"],
  ["[", "square brackets are not part of an expression. Read a fact with a dot: self.hp"],
]);

const PERCENTAGE = "write a percentage as a fraction: 0.3 for 30%, and 0.3 * x for 30% of x";
const notOneNumber = (text: string): string => `this is read as two numbers. ${numberMend(text)}`;

const NUMBER = /^\.?\d/;
/** A number or a text, and nothing more. */
const LITERAL = /^(-?[\d.]+|"[^"]*"|'[^']*')$/;
const NAME = /^[\p{L}_]/u;
const TOKEN =
  /(?:\d+(?:\.\d+)?|\.\d+)(?:e[+-]?\d+)?|[\p{L}_][\p{L}\p{M}\p{N}_]*|"[^"]*"|'[^']*'|[=!]==|[<>=!]=|=[<>]|<>|&&|\|\||\S/giu;

export class ExpressionError extends Error {
  constructor(
    message: string,
    readonly at: number,
  ) {
    super(message);
  }
}

class Parser {
  private readonly tokens: RegExpExecArray[] = [];
  private next = 0;
  private brackets = 0;
  /** The last comparison: its left side and operator, as in `hp ==`, and the token after its end. */
  private compared = { start: "", end: Infinity };

  constructor(private readonly text: string) {
    // `matchAll` would copy the pattern for each expression, which costs more than the matching.
    for (let token = TOKEN.exec(text); token; token = TOKEN.exec(text)) this.tokens.push(token);
  }

  parse(): Expression {
    const expression = this.either();
    if (this.token !== "") this.unexpected("an operator");
    return expression;
  }

  private get token(): string {
    return this.tokens[this.next]?.[0] ?? "";
  }

  private get at(): number {
    return this.tokens[this.next]?.index ?? this.text.trimEnd().length;
  }

  private take(token: string): boolean {
    const found = this.token === token;
    if (found) this.next++;
    return found;
  }

  private textFrom(at: number): string {
    return this.text.slice(at, this.at).trimEnd();
  }

  private call(name: string, args: Expression[], at: number, isOperator = true): Expression {
    return { kind: "call", name, args, isOperator, text: this.textFrom(at), at };
  }

  private unexpected(wanted: string): never {
    const { token, text, at } = this;
    let mend = MENDS.get(token);
    if (/^\d(,\d|[\s_]\d{3})/.test(text.slice(text.slice(0, at).trimEnd().length - 1))) mend = notOneNumber(text);
    else if (/^(and|or)$/i.test(token) && token !== token.toLowerCase()) mend = `write "${token.toLowerCase()}"`;
    else if (/^["']$/.test(token)) mend = `this text has no closing ${token}`;
    else if (/^[“”‘’]$/.test(token)) mend = 'write straight quotes (") around text';
    else if (/\d\s*%\s*(of\s*)?$/.test(text.slice(0, at))) mend = PERCENTAGE;
    throw new ExpressionError(mend ?? `expected ${wanted}, but found ${token ? `"${token}"` : "the end"}`, at);
  }

  private bracketed(): Expression {
    if (++this.brackets > MOST_BRACKETS) throw new ExpressionError(`nested more than ${MOST_BRACKETS} deep`, this.at);
    const expression = this.either();
    this.brackets--;
    return expression;
  }

  private chain(operators: readonly string[], operand: () => Expression): Expression {
    const { at } = this;
    let left = operand();
    for (let { token } = this; operators.includes(token); { token } = this) {
      this.next++;
      left = this.call(SPELLINGS[token] ?? token, [left, operand()], at);
    }
    return left;
  }

  private either(): Expression {
    return this.chain(["or", "||"], () => this.chain(["and", "&&"], () => this.condition()));
  }

  /** Refuses a comparison that leaves out its left side, as speech does: `hp == 1 or 2`, `hp > 1 and < 5`. */
  private condition(): Expression {
    const { at, token } = this;
    const { start, end } = this.compared;
    if (end !== this.next - 1 || this.tokens[end][0] === ",") return this.negation();
    const refuse = (omitted: string): never => {
      const { 0: joint, index } = this.tokens[end];
      // `hp != 1 or hp != 2` would always hold.
      const mended = `${this.text.slice(0, index)}${omitted.endsWith("!=") ? "and" : joint} ${omitted} ${this.text.slice(at)}`;
      throw new ExpressionError(`each side of "${joint}" must be a whole condition. Write: ${mended}`, at);
    };
    if (COMPARISONS.includes(token)) refuse(start.replace(/ *[<>=!]+$/, ""));
    const condition = this.negation();
    if (LITERAL.test(condition.text)) refuse(start);
    return condition;
  }

  private negation(): Expression {
    const { at } = this;
    return this.take("not") ? this.call("not", [this.negation()], at) : this.comparison();
  }

  private comparison(): Expression {
    const { at, token: first } = this;
    const left = this.sum();
    const { token: operator, at: operatorAt } = this;
    if (!COMPARISONS.includes(operator)) return left;
    this.next++;
    const right = this.sum();
    if (first === "!") {
      throw new ExpressionError(`"!" before a comparison is unclear. Write: not ${this.textFrom(at + 1).trim()}`, at);
    }
    const start = this.text.slice(at, operatorAt + operator.length);
    const values = right.kind === "call" && right.name === "or" ? right.text.split(/ +(?:or|\|\|) +/) : undefined;
    if (values?.every((value) => LITERAL.test(value))) {
      const mended = values.map((value) => `${start} ${value}`).join(operator === "!=" ? " and " : " or ");
      throw new ExpressionError(`compare with each value in turn. Write: ${mended}`, right.at);
    }
    this.compared = { start, end: this.next };
    const { token: second, at: secondAt } = this;
    if (!COMPARISONS.includes(second)) return this.call(operator, [left, right], at);
    this.next++;
    const mended = `${left.text} ${operator} ${right.text} and ${right.text} ${second} ${this.sum().text}`;
    throw new ExpressionError(`comparisons cannot be chained. Write: ${mended}`, secondAt);
  }

  private sum(): Expression {
    return this.chain(["+", "-"], () => this.chain(["*", "/", "%"], () => this.unary()));
  }

  private unary(): Expression {
    const { at } = this;
    if (this.take("-")) return this.call("negate", [this.unary()], at);
    if (this.take("!")) return this.call("not", [this.unary()], at);
    let of = this.atom();
    while (this.take(".")) of = { kind: "fact", of, name: this.name("a fact's name"), text: this.textFrom(at), at };
    return of;
  }

  private name(wanted: string): string {
    const { token, at } = this;
    if (!NAME.test(token)) this.unexpected(wanted);
    if (RESERVED_KEYS.includes(token)) throw new ExpressionError(`"${token}" is not a fact, and cannot be read`, at);
    this.next++;
    return token;
  }

  private atom(): Expression {
    const { token, at } = this;
    const literal = (value: Scalar): Expression => {
      this.next++;
      return { kind: "value", value, text: token, at };
    };
    if (NUMBER.test(token)) {
      // `10%3` is a remainder, but `30% maxHp` is not meant as one.
      if (/^%(?!\d)/.test(this.text.slice(at + token.length))) throw new ExpressionError(PERCENTAGE, at + token.length);
      return literal(Number(token));
    }
    if (/^["']./s.test(token)) return literal(token.slice(1, -1));
    if (token === "true" || token === "false") return literal(token === "true");
    if (this.take("(")) {
      const inner = this.bracketed();
      if (!this.take(")")) this.unexpected('")"');
      return inner;
    }
    const wanted = "a number, a name or a bracket";
    if (["and", "or", "not"].includes(token)) this.unexpected(wanted);
    if (/^not$/i.test(token)) throw new ExpressionError('write "not"', at);
    const name = this.name(wanted);
    if (!this.take("(")) return { kind: "name", name, text: name, at };
    const args: Expression[] = [];
    while (!this.take(")")) {
      if (args.length > 0 && !this.take(",")) this.unexpected('"," or ")"');
      args.push(this.bracketed());
    }
    const call = this.call(name, args, at, false);
    // These take any number of values, so `min(hp, 1,000)` would pass as three.
    const split =
      (name === "min" || name === "max") && /, |,0\d/.test(call.text) && /[(,] *-?\d+,(?=\d+ *[,)])/.exec(call.text);
    const comma = split ? at + split.index + split[0].length : -1;
    if (split && args.some((arg) => arg.at === comma)) throw new ExpressionError(notOneNumber(this.text), comma - 1);
    return call;
  }
}

/** Throws an `ExpressionError` that says where the text goes wrong, and how to mend it. */
export function parseExpression(text: string): Expression {
  if (text.length > LONGEST_EXPRESSION) {
    throw new ExpressionError(`an expression may have up to ${LONGEST_EXPRESSION} characters`, 0);
  }
  return new Parser(text).parse();
}
