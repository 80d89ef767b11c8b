/** Controls that are bound to a field of the brain. */

import { Sigma } from "lucide-preact";
import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { Param } from "turnwise";
import { outline } from "../brain/current.js";
import { coversAnother } from "../brain/destination.js";
import type { Field } from "../brain/field.js";
import { namedField, setParam } from "../brain/parts.js";
import { isMap } from "../brain/sources.js";
import { numberFacts } from "../brain/vocabulary.js";
import { IconButton } from "../ui/button.js";
import { Amount, isNumeral, Select, TextInput } from "../ui/inputs.js";
import { stepFor } from "../ui/scale.js";

interface FormulaProps {
  readonly label: string;
  readonly value: unknown;
  readonly placeholder?: string;
  onChange(value: string | number | undefined): void;
}

export function FormulaInput({ value, onChange, ...rest }: FormulaProps): VNode {
  return (
    <TextInput
      {...rest}
      look="code"
      value={String(value ?? "")}
      suggestions={numberFacts.value.map((fact) => fact.value)}
      isValid={(text) => text.trim() !== "" || rest.placeholder !== undefined}
      onChange={(text) => onChange(isNumeral(text) ? Number(text) : text.trim() || undefined)}
    />
  );
}

interface FactProps {
  readonly label: string;
  readonly value: unknown;
  onChoose(fact: string): void;
  onType: FormulaProps["onChange"];
}

/** A single fact is chosen from a menu. Anything else is a formula. */
export function FactInput({ label, value, onChoose, onType }: FactProps): VNode {
  const [wantsMenu, setWantsMenu] = useState<boolean>();
  const showsMenu = wantsMenu ?? numberFacts.value.some((fact) => fact.value === value);
  const type: FactProps["onType"] = (next) => {
    setWantsMenu(false);
    onType(next);
  };
  return (
    <>
      {showsMenu ? (
        <Select label={`${label} fact`} value={String(value)} items={numberFacts.value} onChange={onChoose} />
      ) : (
        <FormulaInput label={`${label} formula`} value={value} onChange={type} />
      )}
      <IconButton
        icon={Sigma}
        label={`${label} as a formula`}
        aria-pressed={!showsMenu}
        onClick={() => setWantsMenu(!showsMenu)}
      />
    </>
  );
}

export function ParamSlider({ param, label = param.key }: { param: Field<number | Param>; label?: string }): VNode {
  const written = param.value;
  const value = Number((isMap(written) ? written.value : written) ?? 0);
  const [usualMost] = useState(Math.max(1, Math.ceil(value * 2)));
  const { min = 0, max = usualMost } = outline.value?.params[param.key] ?? {};
  return (
    <Amount
      label={label}
      value={value}
      min={min}
      max={max}
      step={stepFor(max - min)}
      onChange={(next) => setParam(param.key, next)}
    />
  );
}

interface WeightProps {
  readonly label: string;
  readonly field: Pick<Field, "value"> & { set(value: string | number | undefined): void };
  readonly max: number;
}

/** A number is on a slider, and so is a param that stands for one. Anything else is a formula. */
export function WeightInput({ label, field, max }: WeightProps): VNode {
  const [wantsFormula, setWantsFormula] = useState(false);
  const { value = 1 } = field;
  const param = /^params\.([\p{L}\p{N}_]+)$/u.exec(String(value))?.[1];
  const hasSlider =
    typeof value === "number" || (param !== undefined && namedField("params", param).value !== undefined);
  const onFormula = (next: string | number | undefined): void => {
    setWantsFormula(true);
    field.set(next);
  };
  return (
    <>
      {wantsFormula || !hasSlider ? (
        <FormulaInput label={`${label} formula`} placeholder="1" value={field.value} onChange={onFormula} />
      ) : param ? (
        <ParamSlider param={namedField("params", param)} label={label} />
      ) : (
        <Amount
          label={label}
          value={Number(value)}
          max={max}
          step={stepFor(max)}
          onChange={(next) => field.set(next)}
        />
      )}
      {hasSlider && (
        <IconButton
          icon={Sigma}
          label={`${label} as a formula`}
          aria-pressed={wantsFormula}
          onClick={() => setWantsFormula(!wantsFormula)}
        />
      )}
    </>
  );
}

interface ChoiceProps<Choice extends string | number | false> {
  readonly label: string;
  readonly field: Field<Choice>;
  readonly choices: readonly Choice[];
  /** What leaving it out means. */
  readonly usual: string;
  /** What says the same, for where leaving it out would bring back an inherited value. */
  readonly explicit?: Choice;
}

export function ChoiceInput<Choice extends string | number | false>({
  label,
  field,
  choices,
  usual,
  explicit,
}: ChoiceProps<Choice>): VNode {
  const items = [{ value: "", label: usual }, ...choices.map((choice) => ({ value: String(choice) }))];
  return (
    <Select
      label={label}
      value={String(field.value === false ? "" : (field.value ?? ""))}
      items={items}
      onChange={(value) =>
        field.set((value as Choice) || (explicit !== undefined && coversAnother(field) ? explicit : undefined))
      }
    />
  );
}
