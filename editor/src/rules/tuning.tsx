import { batch } from "@preact/signals";
import { Trash2 } from "lucide-preact";
import type { VNode } from "preact";
import type { NamedOverlay, PickMethod } from "turnwise";
import { COMBINES, PICKS } from "turnwise/inspect";
import { brain, wantedSetting } from "../brain/current.js";
import {
  brainField,
  fieldAt,
  inOverlay,
  isInherited,
  namedField,
  namesIn,
  overlay,
  searchSettings,
  setLookahead,
  startOf,
} from "../brain/parts.js";
import { actionNames } from "../brain/vocabulary.js";
import { IconButton } from "../ui/button.js";
import { AddMenu, Amount, Labelled, NumberInput, Select } from "../ui/inputs.js";
import { Notice, Section } from "../ui/surfaces.js";
import { NamedValue, NewName, removerOf, VariableInput } from "./named-values.js";
import { ChoiceInput, FormulaInput, ParamSlider, WeightInput } from "./value-inputs.js";

export const PICK_MEANINGS: Readonly<Record<PickMethod, string>> = {
  best: "The option with the best score is taken.",
  weighted: "Options are drawn in proportion to their scores.",
  softmax: "Better scores are drawn more often.",
  first: "The first rule that applies is taken.",
  cycle: "The rules take turns, in order.",
};

function Picking(): VNode {
  const [pick, within] = [inOverlay(brainField("pick")), inOverlay(brainField("within"))];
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
          <WeightInput label="Intelligence" field={inOverlay(brainField("intelligence"))} max={5} />
        </Labelled>
      )}
      <Labelled name="Within">
        <Amount label="Within" value={within.value ?? 0} max={1} step={0.01} onChange={(value) => within.set(value)} />
      </Labelled>
      <Labelled name="Combine">
        <ChoiceInput
          label="Combine"
          field={inOverlay(brainField("combine"))}
          choices={COMBINES}
          usual="default (product)"
        />
      </Labelled>
      <Labelled name="Fallback">
        <ChoiceInput
          label="Fallback"
          field={inOverlay(brainField("fallback"))}
          choices={actionNames.value}
          usual="do nothing"
        />
      </Labelled>
    </Section>
  );
}

function Strategy(): VNode {
  const names = namesIn("strategy");
  const weightOf = (name: string) => inOverlay(namedField("strategy", name));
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
        .map((name) => inOverlay(namedField("params", name)))
        .map((param) => (
          <NamedValue key={param.key} name={param.key} onRemove={removerOf(param)}>
            <ParamSlider param={param} />
          </NamedValue>
        ))}
      <NewName noun="param" taken={names} onAdd={(name) => namedField("params", name).set(1)} />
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
      <NewName noun="variable" taken={names} onAdd={(name) => namedField("memory", name).set(0)} />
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
  const inForce = overlay.value;
  return (
    <div class="tuning stack">
      {inForce && (
        <Notice tone="accent">
          <div class="row">
            <span class="grow">Changes here are for “{inForce.key}” alone, except to memory.</span>
            <IconButton
              icon={Trash2}
              label={`Delete ${inForce.key}`}
              onClick={() => inForce.set(isInherited(inForce) ? { enabled: false } : undefined)}
            />
          </div>
        </Notice>
      )}
      <Params />
      <Picking />
      <Strategy />
      <LookingAhead />
      <Memory />
      <Section title="Overlays">
        <NewOverlay kind="difficulty" />
        <NewOverlay kind="personality" />
      </Section>
    </div>
  );
}
