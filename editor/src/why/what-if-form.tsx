import { Plus, X } from "lucide-preact";
import type { VNode } from "preact";
import type { Id, SituationData } from "turnwise";
import type { PlainValue } from "turnwise/inspect";
import type { Supposition } from "../scene/moment.js";
import { nameOf } from "../scene/timeline.js";
import { Button, IconButton } from "../ui/button.js";
import { Amount, Select, Switch, TextInput } from "../ui/inputs.js";
import { Section } from "../ui/surfaces.js";
import { suppose, suppositions, wholeOf } from "./what-if.js";

type Facts = Readonly<Record<string, PlainValue>>;

function factsOf({ units, world }: SituationData, unit: Id | undefined): Facts {
  const { id, params, ...facts } =
    (unit === undefined ? world : units?.find((one) => one.id === unit)) ?? ({} as Facts);
  return facts as Facts;
}

/** A supposition that changes nothing yet, about `fact` if the subject has it. */
function startWith(situation: SituationData, unit: Id | undefined, fact = "hp"): Supposition {
  const facts = factsOf(situation, unit);
  const name = fact in facts ? fact : (Object.keys(facts)[0] ?? fact);
  return { unit, fact: name, value: facts[name] ?? 0 };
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
    <Button look="quiet" icon={Plus} onClick={() => suppose([...all, startWith(situation, situation.self)])}>
      Change a fact
    </Button>
  );
  return (
    <div class="what-if" data-active={all.length > 0}>
      <Section title="What if" aside={add}>
        {all.map((supposed, index) => {
          const { unit, fact } = supposed;
          const facts = factsOf(situation, unit);
          const replace = (next: Supposition): Promise<void> => suppose(all.with(index, next));
          return (
            <div key={index} class="supposition">
              <div class="row">
                <Select
                  label="Whose fact"
                  value={String(subjects.indexOf(unit))}
                  items={items}
                  onChange={(place) => replace(startWith(situation, subjects[Number(place)], fact))}
                />
                <Select
                  label="Supposed fact"
                  value={fact}
                  items={Object.keys(facts).map((value) => ({ value }))}
                  onChange={(name) => replace(startWith(situation, unit, name))}
                />
                <IconButton icon={X} label="Back to the real value" onClick={() => suppose(all.toSpliced(index, 1))} />
              </div>
              <Value
                key={`${unit} ${fact}`}
                supposed={supposed}
                facts={facts}
                onChange={(value) => replace({ ...supposed, value })}
              />
            </div>
          );
        })}
      </Section>
    </div>
  );
}
