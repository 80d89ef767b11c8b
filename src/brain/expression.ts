/**
 * The expression language's parser. Every node keeps its text and position, so that a fault can point into the
 * expression and an explanation can quote it.
 */
import { RESERVED_KEYS } from "./shape.js";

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
const MOST_NESTING = 64;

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
  ["&", 'write "and"'],
  ["|", 'write "or"'],
  ["?", "write if(test, a, b) to choose between two values"],
  ["^", "there is no power operator. Multiply, or give the factor a curve: { power: 2 }"],
  ["[", "square brackets are not part of an expression. Read a fact with a dot: self.hp"],
]);

const NUMBER = /^\.?\d/;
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
  private readonly tokens: RegExpMatchArray[];
  private next = 0;
  private nesting = 0;

  constructor(private readonly text: string) {
    this.tokens = [...text.matchAll(TOKEN)];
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

  private span(at: number): { text: string; at: number } {
    return { text: this.text.slice(at, this.at).trimEnd(), at };
  }

  private call(name: string, args: Expression[], at: number, isOperator = true): Expression {
    return { kind: "call", name, args, isOperator, ...this.span(at) };
  }

  private unexpected(wanted: string): never {
    const { token, text, at } = this;
    let mend = MENDS.get(token);
    if (token === "," && /^\d,\d/.test(text.slice(at - 1))) {
      mend = `write decimals with a point and no grouping: ${text.slice(0, at)}.${text.slice(at + 1)}`;
    } else if (/^(and|or)$/i.test(token) && token !== token.toLowerCase()) mend = `write "${token.toLowerCase()}"`;
    else if (/^["']$/.test(token)) mend = `this text has no closing ${token}`;
    else if (/^[“”‘’]$/.test(token)) mend = 'write straight quotes (") around text';
    else if (/\d%\s*$/.test(text.slice(0, at))) mend = "write a percentage as a fraction: 0.3 for 30%";
    throw new ExpressionError(mend ?? `expected ${wanted}, but found ${token ? `"${token}"` : "the end"}`, at);
  }

  private nested(parse: () => Expression): Expression {
    if (++this.nesting > MOST_NESTING) throw new ExpressionError(`nested more than ${MOST_NESTING} deep`, this.at);
    const expression = parse();
    this.nesting--;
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
    return this.nested(() => this.chain(["or", "||"], () => this.chain(["and", "&&"], () => this.negation())));
  }

  private negation(): Expression {
    const { at } = this;
    return this.take("not") ? this.call("not", [this.nested(() => this.negation())], at) : this.comparison();
  }

  private comparison(): Expression {
    const { at, token: first } = this;
    const left = this.sum();
    const { token: operator } = this;
    if (!COMPARISONS.includes(operator)) return left;
    this.next++;
    const right = this.sum();
    if (first === "!") {
      throw new ExpressionError(`"!" before a comparison is unclear. Write: not ${this.span(at + 1).text.trim()}`, at);
    }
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
    if (this.take("-")) return this.call("negate", [this.nested(() => this.unary())], at);
    if (this.take("!")) return this.call("not", [this.nested(() => this.unary())], at);
    let of = this.atom();
    while (this.take(".")) of = { kind: "fact", of, name: this.name("a fact's name"), ...this.span(at) };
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
    if (NUMBER.test(token)) return literal(Number(token));
    if (/^["']./s.test(token)) return literal(token.slice(1, -1));
    if (token === "true" || token === "false") return literal(token === "true");
    if (this.take("(")) {
      const inner = this.either();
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
      args.push(this.either());
    }
    return this.call(name, args, at, false);
  }
}

/** Throws an `ExpressionError` that says where the text goes wrong, and how to mend it. */
export function parseExpression(text: string): Expression {
  if (text.length > LONGEST_EXPRESSION) {
    throw new ExpressionError(`an expression may have up to ${LONGEST_EXPRESSION} characters`, 0);
  }
  return new Parser(text).parse();
}
