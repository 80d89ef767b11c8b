import { batch } from "@preact/signals";
import { ChevronRight, Layers, Plus } from "lucide-preact";
import type { VNode } from "preact";
import { freeName } from "../brain/field.js";
import { namedField, namesIn } from "../brain/parts.js";
import { usualFact } from "../brain/vocabulary.js";
import { Button } from "../ui/button.js";
import { Empty } from "../ui/surfaces.js";
import { focusAmong } from "../why/inspection.js";
import { FactorForm, FactorSummary } from "./factor-form.js";
import { FaultNotices } from "./fault-notices.js";
import { openLayer, showInText } from "./selection.js";

function addLayer(): void {
  const name = freeName("layer", namesIn("define"));
  batch(() => {
    namedField("define", name).set(usualFact.value.value);
    openLayer.value = name;
  });
}

/** The brain's `define`s. */
export function LayerList(): VNode {
  const names = namesIn("define");
  const option = focusAmong()?.option;
  return (
    <>
      <div class="row">
        <p class="hint grow">Factors that any rule can read by name.</p>
        <Button icon={Plus} onClick={addLayer}>
          Add layer
        </Button>
      </div>
      {names.length === 0 && (
        <Empty icon={Layers} title="No layers yet">
          Write a formula once, such as how safe a cell is, and use it in several rules.
        </Empty>
      )}
      <ul class="cards" aria-label="Layers">
        {names.map((name) => {
          const factor = namedField("define", name);
          const isOpen = openLayer.value === name;
          const toggle = (): void => {
            openLayer.value = isOpen ? undefined : name;
            showInText(factor);
          };
          return (
            <li key={name} class="card layer stack" data-open={isOpen}>
              <button type="button" class="factor-head row" aria-expanded={isOpen} onClick={toggle}>
                <ChevronRight class="chevron" />
                <FactorSummary factor={factor} option={option} />
              </button>
              <FaultNotices field={factor} />
              {isOpen && <FactorForm factor={factor} option={option} onRemove={() => factor.set(undefined)} />}
            </li>
          );
        })}
      </ul>
    </>
  );
}
