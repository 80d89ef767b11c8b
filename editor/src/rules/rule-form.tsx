import type { VNode } from "preact";
import type { Rule, Target } from "turnwise";
import { AIMS, TARGETS } from "turnwise/inspect";
import type { Field } from "../brain/field.js";
import { brainField, startingMemory } from "../brain/parts.js";
import { isMap } from "../brain/sources.js";
import { actionItems, numberFacts } from "../brain/vocabulary.js";
import { nameOf } from "../scene/timeline.js";
import { AddMenu, Labelled, NumberInput, Select, Switch, TextInput } from "../ui/inputs.js";
import { Section } from "../ui/surfaces.js";
import { inspection } from "../why/inspection.js";
import { focusAmong } from "../why/question.js";
import { Conditions } from "./conditions.js";
import { FactorList } from "./factor-list.js";
import { setVariable, VariableList } from "./named-values.js";
import { ChoiceInput, WeightInput } from "./value-inputs.js";

interface Props {
  readonly rule: Field<Rule>;
}

const WHOM: Readonly<Record<Target, string>> = {
  self: "itself",
  ally: "an ally",
  foe: "a foe",
  fallen: "a fallen ally",
};
const LINE_BREAK = " | ";

function ActionAndTarget({ rule }: Props): VNode {
  const verb = rule.at(rule.value?.each === undefined ? "do" : "each");
  const actions = [{ value: "*", label: "anything" }, ...actionItems.value];
  return (
    <Labelled name="Do">
      <Select
        label="Action"
        value={[verb.value].flat().join(" or ")}
        items={actions}
        onChange={(name) => verb.set(name)}
      />
      <span class="muted">on</span>
      <Select
        label="Target"
        value={rule.value?.target ?? ""}
        items={[{ value: "", label: "anyone" }, ...TARGETS.map((value) => ({ value, label: WHOM[value] }))]}
        onChange={(target) => rule.at("target").set((target as Target) || undefined)}
      />
    </Labelled>
  );
}

function Preference({ rule }: Props): VNode {
  const prefer = rule.at("prefer");
  const [[end = "", of = ""] = []] = Object.entries(prefer.value ?? {});
  const usual = numberFacts.value.find(({ value }) => value === "target.hp") ?? numberFacts.value[0];
  return (
    <Labelled name="Prefer">
      <Select
        label="Preference"
        value={end}
        items={[{ value: "", label: "no preference" }, { value: "lowest" }, { value: "highest" }]}
        onChange={(next) => prefer.set(next ? { [next]: of || usual.value } : undefined)}
      />
      {end && (
        <Select
          label="Preferred fact"
          value={String(of)}
          items={numberFacts.value}
          onChange={(fact) => prefer.set({ [end]: fact })}
        />
      )}
    </Labelled>
  );
}

function Lines({ rule }: Props): VNode {
  const say = rule.at("say");
  if (isMap(say.value)) return <p class="hint">Its lines have translation keys, and are edited in the text.</p>;
  const onChange = (text: string): void => {
    const lines = text.split(LINE_BREAK).flatMap((line) => line.trim() || []);
    say.set(lines.length > 1 ? lines : lines[0]);
  };
  return (
    <Labelled name="Say">
      <TextInput
        label="Lines to speak"
        placeholder="One line | another"
        value={[say.value ?? []].flat().join(LINE_BREAK)}
        whenDone
        onChange={onChange}
      />
    </Labelled>
  );
}

function Remembering({ rule }: Props): VNode | null {
  const [set, memory] = [rule.at("set"), startingMemory.value];
  const others = Object.keys(memory).filter((name) => set.value?.[name] === undefined);
  if (!set.value && others.length === 0) return null;
  return (
    <Section title="Then remember">
      <VariableList field={set} />
      <AddMenu label="Set a variable" names={others} onAdd={(name) => setVariable(set, name, memory[name])} />
    </Section>
  );
}

function Extras({ rule }: Props): VNode {
  const isEach = rule.value?.each !== undefined;
  const limit = isMap(rule.value?.limit)
    ? rule.at("limit").as<{ battle?: number }>().at("battle")
    : rule.at("limit").as<number>();
  const count = (name: string, field: Field<number>, none: string, meaning: string): VNode => (
    <Labelled name={name}>
      <NumberInput label={name} value={field.value} placeholder={none} onChange={(value) => field.set(value)} />
      <span class="hint">{meaning}</span>
    </Labelled>
  );
  return (
    <details>
      <summary>Rank, cooldown, limit and aim</summary>
      <div class="stack">
        {count("Rank", rule.at("rank"), "0", "a higher rank always goes first")}
        {count("Cooldown", rule.at("cooldown"), "0", "turns to sit out after a use")}
        {count("Limit", limit, "none", "uses in a battle")}
        <Labelled name="Aim">
          <ChoiceInput label="Aim" field={rule.at("aim")} choices={AIMS} usual="as the brain picks" />
        </Labelled>
        <Labelled name="Each">
          <Switch
            label="Each action is an entry"
            value={isEach}
            onChange={() => rule.at(isEach ? "each" : "do").rename(isEach ? "do" : "each")}
          />
          <span class="hint">each action is drawn on its own</span>
        </Labelled>
      </div>
    </details>
  );
}

/** `name` is the rule's name in explanations. */
export function RuleForm({ rule, name }: Props & { name?: string }): VNode {
  const focus = name === undefined ? undefined : focusAmong({ rule: name });
  const about = (rule.value?.target ?? "self") === "self" ? "self" : "target";
  const isOrdered = ["first", "cycle"].includes(String(brainField("pick").value));
  return (
    <>
      {!focus && inspection.value && rule.value?.enabled !== false && name !== undefined && (
        <p class="hint">{nameOf(inspection.value.explanation.self)} has no such action on this turn.</p>
      )}
      <ActionAndTarget rule={rule} />
      <Preference rule={rule} />
      <Labelled name="Weight">
        <WeightInput label="Weight" field={rule.at("weight")} max={10} />
      </Labelled>
      {isOrdered && (
        <Labelled name="Chance">
          <WeightInput label="Chance" field={rule.at("chance")} max={1} />
        </Labelled>
      )}
      <Lines rule={rule} />
      <Conditions when={rule.at("when")} option={focus?.option} about={about} />
      <FactorList title="Score" group={rule} option={focus?.option} about={about} />
      <Remembering rule={rule} />
      <Extras rule={rule} />
    </>
  );
}
