import { batch } from "@preact/signals";
import { Plus } from "lucide-preact";
import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { Rule } from "turnwise";
import { COMBINES } from "turnwise/inspect";
import type { Field } from "../brain/field.js";
import { detailsOf } from "../brain/parts.js";
import { isMap } from "../brain/sources.js";
import { usualFact } from "../brain/vocabulary.js";
import { freeName } from "../files/names.js";
import { Button } from "../ui/button.js";
import { Labelled } from "../ui/inputs.js";
import { Section } from "../ui/surfaces.js";
import { FactorForm, FactorHead } from "./factor-form.js";
import { ChoiceInput } from "./value-inputs.js";

interface Props {
  readonly title: string;
  readonly group: Field<Pick<Rule, "score" | "combine">>;
  /** The option whose values are shown. */
  readonly option: number | undefined;
  /** Whom a new factor starts by reading. */
  readonly about?: "self" | "target";
}

/** A factor is called after the fact that it reads, until it is given a name: `hp` for `target.hp / target.maxHp`. */
const nameAfter = (formula: unknown): string =>
  /^(?:\w+[.(])?([\p{L}_][\p{L}\p{N}_]*)/u.exec(String(formula))?.[1] ?? "factor";

export function FactorList({ title, group, option, about }: Props): VNode {
  const [open, setOpen] = useState<number>();
  const score = group.at("score");
  const names = isMap(score.value) ? Object.keys(score.value) : [];
  const add = (): void =>
    batch(() => {
      const { value } = usualFact(about);
      score.at(freeName(nameAfter(value), names)).set(value);
      setOpen(names.length);
    });
  return (
    <Section
      title={title}
      aside={
        <Button look="quiet" icon={Plus} onClick={add}>
          Add factor
        </Button>
      }
    >
      {names.length > 0 && (
        <ul class="parts">
          {names.map((name, index) => {
            const factor = score.at(name);
            const isOpen = open === index;
            const remove = (): void => {
              setOpen(undefined);
              factor.set(undefined);
            };
            const read = (fact: string): void => {
              const details = detailsOf(factor.value);
              const isUnnamed = name.replace(/\d+$/, "") === nameAfter(details.of);
              const next = isUnnamed ? freeName(nameAfter(fact), names.toSpliced(index, 1)) : name;
              factor.rename(next, isMap(factor.value) ? { ...details, of: fact } : fact);
            };
            return (
              <li key={index} class="part">
                <FactorHead
                  factor={factor}
                  option={option}
                  isOpen={isOpen}
                  onToggle={() => setOpen(isOpen ? undefined : index)}
                />
                {isOpen && (
                  <FactorForm
                    factor={factor}
                    option={option}
                    onRemove={remove}
                    onRead={read}
                    onRename={(next) => factor.rename(next)}
                  />
                )}
              </li>
            );
          })}
        </ul>
      )}
      {names.length > 1 && (
        <Labelled name="Combine">
          <ChoiceInput label="Combine factors" field={group.at("combine")} choices={COMBINES} usual="default" />
        </Labelled>
      )}
    </Section>
  );
}
