import { Plus, X } from "lucide-preact";
import type { VNode } from "preact";
import type { Id, SituationData } from "turnwise";
import type { PlainValue } from "turnwise/inspect";
import type { Supposition } from "../scene/moment.js";
import { nameOf } from "../scene/timeline.js";
import { Button, IconButton } from "../ui/button.js";
import { Amount, Select, Switch, TextInput } from "../ui/inputs.js";
import { Section } from "../ui/surfaces.js";
import { suppose, suppositions, unworked, wholeOf } from "./what-if.js";

type Facts = Readonly<Record<string, PlainValue>>;

function factsOf({ units, world }: SituationData, unit: Id | undefined): Facts {
  const { id, params, ...facts } =
    (unit === undefined ? world : units?.find((one) => one.id === unit)) ?? ({} as Facts);
  return facts as Facts;
}

/** A subject's facts that none of `others` is about. A second row on one fact could only cancel the first. */
function freeFacts(situation: SituationData, unit: Id | undefined, others: readonly Supposition[]): string[] {
  const taken = others.filter((other) => other.unit === unit).map(({ fact }) => fact);
  return Object.keys(factsOf(situation, unit)).filter((fact) => !taken.includes(fact));
}

/** A supposition that changes nothing yet, about `fact` if that is free, or else about a number. */
function startWith(
  situation: SituationData,
  unit: Id | undefined,
  others: readonly Supposition[],
  fact = "hp",
): Supposition[] {
  const [facts, free] = [factsOf(situation, unit), freeFacts(situation, unit, others)];
  const name = free.includes(fact) ? fact : (free.find((one) => typeof facts[one] === "number") ?? free[0]);
  return name === undefined ? [] : [{ unit, fact: name, value: facts[name] ?? 0 }];
}

interface ValueProps {
  readonly supposed: Supposition;
  readonly facts: Facts;
  onChange(value: PlainValue): void;
}

function Value({ supposed: { fact, value }, facts, onChange }: ValueProps): VNode {
  const label = "Supposed value";
  if (typeof value === "boolean") return <Switch label={label} value={value} onChange={onChange} />;
  if (typeof value === "number") {
    const real = Number(facts[fact] ?? 0);
    const max = Number(facts[wholeOf(fact)] ?? (real <= 1 && fact !== "round" ? 1 : Math.max(real * 2, 10)));
    return <Amount label={label} value={value} max={max} step={max <= 1 ? 0.01 : 1} onChange={onChange} />;
  }
  if (!Array.isArray(value)) return <TextInput label={label} value={String(value ?? "")} onChange={onChange} />;
  const onWords = (text: string): void => onChange(text.split(",").flatMap((word) => word.trim() || []));
  return <TextInput label={label} value={value.join(", ")} placeholder="a list, with commas" onChange={onWords} />;
}

export function WhatIf({ situation }: { situation: SituationData }): VNode {
  const all = suppositions.value;
  const subjects = [...(situation.units ?? []).map(({ id }) => id), ...(situation.world ? [undefined] : [])];
  const items = subjects.map((id, index) => ({
    value: String(index),
    label: id === undefined ? "The battle" : nameOf(id),
  }));
  const add = (
    <Button look="quiet" icon={Plus} onClick={() => suppose([...all, ...startWith(situation, situation.self, all)])}>
      Change a fact
    </Button>
  );
  return (
    <div class="what-if" data-active={all.length > 0}>
      <Section title="What if" aside={add}>
        {all.map((supposed, index) => {
          const { unit, fact } = supposed;
          const facts = factsOf(situation, unit);
          const others = all.toSpliced(index, 1);
          const replace = (next: readonly Supposition[]): Promise<void> => suppose(all.toSpliced(index, 1, ...next));
          return (
            <div key={index} class="supposition">
              <div class="row">
                <Select
                  label="Whose fact"
                  value={String(subjects.indexOf(unit))}
                  items={items}
                  onChange={(place) => replace(startWith(situation, subjects[Number(place)], others, fact))}
                />
                <Select
                  label="Supposed fact"
                  value={fact}
                  items={freeFacts(situation, unit, others).map((value) => ({ value }))}
                  onChange={(name) => replace(startWith(situation, unit, others, name))}
                />
                <IconButton icon={X} label="Back to the real value" onClick={() => suppose(others)} />
              </div>
              <Value
                key={`${unit} ${fact}`}
                supposed={supposed}
                facts={facts}
                onChange={(value) => replace([{ ...supposed, value }])}
              />
              {unworked.value.includes(supposed) && (
                <p class="hint">
                  Only the brain sees this. The options and other facts are not worked out again from it.
                </p>
              )}
            </div>
          );
        })}
      </Section>
    </div>
  );
}
