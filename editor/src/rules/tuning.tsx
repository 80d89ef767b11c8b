import type { VNode } from "preact";
import type { PickMethod } from "turnwise";
import { COMBINES, PICKS } from "turnwise/inspect";
import { brainField, namedField, namesIn } from "../brain/parts.js";
import { actionNames } from "../brain/vocabulary.js";
import { Amount, Labelled, Select } from "../ui/inputs.js";
import { Section } from "../ui/surfaces.js";
import { ChoiceInput, ParamSlider, WeightInput } from "./value-inputs.js";

export const PICK_MEANINGS: Readonly<Record<PickMethod, string>> = {
  best: "The option with the best score is taken.",
  weighted: "Options are drawn in proportion to their scores.",
  softmax: "Better scores are drawn more often.",
  first: "The first rule that applies is taken.",
  cycle: "The rules take turns, in order.",
};

function Picking(): VNode {
  const [pick, within] = [brainField("pick"), brainField("within")];
  return (
    <Section title="Picking">
      <Labelled name="Pick">
        <Select
          label="Pick"
          value={pick.value ?? "best"}
          items={PICKS.map((value) => ({ value }))}
          onChange={(value) => pick.set(value as PickMethod)}
        />
      </Labelled>
      <Labelled name="">
        <span class="hint">{PICK_MEANINGS[pick.value ?? "best"]}</span>
      </Labelled>
      {pick.value === "softmax" && (
        <Labelled name="Intelligence">
          <WeightInput label="Intelligence" field={brainField("intelligence")} max={5} />
        </Labelled>
      )}
      <Labelled name="Within">
        <Amount label="Within" value={within.value ?? 0} max={1} step={0.01} onChange={(value) => within.set(value)} />
      </Labelled>
      <Labelled name="Combine">
        <ChoiceInput label="Combine" field={brainField("combine")} choices={COMBINES} usual="default (product)" />
      </Labelled>
      <Labelled name="Fallback">
        <ChoiceInput label="Fallback" field={brainField("fallback")} choices={actionNames.value} usual="do nothing" />
      </Labelled>
    </Section>
  );
}

function Strategy(): VNode {
  const names = namesIn("strategy");
  const others = actionNames.value.filter((name) => !names.includes(name)).map((value) => ({ value }));
  return (
    <Section title="Strategy">
      {names.map((name) => {
        const weight = namedField("strategy", name);
        return (
          <Labelled key={name} name={name}>
            <Amount
              label={`Strategy for ${name}`}
              value={Number(weight.value)}
              max={3}
              step={0.05}
              onChange={(value) => weight.set(value)}
            />
          </Labelled>
        );
      })}
      <Select
        label="Add an action to the strategy"
        value=""
        items={[{ value: "", label: "Favour or shun an action…" }, ...others]}
        onChange={(name) => namedField("strategy", name).set(1)}
      />
    </Section>
  );
}

/** The numbers that hold for the whole brain. */
export function Tuning(): VNode {
  const params = namesIn("params");
  return (
    <div class="tuning stack">
      {params.length > 0 && (
        <Section title="Params">
          {params.map((name) => (
            <Labelled key={name} name={name}>
              <ParamSlider name={name} />
            </Labelled>
          ))}
        </Section>
      )}
      <Picking />
      <Strategy />
    </div>
  );
}
