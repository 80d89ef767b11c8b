import { batch } from "@preact/signals";
import type { ComponentChildren, VNode } from "preact";
import type { NamedOverlay, PickMethod } from "turnwise";
import { COMBINES, PICKS } from "turnwise/inspect";
import { brain, wantedSetting } from "../brain/current.js";
import { fieldAt, fieldForAll } from "../brain/destination.js";
import type { Field } from "../brain/field.js";
import { brainField, namedField, namesIn, searchSettings, setLookahead, startOf } from "../brain/parts.js";
import { actionNames } from "../brain/vocabulary.js";
import { AddMenu, Amount, Labelled, NumberInput, Select } from "../ui/inputs.js";
import { Section } from "../ui/surfaces.js";
import { FaultNotices } from "./fault-notices.js";
import { NamedValue, NewName, removerOf, VariableInput } from "./named-values.js";
import { ChoiceInput, FormulaInput, ParamSlider, WeightInput } from "./value-inputs.js";

export const PICK_MEANINGS: Readonly<Record<PickMethod, string>> = {
  best: "The option with the best score is taken.",
  weighted: "Options are drawn in proportion to their scores.",
  softmax: "Better scores are drawn more often.",
  first: "The first rule that applies is taken.",
  cycle: "The rules take turns, in order.",
};

/** A line whose value can be taken out again, to follow what the overlay or the parent has beneath it. */
function Setting({ name, field, children }: { name: string; field: Field; children: ComponentChildren }): VNode {
  return (
    <NamedValue name={name} onRemove={removerOf(field)}>
      {children}
    </NamedValue>
  );
}

function Picking(): VNode {
  const [pick, within, intelligence] = [brainField("pick"), brainField("within"), brainField("intelligence")];
  const [combine, fallback] = [brainField("combine"), brainField("fallback")];
  return (
    <Section title="Picking">
      <Setting name="Pick" field={pick}>
        <Select
          label="Pick"
          value={pick.value ?? "best"}
          items={PICKS.map((value) => ({ value }))}
          onChange={(value) => pick.set(value as PickMethod)}
        />
      </Setting>
      <Labelled name="">
        <span class="hint">{PICK_MEANINGS[pick.value ?? "best"]}</span>
      </Labelled>
      {pick.value === "softmax" && (
        <Setting name="Intelligence" field={intelligence}>
          <WeightInput label="Intelligence" field={intelligence} max={5} />
        </Setting>
      )}
      <Setting name="Within" field={within}>
        <Amount label="Within" value={within.value ?? 0} max={1} step={0.01} onChange={(value) => within.set(value)} />
      </Setting>
      <Setting name="Combine" field={combine}>
        <ChoiceInput label="Combine" field={combine} choices={COMBINES} usual="default (product)" explicit="product" />
      </Setting>
      <Setting name="Fallback" field={fallback}>
        <ChoiceInput
          label="Fallback"
          field={fallback}
          choices={actionNames.value}
          usual="do nothing"
          explicit={false}
        />
      </Setting>
    </Section>
  );
}

function Strategy(): VNode {
  const names = namesIn("strategy");
  const weightOf = (name: string) => namedField("strategy", name);
  return (
    <Section title="Strategy">
      {names.map(weightOf).map((weight) => (
        <NamedValue key={weight.key} name={weight.key} onRemove={removerOf(weight)}>
          <Amount
            label={`Strategy for ${weight.key}`}
            value={Number(weight.value)}
            max={3}
            step={0.05}
            onChange={(value) => weight.set(value)}
          />
        </NamedValue>
      ))}
      <AddMenu
        label="Favour or shun an action"
        names={actionNames.value.filter((name) => !names.includes(name))}
        onAdd={(name) => weightOf(name).set(1)}
      />
    </Section>
  );
}

function Params(): VNode {
  const names = namesIn("params");
  return (
    <Section title="Params">
      {names
        .map((name) => namedField("params", name))
        .map((param) => (
          <NamedValue key={param.key} name={param.key} onRemove={removerOf(param)}>
            <ParamSlider param={param} />
          </NamedValue>
        ))}
      <FaultNotices path={namedField("params", "").path.slice(0, -1)} />
      <NewName noun="param" taken={names} onAdd={(name) => fieldForAll("params", name).set(1)} />
    </Section>
  );
}

function Memory(): VNode {
  const names = namesIn("memory");
  return (
    <Section title="Memory">
      {names.map((name) => (
        <NamedValue key={name} name={name} onRemove={removerOf(namedField("memory", name))}>
          <VariableInput
            name={name}
            value={startOf(name).value}
            onChange={(value) => startOf(name).set(value as never)}
          />
        </NamedValue>
      ))}
      <NewName noun="variable" taken={names} onAdd={(name) => fieldForAll("memory", name).set(0)} />
    </Section>
  );
}

function LookingAhead(): VNode {
  const details = searchSettings.value;
  const count = (name: string, key: "steps" | "depth" | "candidates", meaning: string): VNode => (
    <Labelled name={name}>
      <NumberInput
        label={name}
        value={details[key]}
        placeholder="auto"
        whenDone
        onChange={(next) => setLookahead(key, next)}
      />
      <span class="hint">{meaning}</span>
    </Labelled>
  );
  return (
    <Section title="Looking ahead">
      {count("Steps", "steps", "moves to try, or 0 for none")}
      {details.steps !== 0 && (
        <>
          {count("Candidates", "candidates", "options to play out")}
          {count("Depth", "depth", "turns in a playout")}
          <Labelled name="Value">
            <FormulaInput
              label="Value of a position"
              placeholder="only the end counts"
              value={details.value}
              onChange={(next) => setLookahead("value", next)}
            />
          </Labelled>
        </>
      )}
    </Section>
  );
}

function NewOverlay({ kind }: { kind: "difficulty" | "personality" }): VNode {
  const taken = brain.value?.loaded[kind === "difficulty" ? "difficulties" : "personalities"] ?? [];
  const add = (name: string): void =>
    batch(() => {
      const field = fieldAt<NamedOverlay>([kind, name]);
      // One that was dropped does not come back with what it had.
      field.set(field.value ? { replace: true } : {});
      wantedSetting.value = { [kind]: name };
    });
  return <NewName noun={kind} taken={taken} onAdd={add} />;
}

/** What holds for the whole brain or, with an overlay in force, for that overlay. */
export function Tuning(): VNode {
  return (
    <div class="tuning stack">
      <Section title="Difficulties and personalities">
        <NewOverlay kind="difficulty" />
        <NewOverlay kind="personality" />
      </Section>
      <Params />
      <Picking />
      <Strategy />
      <LookingAhead />
      <Memory />
    </div>
  );
}
