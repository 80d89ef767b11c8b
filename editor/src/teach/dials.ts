/** The numbers in a brain that teaching may move. A brain built from the menus has no params, so these are not only params. */
import type { Factor, Rule } from "turnwise";
import { type Expression, showNumber, showPercent } from "turnwise/inspect";
import type { SituationFile } from "turnwise/lab";
import { quoted } from "../brain/condition.js";
import { outline } from "../brain/current.js";
import { detailsOf, namedField, setParam } from "../brain/parts.js";
import { partsIn, withPartsReplaced } from "../brain/readers.js";
import { ruleEntries } from "../brain/rule-entries.js";
import { facts } from "../brain/vocabulary.js";
import type { Lesson } from "./lessons.js";

export interface Dial {
  readonly label: string;
  readonly value: number;
  readonly min: number;
  readonly max: number;
  /** Its name, if it is a param already. */
  readonly param?: string;
  /** It reads best as a multiple of this: a whole HP, or a whole percent. */
  readonly step?: number;
  show?(value: number): string;
  /** What changes in the rule at `place` when `amount`, a number or a formula, stands for this one. */
  patch?(rule: Rule, place: number, amount: number | string): Rule | undefined;
  /** At the destination. */
  set(value: number): void;
}

/** Past this many of a kind, moving them would be slow, and the change too wide to look over. */
const MOST_DIALS = 40;
const ROOM = 4;
/** To take one action more often than not, a draw among twenty must favour it this much. */
const MOST_FAVOUR = 30;
const ORDERS = ["<", "<=", ">", ">="];

function paramDials(): Dial[] {
  return Object.entries(outline.value?.params ?? {}).flatMap(([param, { value, ...range }]) => {
    const reach = ROOM * Math.max(Math.abs(value), 0.25);
    const { min = value < 0 ? -reach : 0, max = reach } = range;
    const set = (to: number): void => setParam(param, to);
    return min < max ? { param, label: param, value, min: Math.min(min, value), max: Math.max(max, value), set } : [];
  });
}

/** A number under one key of a rule. `write` gives that key's value with another amount in the number's place. */
interface RuleNumber extends Omit<Dial, "patch" | "set"> {
  readonly key: keyof Rule;
  write(rule: Rule, amount: number | string): unknown;
}

function ruleDials(numbersIn: (rule: Rule, title: string) => RuleNumber[]): Dial[] {
  const dials = ruleEntries.value.flatMap(({ field: { value: rule }, isLocked }, place) => {
    if (!rule || isLocked || rule.enabled === false) return [];
    return numbersIn(rule, rule.name ?? `rule ${place + 1}`).map(
      ({ key, write, ...dial }): Dial => ({
        ...dial,
        patch: (other, at, amount) => (at === place ? { [key]: write(other, amount) } : undefined),
        set(value) {
          const { field } = ruleEntries.value[place];
          field.at(key).set(write(field.value as Rule, value) as never);
        },
      }),
    );
  });
  return dials.length > MOST_DIALS ? [] : dials;
}

/** At 0 a rule or a factor would be switched off, which is the designer's to do. */
const weightRange = (value: number): Pick<Dial, "value" | "min" | "max"> => ({
  value,
  min: value / 20,
  max: Math.max(10, ROOM * value),
});

function ruleWeight({ weight = 1 }: Rule, title: string): RuleNumber[] {
  if (typeof weight !== "number") return [];
  return [{ ...weightRange(weight), label: `the weight of ${title}`, key: "weight", write: (_, amount) => amount }];
}

function factorWeights({ score }: Rule, title: string): RuleNumber[] {
  return Object.entries(score ?? {}).flatMap(([name, factor]: [string, Factor]): RuleNumber[] => {
    const { of, weight = 1 } = detailsOf(factor);
    // A factor that names a layer has the layer's weight.
    if (typeof weight !== "number" || weight === 0 || namedField("define", String(of)).value !== undefined) return [];
    const write: RuleNumber["write"] = (rule, amount) => ({
      ...rule.score,
      [name]: { ...detailsOf(rule.score?.[name]), weight: amount },
    });
    return [{ ...weightRange(weight), label: `the weight of ${name} in ${title}`, key: "score", write }];
  });
}

/** The two sides of each `<`, `>` and the like in a condition. */
const comparisonsIn = (condition: unknown): (readonly Expression[])[] =>
  partsIn(String(condition)).flatMap((part) => (part.kind === "call" && ORDERS.includes(part.name) ? [part.args] : []));

function thresholds({ when }: Rule, title: string): RuleNumber[] {
  return [when ?? []].flat().flatMap((condition, item) =>
    comparisonsIn(condition).flatMap((sides, nth): RuleNumber[] => {
      const side = sides.findIndex(({ kind }) => kind === "value");
      const value = Number(sides[side]?.text);
      // "Over 0" asks whether there is any at all, and is no matter of degree.
      if (!(value > 0)) return [];
      const subject = sides[1 - side].text;
      const fact = facts.value.find((one) => one.value === subject);
      const range =
        fact?.type === "share" && value <= 1
          ? { max: 1, step: 0.01, show: showPercent }
          : { max: Math.max(ROOM * value, 1), step: Number.isInteger(value) ? 1 : undefined };
      const write: RuleNumber["write"] = (rule, amount) => {
        const text = String([rule.when].flat()[item]);
        const changed = withPartsReplaced({ text, parts: [comparisonsIn(text)[nth][side]] }, String(amount));
        return Array.isArray(rule.when) ? rule.when.with(item, changed) : changed;
      };
      const label = `the limit on ${fact?.label ?? subject} in ${title}`;
      return [{ ...range, value, min: 0, label, key: "when", write }];
    }),
  );
}

/** The `strategy` weight of each action that a lesson asks for. It is the one number that tells two actions of a rule apart. */
function strategyDials(lessons: readonly Lesson[]): Dial[] {
  const weightOf = (name: string): number[] => [namedField("strategy", name).value ?? []].flat();
  const wanted = lessons.flatMap(({ source }) => {
    const { expect = [], actions = [], options } = source.data as SituationFile;
    const ids = options.map(({ action }) => (typeof action === "object" ? action.id : action));
    return expect.flatMap(({ always, chooses }) => {
      const action = ids.find((id) => id === Object(always ?? chooses).action);
      return action === undefined ? [] : [[String(action), actions.find(({ id }) => id === action)?.tags] as const];
    });
  });
  return [...new Map(wanted)].flatMap(([action, tags = []]): Dial[] => {
    const [value = 1] = [...weightOf(action), ...tags.flatMap(weightOf).sort((a, b) => b - a)];
    // A strategy is only ever a number, so while it is being fitted it is a part of each rule's weight.
    const patch: Dial["patch"] = ({ weight = 1 }, _, amount) => ({
      weight: `(${weight}) * if(action == ${quoted(action)}, ${amount} / ${value}, 1)`,
    });
    const set = (to: number): void => namedField("strategy", action).set(to);
    const label = `the strategy weight of ${action}`;
    return value > 0 ? [{ label, value, min: value, max: MOST_FAVOUR * value, patch, set }] : [];
  });
}

/** What to try, in turn: each kind is added to those before it only if they are not enough. */
export function dialsByKind(lessons: readonly Lesson[]): Dial[][] {
  const weights = [...ruleDials(ruleWeight), ...ruleDials(factorWeights)];
  return [paramDials(), weights, ruleDials(thresholds), strategyDials(lessons)].filter(({ length }) => length > 0);
}

export const showDial = ({ show }: Dial, value: number): string => show?.(value) ?? showNumber(value, 4);
