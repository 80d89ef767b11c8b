import { batch } from "@preact/signals";
import { ArrowDown, ArrowUp, Copy, GripVertical, Trash2 } from "lucide-preact";
import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { type RuleEntry, ruleEntries, ruleList } from "../brain/parts.js";
import { freeName } from "../files/names.js";
import { IconButton } from "../ui/button.js";
import { Switch, TextInput } from "../ui/inputs.js";
import { Notice, Tag } from "../ui/surfaces.js";
import { chancesByRule, inspection } from "../why/inspection.js";
import { chanceText } from "../why/labels.js";
import { FaultNotices } from "./fault-notices.js";
import { RuleForm } from "./rule-form.js";
import { openRule, scrollToCard, showInText } from "./selection.js";

interface Props {
  readonly entry: RuleEntry;
  readonly place: number;
}

/** The place of the rule that is being dragged. */
let dragged: number | undefined;

/** An inherited rule keeps the place that its parent gave it. */
const isMovable = (place: number): boolean => place in ruleEntries.value && !ruleEntries.value[place].from;

function moveRule(from: number, to: number): void {
  if (!isMovable(from) || !isMovable(to)) return;
  const entries = ruleEntries.value;
  const order = [...entries.keys()].toSpliced(from, 1).toSpliced(to, 0, from);
  const label = document.activeElement?.getAttribute("aria-label");
  batch(() => {
    entries[from].field.move(Number(entries[to].field.key));
    if (openRule.value !== undefined) openRule.value = order.indexOf(openRule.value);
  });
  // The keyboard's focus goes along with the rule.
  requestAnimationFrame(() => {
    const card = document.querySelectorAll(".cards > .card")[to];
    (card?.querySelector<HTMLElement>(`[aria-label="${label}"]:enabled`) ?? card?.querySelector("button"))?.focus();
  });
}

function duplicate({ field, isOwn }: RuleEntry): void {
  const rule = field.value ?? {};
  const taken = ruleEntries.value.map((entry) => entry.field.value?.name);
  const name = rule.name && freeName(rule.name, taken, (count) => `${rule.name} ${count}`);
  const index = Number(field.key) + Number(isOwn);
  batch(() => {
    ruleList.value.insert(index, name ? { ...rule, name } : rule);
    openRule.value = ruleEntries.value.findIndex((entry) => entry.isOwn && entry.field.key === String(index));
  });
}

/** What the rule comes to on the turn in view. */
function Standing({ entry: { outline, field } }: { entry: RuleEntry }): VNode | null {
  const explanation = inspection.value?.explanation;
  if (!explanation || !outline || field.value?.enabled === false) return null;
  const chance = chancesByRule.value.get(outline.name);
  if (chance === undefined) return <span class="hint">idle</span>;
  return <Tag tone={explanation.choice?.rule === outline.name ? "accent" : "plain"}>{chanceText(chance)}</Tag>;
}

function Tools({ entry, place }: Props): VNode {
  const { field, from, isOwn } = entry;
  const remove = (): void =>
    batch(() => {
      ruleList.value.at(Number(field.key)).set(undefined);
      openRule.value = undefined;
    });
  const canMove = (to: number): boolean => isMovable(place) && isMovable(to);
  return (
    <div class="row tools">
      {from ? (
        <span class="hint grow">Inherited from {from}. A change is written to this file.</span>
      ) : (
        <TextInput
          label="Rule name"
          placeholder="Name this rule"
          value={field.value?.name ?? ""}
          whenDone
          onChange={(name) => field.at("name").set(name.trim() || undefined)}
        />
      )}
      <IconButton
        icon={ArrowUp}
        label="Move up"
        disabled={!canMove(place - 1)}
        onClick={() => moveRule(place, place - 1)}
      />
      <IconButton
        icon={ArrowDown}
        label="Move down"
        disabled={!canMove(place + 1)}
        onClick={() => moveRule(place, place + 1)}
      />
      <IconButton icon={Copy} label="Duplicate rule" onClick={() => duplicate(entry)} />
      <IconButton
        icon={Trash2}
        label={from ? "Back to the inherited rule" : "Delete rule"}
        disabled={!isOwn}
        onClick={remove}
      />
    </div>
  );
}

export function RuleCard({ entry, place }: Props): VNode {
  const { field, patch, outline, isOwn, isLocked, from } = entry;
  const [isOver, setOver] = useState(false);
  const isOpen = openRule.value === place;
  const isOn = field.value?.enabled !== false;
  const name = field.value?.name;
  const verb = field.value?.do ?? field.value?.each;
  const toggle = (): void => {
    openRule.value = isOpen ? undefined : place;
    if (!isOpen && isOwn) showInText(field);
  };
  return (
    <li
      class="card"
      data-open={isOpen}
      data-off={!isOn}
      data-drop={isOver && (Number(dragged) < place ? "after" : "before")}
      onDragOver={(event) => {
        if (dragged === undefined || dragged === place || !isMovable(place)) return;
        event.preventDefault();
        setOver(true);
      }}
      onDragLeave={() => setOver(false)}
      onDrop={() => {
        setOver(false);
        if (dragged !== undefined) moveRule(dragged, place);
      }}
    >
      <div class="card-head">
        <button
          type="button"
          aria-expanded={isOpen}
          draggable={isMovable(place)}
          onClick={toggle}
          onDragStart={() => (dragged = place)}
          onDragEnd={() => (dragged = undefined)}
        >
          <span class="place">
            <span>{place + 1}</span>
            {isMovable(place) && <GripVertical />}
          </span>
          {name !== undefined && (
            <strong class="row">
              <span class="clip">{String(name)}</span>
              {from && <Tag>{isOwn ? "changed" : "inherited"}</Tag>}
            </strong>
          )}
          <span class={name === undefined ? "sentence" : "sentence hint"}>
            {outline?.description ?? (verb ? [verb].flat().join(" or ") : "Not yet a whole rule")}
          </span>
          <Standing entry={entry} />
        </button>
        {!isLocked && (
          <Switch
            label={`Use rule ${place + 1}`}
            value={isOn}
            onChange={(wanted) => patch.at("enabled").set(wanted && !from ? undefined : wanted)}
          />
        )}
      </div>
      {isOwn && <FaultNotices field={field} />}
      {isOpen && isLocked && <Notice>This rule has no name in {from}, so it can be changed only there.</Notice>}
      {isOpen && (
        <fieldset ref={scrollToCard} class="card-body stack" disabled={isLocked}>
          <RuleForm rule={field} name={outline?.name} />
          <Tools entry={entry} place={place} />
        </fieldset>
      )}
    </li>
  );
}
