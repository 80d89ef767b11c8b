/** The layers that can be shown as a heat map, and the values of the one that is. */
import { computed, signal } from "@preact/signals";
import type { Factor, Id, ScoredOption } from "turnwise";
import { namedField, namesIn } from "../brain/parts.js";
import { ruleEntries } from "../brain/rule-entries.js";
import { isMap } from "../brain/sources.js";
import { facts } from "../brain/vocabulary.js";
import { otherPlayer } from "../scene/seats.js";
import { showsScores } from "../stage/intent.js";
import type { Item } from "../ui/inputs.js";
import { account } from "../why/account.js";
import { inspection } from "../why/inspection.js";
import { offered } from "../why/labels.js";

export interface HeatLayer extends Item {
  readonly factor?: Factor;
  /** In place of a factor: a live option's value, if it has one here. */
  read?(row: ScoredOption): number | undefined;
}

export interface Heat {
  readonly values: ReadonlyMap<Id, number>;
  readonly low: number;
  readonly high: number;
}

/** Viridis, which rises steadily in lightness, and so reads the same with any kind of colour vision. */
export const HEAT_COLORS = ["#453781", "#33638d", "#238a8d", "#29af7f", "#86d549", "#fde725"];

export function heatColor(share: number): string {
  const place = share * (HEAT_COLORS.length - 1);
  const below = Math.min(Math.floor(place), HEAT_COLORS.length - 2);
  return `color-mix(in oklab, ${HEAT_COLORS[below]}, ${HEAT_COLORS[below + 1]} ${Math.round((place - below) * 100)}%)`;
}

export const heatLayerId = signal("score");

const defines = computed(() => namesIn("define"));

/** The factors under `owner`, and theirs in turn. One that only names a `define` is listed there. */
function layersIn(owner: string, score: unknown, group: string): HeatLayer[] {
  return Object.entries(isMap(score) ? score : {}).flatMap(([name, factor]) => {
    if (defines.value.includes(factor as string)) return [];
    const label = `${owner} › ${name}`;
    const inner = isMap(factor) ? layersIn(label, factor.score, group) : [];
    return [{ value: `${group}/${label}`, label, group, factor: factor as Factor }, ...inner];
  });
}

export const heatLayers = computed((): HeatLayer[] => [
  { value: "score", label: "Final score", read: ({ score, passedOver }) => (passedOver ? undefined : score) },
  { value: "none", label: "No heat map" },
  ...defines.value.flatMap((name) => {
    const factor = namedField("define", name).value;
    const inner = isMap(factor) ? layersIn(name, factor.score, "Layers") : [];
    return [{ value: `Layers/${name}`, label: name, group: "Layers", factor }, ...inner];
  }),
  ...ruleEntries.value.flatMap(({ name, field }): HeatLayer[] => {
    if (name === undefined) return [];
    const read: HeatLayer["read"] = ({ rule, score }) => (rule === name ? score : undefined);
    return [
      { value: `Rules/${name}`, label: name, group: "Rules", read },
      ...layersIn(name, field.value?.score, "Rules"),
    ];
  }),
  ...facts.value
    .filter(({ value, type }) => value.startsWith("cell.") && value !== "cell.id" && type !== "word")
    .map(({ value }) => ({ value, group: "Facts", factor: value })),
]);

export const heatLayer = computed(
  () => heatLayers.value.find(({ value }) => value === heatLayerId.value) ?? heatLayers.value[0],
);

/** A cell has the value of its best option, as it has in the draw. */
export const heat = computed((): Heat | undefined => {
  const { factor, read } = heatLayer.value;
  const found = inspection.value;
  // The final score is that of whoever plays the unit. The open brain's own layers are shown only where it does.
  const isApt = otherPlayer.value === undefined || /^(score|cell\.)/.test(heatLayer.value.value);
  if (!found || !showsScores.value || !isApt) return undefined;
  const values = new Map<Id, number>();
  const note = (cell: Id | undefined, value: number | undefined): void => {
    if (cell !== undefined && Number.isFinite(value))
      values.set(cell, Math.max(values.get(cell) ?? -Infinity, Number(value)));
  };
  if (read) for (const row of account.value?.options ?? []) note(row.cell, read(row));
  else if (factor !== undefined)
    for (const [option, value] of found.evaluate(factor).entries()) note(offered.value[option].cell, value);
  return values.size > 0
    ? { values, low: Math.min(...values.values()), high: Math.max(...values.values()) }
    : undefined;
});
