import { batch, useComputed } from "@preact/signals";
import { ArrowDown, ArrowUp, Copy, GripVertical, Trash2, Undo2 } from "lucide-preact";
import type { VNode } from "preact";
import { useMemo, useState } from "preact/hooks";
import { describeRule } from "turnwise/inspect";
import { overlay } from "../brain/destination.js";
import { addRule, isMovable, moveRule, removeRule, renameRule } from "../brain/rule-edits.js";
import { freeRuleName, ruleEntries } from "../brain/rule-entries.js";
import { IconButton } from "../ui/button.js";
import { Switch, TextInput } from "../ui/inputs.js";
import { Notice, Tag } from "../ui/surfaces.js";
import { chancesByRule } from "../why/account.js";
import { inspection } from "../why/inspection.js";
import { chanceText } from "../why/labels.js";
import { FaultNotices } from "./fault-notices.js";
import { RuleForm } from "./rule-form.js";
import { openRule, scrollToCard, showInText } from "./selection.js";

interface Props {
  readonly place: number;
}

/** The place of the rule that is being dragged. */
let dragged: number | undefined;

function move(from: number, to: number): void {
  const order = [...ruleEntries.value.keys()].toSpliced(from, 1).toSpliced(to, 0, from);
  const label = document.activeElement?.getAttribute("aria-label");
  batch(() => {
    moveRule(from, to);
    if (openRule.value !== undefined) openRule.value = order.indexOf(openRule.value);
  });
  // The keyboard's focus goes along with the rule.
  requestAnimationFrame(() => {
    const card = document.querySelector(`.card[data-place="${to}"]`);
    (card?.querySelector<HTMLElement>(`[aria-label="${label}"]:enabled`) ?? card?.querySelector("button"))?.focus();
  });
}

function duplicate(place: number): void {
  const rule = ruleEntries.value[place].field.value ?? {};
  batch(() => {
    addRule(rule.name ? { ...rule, name: freeRuleName(rule.name) } : rule, place + 1);
    openRule.value = place + 1;
  });
}

/** What the rule comes to on the turn in view. It is drawn again only when its own words change. */
function RuleChance({ place }: Props): VNode | null {
  const label = useComputed(() => {
    const { name, field } = ruleEntries.value[place] ?? {};
    const explanation = inspection.value?.explanation;
    if (!explanation || name === undefined || field?.value?.enabled === false) return "";
    const chance = chancesByRule.value.get(name);
    return chance === undefined
      ? "idle"
      : `${explanation.choice?.rule === name ? "accent" : "plain"} ${chanceText(chance)}`;
  }).value;
  const [tone, text] = label.split(" ");
  if (!text) return tone ? <span class="hint">idle</span> : null;
  return <Tag tone={tone as "accent" | "plain"}>{text}</Tag>;
}

function Tools({ place }: Props): VNode {
  const entry = ruleEntries.value[place];
  const { field, beneath, from, isOwn } = entry;
  const remove = (): void =>
    batch(() => {
      removeRule(place);
      if (!beneath) openRule.value = undefined;
    });
  const canMove = (to: number): boolean => isMovable(entry) && to in ruleEntries.value;
  return (
    <div class="row tools">
      {beneath ? (
        <span class="hint grow">
          {from && !overlay.value ? `Inherited from ${from}.` : "One of the usual rules."} It keeps its name and place,
          and can be switched off.
        </span>
      ) : (
        <TextInput
          label="Rule name"
          placeholder="Name this rule"
          value={field.value?.name ?? ""}
          whenDone
          onChange={(name) => renameRule(entry, name.trim() || undefined)}
        />
      )}
      <IconButton
        icon={ArrowUp}
        label="Move up"
        disabled={!canMove(place - 1)}
        onClick={() => move(place, place - 1)}
      />
      <IconButton
        icon={ArrowDown}
        label="Move down"
        disabled={!canMove(place + 1)}
        onClick={() => move(place, place + 1)}
      />
      <IconButton icon={Copy} label="Duplicate rule" onClick={() => duplicate(place)} />
      <IconButton
        once
        icon={beneath ? Undo2 : Trash2}
        label={beneath ? "Back to the inherited rule" : "Delete rule"}
        disabled={!isOwn}
        onClick={remove}
      />
    </div>
  );
}

