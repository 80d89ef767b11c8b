import { Check, Plus, Sigma, X } from "lucide-preact";
import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { Rule } from "turnwise";
import { showNumber, showPercent } from "turnwise/inspect";
import { readCondition, splitConditions, writeCondition } from "../brain/condition.js";
import type { Field } from "../brain/field.js";
import { usualFact } from "../brain/vocabulary.js";
import { Button, IconButton } from "../ui/button.js";
import { TextInput } from "../ui/inputs.js";
import { Section, Tag } from "../ui/surfaces.js";
import { inspection } from "../why/inspection.js";
import { ConditionMenus, firstCondition, typeOf } from "./condition-menus.js";

interface RowProps {
  readonly text: string;
  readonly option: number | undefined;
  /** `undefined` removes it. */
  onChange(text: string | undefined): void;
}

/** Whether it holds for the option in view, and the value that it tests. */
function Present({ text, option }: Omit<RowProps, "onChange">): VNode | null {
  const valueNow = (formula: string): number | undefined =>
    option === undefined ? undefined : inspection.value?.evaluate(formula)[option];
  const holds = valueNow(text);
  if (holds === undefined) return null;
  const condition = readCondition(text);
  const type = condition && typeOf(condition);
  const now = condition && (type === "share" || type === "number") ? valueNow(condition.subject) : undefined;
  return (
    <Tag tone={holds ? "good" : "plain"}>
      {holds ? <Check /> : <X />}
      {now !== undefined && `now ${type === "share" ? showPercent(now) : showNumber(now, 3)}`}
      <span class="unseen"> It {holds ? "holds" : "fails"}.</span>
    </Tag>
  );
}

function ConditionRow({ text, option, onChange }: RowProps): VNode {
  const [wantsFormula, setWantsFormula] = useState(false);
  const condition = readCondition(text);
  const onFormula = (typed: string): void => {
    setWantsFormula(true);
    onChange(typed);
  };
  const tools = (
    <>
      <IconButton
        icon={Sigma}
        label="Condition as a formula"
        aria-pressed={wantsFormula || !condition}
        disabled={!condition}
        onClick={() => setWantsFormula(!wantsFormula)}
      />
      <IconButton icon={X} label="Remove condition" onClick={() => onChange(undefined)} />
    </>
  );
  const present = <Present text={text} option={option} />;
  return (
    <li class="part">
      {condition && !wantsFormula ? (
        <ConditionMenus
          condition={condition}
          tools={tools}
          present={present}
          onChange={(next) => onChange(writeCondition(next))}
        />
      ) : (
        <div class="row">
          <TextInput
            label="Condition formula"
            look="code"
            value={text}
            isValid={(typed) => typed.trim() !== ""}
            onChange={onFormula}
          />
          {present}
          {tools}
        </div>
      )}
    </li>
  );
}

export function Conditions({
  when,
  option,
  about,
}: {
  when: Field<NonNullable<Rule["when"]>>;
  option: number | undefined;
  /** Whom a new condition starts by asking about. */
  about: "self" | "target";
}): VNode {
  const written = [when.value ?? []].flat().map(String);
  // While a formula is being typed, its "and" must not split it in two under the cursor.
  const [typing, setTyping] = useState(false);
  const texts = typing ? written : splitConditions(when.value);
  const write = (all: readonly string[]): void =>
    when.set(all.length > 1 || (all.length > 0 && Array.isArray(when.value)) ? all : all[0]);
  const change = (index: number, text: string | undefined): void => {
    setTyping(text !== undefined && splitConditions(text).length > 1);
    // An item of a list is changed alone, so that the comments beside the others stay with them.
    if (texts.length > 1 && texts.length === written.length) when.as<string[]>().at(index).set(text);
    else write(text === undefined ? texts.toSpliced(index, 1) : texts.with(index, text));
  };
  const add = (): void => {
    write([...texts, writeCondition(firstCondition(usualFact(about)))]);
  };
  return (
    <Section
      title="When"
      aside={
        <Button look="quiet" icon={Plus} onClick={add}>
          Add condition
        </Button>
      }
    >
      {texts.length > 0 && (
        <ul class="parts">
          {texts.map((text, index) => (
            <ConditionRow key={index} text={text} option={option} onChange={(next) => change(index, next)} />
          ))}
        </ul>
      )}
    </Section>
  );
}
