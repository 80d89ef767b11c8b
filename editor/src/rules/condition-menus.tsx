import type { VNode } from "preact";
import { type Condition, quoted } from "../brain/condition.js";
import { type Fact, type FactType, facts } from "../brain/vocabulary.js";
import { Amount, type Item, isNumeral, Select, TextInput } from "../ui/inputs.js";
import { tidy } from "../ui/scale.js";
import { FormulaInput } from "./value-inputs.js";

const itemsOf = (labels: Record<string, string>): Item[] =>
  Object.entries(labels).map(([value, label]) => ({ value, label }));

const SAMENESS = itemsOf({ "==": "is", "!=": "is not" });
const ORDER = [...itemsOf({ "<": "is under", "<=": "is at most", ">": "is over", ">=": "is at least" }), ...SAMENESS];
const TESTS: Readonly<Record<FactType, readonly Item[]>> = {
  number: ORDER,
  share: ORDER,
  flag: itemsOf({ true: "is true", false: "is false" }),
  word: SAMENESS,
  unit: SAMENESS,
  list: itemsOf({ has: "include", lacks: "lack" }),
};

const factOf = (subject: string): Fact | undefined => facts.value.find(({ value }) => value === subject);

/** The test and the value have the last word, since a fact's own type is only known where the turn in view has it. */
export function typeOf({ subject, test, value = "" }: Condition): FactType {
  if (test === "true" || test === "false") return "flag";
  if (test === "has" || test === "lacks") return "list";
  if (/^["']/.test(value)) return "word";
  const known = factOf(subject)?.type;
  return known === "share" || known === "unit" ? known : "number";
}

export function firstCondition({ value: subject, type, words }: Fact): Condition {
  const word = quoted(words[0] ?? "");
  const value = { number: "1", share: "0.3", flag: undefined, word, list: word, unit: "self" }[type];
  return { subject, test: TESTS[type][0].value, value };
}

interface Props {
  readonly condition: Condition;
  onChange(condition: Condition): void;
}

function Value({ condition, onChange }: Props): VNode {
  const { subject, value = "" } = condition;
  const type = typeOf(condition);
  const set = (next: unknown): void => onChange({ ...condition, value: String(next) });
  if (type === "flag") return <span class="grow" />;
  if (type === "share" && isNumeral(value)) {
    const percent = tidy(Number(value) * 100);
    return (
      <>
        <Amount label="Percentage" value={percent} max={100} step={1} onChange={(next) => set(tidy(next / 100))} />
        <span class="muted">%</span>
      </>
    );
  }
  if (type === "unit") {
    const units = [{ value: "self", label: "itself" }, ...facts.value.filter((fact) => fact.type === "unit")];
    return <Select label="Value" value={value} items={units} onChange={set} />;
  }
  if (/^["']/.test(value))
    return (
      <TextInput
        label="Value"
        value={value.slice(1, -1)}
        suggestions={factOf(subject)?.words}
        onChange={(word) => set(quoted(word))}
      />
    );
  return <FormulaInput label="Value" value={value} onChange={set} />;
}

export function ConditionMenus({
  condition,
  onChange,
  tools,
  present,
}: Props & { tools: VNode; present: VNode }): VNode {
  const type = typeOf(condition);
  const onSubject = (subject: string): void => {
    const fact = factOf(subject);
    if (fact)
      onChange(
        fact.type === type && type !== "word" && type !== "list" ? { ...condition, subject } : firstCondition(fact),
      );
  };
  return (
    <>
      <div class="row">
        <Select label="Fact" value={condition.subject} items={facts.value} onChange={onSubject} />
        <Select
          label="Test"
          value={condition.test}
          items={TESTS[type]}
          onChange={(test) => onChange({ ...condition, test })}
        />
        {type === "flag" && present}
        {tools}
      </div>
      {type !== "flag" && (
        <div class="row">
          <Value condition={condition} onChange={onChange} />
          {present}
        </div>
      )}
    </>
  );
}
