import { batch } from "@preact/signals";
import { ArrowUpRight, ChevronRight, Flame, Trash2, Undo2 } from "lucide-preact";
import type { VNode } from "preact";
import type { Factor } from "turnwise";
import { type FactorDetails, showNumber } from "turnwise/inspect";
import { heatLayerId, heatLayers } from "../board/heat.js";
import { coversAnother, isWrittenHere } from "../brain/destination.js";
import type { Field } from "../brain/field.js";
import { detailsOf, namedField, namesIn } from "../brain/parts.js";
import { isMap } from "../brain/sources.js";
import { CurveEditor } from "../curves/curve-editor.js";
import { Sparkline } from "../curves/sparkline.js";
import { moment } from "../scene/timeline.js";
import { Button, IconButton } from "../ui/button.js";
import { Labelled, TextInput } from "../ui/inputs.js";
import { inspection } from "../why/inspection.js";
import { FactorList } from "./factor-list.js";
import { openLayer, scrollToCard, showInText, tab } from "./selection.js";
import { FactInput, WeightInput } from "./value-inputs.js";

interface Props {
  readonly factor: Field<Factor>;
  readonly option: number | undefined;
}

/** Changes one key, spelling the factor out or back into a bare expression as its keys require. */
function setDetail<Key extends keyof FactorDetails>(factor: Field<Factor>, key: Key, value: FactorDetails[Key]): void {
  const details = { ...detailsOf(factor.value), [key]: value };
  const keys = Object.entries(details).flatMap(([name, inner]) => (inner === undefined ? [] : name));
  const isBare = keys.join() === "of";
  if (isBare && !isMap(factor.value)) factor.set(details.of);
  else if (isBare && key !== "of") factor.abridge(details, details.of as Factor);
  else if (isMap(factor.value))
    factor
      .as<FactorDetails>()
      .at(key)
      .set(value as never);
  else factor.set(details);
}

export function FactorHead({ factor, option, isOpen, onToggle }: Props & { isOpen: boolean; onToggle(): void }): VNode {
  const { of, curve } = detailsOf(factor.value);
  // A factor that is named after its layer would only say that name twice.
  const meant = of === factor.key ? detailsOf(namedField("define", factor.key).value) : detailsOf(factor.value);
  const value = option === undefined ? undefined : inspection.value?.evaluate(factor.value ?? 0)[option];
  const toggle = (): void => {
    onToggle();
    showInText(factor);
  };
  return (
    <button type="button" class="factor-head row" aria-expanded={isOpen} onClick={toggle}>
      <ChevronRight class="chevron" />
      <strong>{factor.key}</strong>
      <code class="muted clip grow">{meant.score ? Object.keys(meant.score).join(" · ") : String(meant.of ?? "")}</code>
      {curve && <Sparkline curve={curve} />}
      <span class="figure">{value === undefined ? "–" : showNumber(value, 2)}</span>
    </button>
  );
}

interface FormProps extends Props {
  onRemove(): void;
  onRename(name: string): void;
  /** A fact has been chosen from the menu. By default, it just reads that. */
  onRead?(fact: string): void;
}

export function FactorForm({ factor, option, onRemove, onRename, onRead }: FormProps): VNode {
  const { curve, weight, say, ...input } = detailsOf(factor.value);
  const { of, score } = input;
  const layer = heatLayers.value.find((one) => one.factor === factor.value);
  const isShown = heatLayerId.value === layer?.value;
  // With no weight of its own, a factor that names a layer has the layer's.
  const named = namedField("define", String(of));
  const weighed = weight === undefined && detailsOf(named.value).weight !== undefined ? named : factor;
  const isOverride = factor.path.at(-2) === "define" && isWrittenHere(factor) && coversAnother(factor);
  const read = (next: string | number | undefined): void => setDetail(factor, "of", next);
  const goToLayer = (): void =>
    batch(() => {
      tab.value = "Layers";
      openLayer.value = namesIn("define").indexOf(String(of));
    });
  return (
    <div ref={scrollToCard} class="stack">
      {!score && (
        <Labelled name="Reads">
          <FactInput label="Factor" value={of} onChoose={onRead ?? read} onType={read} />
          {named.value !== undefined && (
            <IconButton icon={ArrowUpRight} label={`Open the layer ${of}`} onClick={goToLayer} />
          )}
        </Labelled>
      )}
      <Labelled name="Weight">
        <WeightInput
          label="Factor weight"
          max={5}
          field={{ value: detailsOf(weighed.value).weight, set: (next) => setDetail(weighed, "weight", next) }}
        />
      </Labelled>
      {weighed !== factor && <p class="hint">This is the weight of the layer, for every rule that reads it.</p>}
      <CurveEditor curve={curve} input={input} option={option} onChange={(next) => setDetail(factor, "curve", next)} />
      {score && <FactorList title="Made of" group={factor.as<FactorDetails>()} option={option} />}
      <Labelled name="Name">
        <TextInput
          label="Factor name"
          value={factor.key}
          whenDone
          isValid={(name) => name.trim() !== ""}
          onChange={(name) => onRename(name.trim())}
        />
        {moment.value?.board && layer && (
          <Button
            icon={Flame}
            aria-pressed={isShown}
            onClick={() => (heatLayerId.value = isShown ? "score" : layer.value)}
          >
            Heat map
          </Button>
        )}
        <IconButton
          once
          icon={isOverride ? Undo2 : Trash2}
          label={isOverride ? "Back to the inherited layer" : "Delete factor"}
          onClick={onRemove}
        />
      </Labelled>
    </div>
  );
}
