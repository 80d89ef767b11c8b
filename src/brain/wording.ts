/** Rules as plain sentences: "Heal an ally whose hp is under 30% of maxHp (weight 6)". */
import { ANY_ACTION, type Limit, type Target } from "./brain.js";
import type { Expression } from "./expression.js";
import type { RuleModel } from "./model.js";

const WHOM: Readonly<Record<Target, string>> = { self: "self", ally: "an ally", foe: "a foe", fallen: "a fallen ally" };

/** Each comparison's words, and those of its opposite. */
const COMPARED = new Map([
  ["<", ["is under", "is at least"]],
  ["<=", ["is at most", "is over"]],
  [">", ["is over", "is at most"]],
  [">=", ["is at least", "is under"]],
  ["==", ["is", "is not"]],
  ["!=", ["is not", "is"]],
]);

/** A number without the noise of binary fractions. */
export function showNumber(value: number, digits = 4): string {
  return String(
    Number.isInteger(value) ? value : Number(value.toPrecision(Math.max(digits, String(Math.trunc(value)).length))),
  );
}

export function showPercent(share: number): string {
  return `${showNumber(share * 100, 3)}%`;
}

function listed(items: readonly string[], joint: string): string {
  return items.length > 1 ? `${items.slice(0, -1).join(", ")} ${joint} ${items.at(-1)}` : items.join("");
}

function noun(expression: Expression): string {
  if (expression.kind === "name" && expression.name === "target") return "the target";
  if (expression.kind === "call" && expression.name === "count" && expression.args.length === 1) {
    return `the number of ${noun(expression.args[0])}`;
  }
  if (expression.kind !== "fact")
    return expression.kind === "code" ? `the code at ${expression.text}` : expression.text;
  const { of, name } = expression;
  if (of.text === "self") return `own ${name}`;
  if (["world", "memory", "params"].includes(of.text)) return name;
  return ["action", "cell"].includes(of.text) ? `the ${of.text}'s ${name}` : `${noun(of)}'s ${name}`;
}

function comparison([left, right]: readonly Expression[], verb: string): string {
  if (left.kind === "call" && left.name === "/" && right.kind === "value" && typeof right.value === "number") {
    const [part, whole] = left.args;
    if (part.kind === "fact" && whole.kind === "fact") {
      const wholeName = part.of.text === whole.of.text ? whole.name : noun(whole);
      return `${noun(part)} ${verb} ${showPercent(right.value)} of ${wholeName}`;
    }
  }
  return `${noun(left)} ${verb} ${noun(right)}`;
}

function clause(expression: Expression, isNegated = false): string {
  if (expression.kind === "call") {
    const { name, args } = expression;
    const verbs = COMPARED.get(name);
    if (verbs) return comparison(args, verbs[Number(isNegated)]);
    if (name === "not") return clause(args[0], !isNegated);
    if (name === "has" && args.length === 2)
      return `${noun(args[0])} ${isNegated ? "lack" : "include"} ${noun(args[1])}`;
    if (name === "and" || name === "or") {
      const clauses = operands(expression, name).map((part) => clause(part, isNegated));
      return (name === "and") === isNegated ? `(${clauses.join(" or ")})` : clauses.join(" and ");
    }
  }
  // A fact such as `doomed` or `isArea` reads as an adjective.
  const adjective = expression.kind === "fact" && /^is([A-Z].*)|^([a-z]+(?:ed|ing)|alive)$/.exec(expression.name);
  if (adjective && ["target", "self", "action", "cell"].includes(expression.of.text)) {
    const subject = expression.of.text === "self" ? "it" : `the ${expression.of.text}`;
    return `${subject} is ${isNegated ? "not " : ""}${(adjective[1] ?? adjective[2]).toLowerCase()}`;
  }
  return `${noun(expression)} is ${isNegated ? "false" : "true"}`;
}

function operands(expression: Expression, joint: string): Expression[] {
  const isJoined = expression.kind === "call" && expression.name === joint;
  return isJoined ? expression.args.flatMap((part) => operands(part, joint)) : [expression];
}

const LIMIT_WORDS: Record<keyof Limit, string> = {
  battle: "a battle",
  turn: "a turn",
  inARow: "in a row",
  side: "a battle for its side",
  sideTurn: "a turn for its side",
};

function notes({ weight, chance, rank, cooldown, limit, enabled }: RuleModel): string[] {
  const odds = chance?.expression;
  return [
    weight && `weight ${weight.expression.text}`,
    odds && (odds.kind === "value" ? `${showPercent(Number(odds.value))} of the time` : `chance ${odds.text}`),
    rank && `rank ${rank}`,
    cooldown && `cooldown ${cooldown}`,
    ...Object.entries(LIMIT_WORDS).map(([key, words]) => {
      const most = limit?.[key as keyof Limit];
      return most !== undefined && `at most ${most} ${words}`;
    }),
    enabled === false && "off",
  ].filter((note) => typeof note === "string");
}

export function describeRule(rule: RuleModel): string {
  const { actions = [], target, when = [], prefer, score } = rule;
  const names = listed(
    actions.map(({ value }) => (value === ANY_ACTION ? "do anything" : value)),
    "or",
  );
  const clauses = when.flatMap(({ expression }) => operands(expression, "and")).map((condition) => clause(condition));
  const owner = "the target's ";
  const isAboutTarget = (text: string): boolean => target !== undefined && target !== "self" && text.startsWith(owner);
  const whose = clauses.filter(isAboutTarget).map((text) => `whose ${text.slice(owner.length)}`);
  const others = clauses.filter((text) => !isAboutTarget(text));
  const extras = notes(rule);
  const sentence = [
    names,
    target && ` ${WHOM[target]}`,
    whose.length > 0 && ` ${whose.join(" and ")}`,
    others.length > 0 && `${whose.length > 0 ? "," : ""} when ${others.join(" and ")}`,
    prefer && `, preferring the ${prefer.end} ${noun(prefer.of.expression).replace(owner, "")}`,
    score?.size && `, scored by ${listed([...score.keys()], "and")}`,
    extras.length > 0 && ` (${extras.join(", ")})`,
  ]
    .filter(Boolean)
    .join("");
  return sentence.charAt(0).toUpperCase() + sentence.slice(1);
}