function Body({ place }: Props): VNode | null {
  const entry = ruleEntries.value[place];
  if (!entry) return null;
  return (
    <>
      {entry.isLocked && <Notice>This rule has no name in {entry.from}, so it can be changed only there.</Notice>}
      <fieldset ref={scrollToCard} class="card-body stack" disabled={entry.isLocked}>
        <RuleForm rule={entry.field} name={entry.name} />
        <Tools place={place} />
      </fieldset>
    </>
  );
}

/** An edit draws again only the cards that it changes. */
export function RuleCard({ place }: Props): VNode | null {
  const [isOver, setOver] = useState(false);
  const isOpen = useComputed(() => openRule.value === place).value;
  const look = useComputed(() => {
    const { field, beneath, from, isOwn, isLocked } = ruleEntries.value[place] ?? {};
    return JSON.stringify([field?.path, field?.value, !beneath, from, isOwn, isLocked, !overlay.value]);
  }).value;
  const entry = ruleEntries.peek()[place];
  const rule = entry?.field.value;
  // From the rule as it is written now, so that it is right while a fault elsewhere keeps the brain from running.
  const sentence = useMemo(() => rule && describeRule(rule), [look]);
  if (!entry) return null;
  const { field, beneath, from, isOwn, isLocked } = entry;
  const isOn = rule?.enabled !== false;
  const verb = rule?.do ?? rule?.each;
  const tag = beneath ? (isOwn ? "changed" : from && !overlay.peek() && "inherited") : overlay.peek() && "its own";
  const toggle = (): void => {
    openRule.value = isOpen ? undefined : place;
    if (!isOpen && isOwn) showInText(field);
  };
  const setOn = (wanted: boolean): void => {
    const latest = ruleEntries.value[place];
    latest.field.at("enabled").set(wanted && latest.beneath?.rule.enabled === undefined ? undefined : wanted);
  };
  return (
    <li
      class="card"
      data-place={place}
      data-open={isOpen}
      data-off={!isOn}
      data-drop={isOver && (Number(dragged) < place ? "after" : "before")}
      onDragOver={(event) => {
        if (dragged === undefined || dragged === place) return;
        event.preventDefault();
        setOver(true);
      }}
      onDragLeave={() => setOver(false)}
      onDrop={() => {
        setOver(false);
        if (dragged !== undefined) move(dragged, place);
      }}
    >
      <div class="card-head">
        <button
          type="button"
          aria-expanded={isOpen}
          draggable={isMovable(entry)}
          onClick={toggle}
          onDragStart={() => (dragged = place)}
          onDragEnd={() => (dragged = undefined)}
        >
          <span class="place">
            <span>{place + 1}</span>
            {isMovable(entry) && <GripVertical />}
          </span>
          {rule?.name !== undefined && (
            <strong class="row">
              <span class="clip">{String(rule.name)}</span>
              {tag && <Tag tone={isOwn ? "accent" : "plain"}>{tag}</Tag>}
            </strong>
          )}
          <span class={rule?.name === undefined ? "sentence" : "sentence hint"}>
            {sentence ?? (verb ? [verb].flat().join(" or ") : "Not yet a whole rule")}
          </span>
          <RuleChance place={place} />
        </button>
        {!isLocked && <Switch label={`Use rule ${place + 1}`} value={isOn} onChange={setOn} />}
      </div>
      {isOwn && <FaultNotices path={field.path} />}
      {isOpen && <Body place={place} />}
    </li>
  );
}
