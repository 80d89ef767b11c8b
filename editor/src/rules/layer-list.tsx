import { batch } from "@preact/signals";
import { Layers, Plus } from "lucide-preact";
import type { VNode } from "preact";
import { removeLayer, renameLayer } from "../brain/layer-edits.js";
import { namedField, namesIn } from "../brain/parts.js";
import { usualFact } from "../brain/vocabulary.js";
import { freeName } from "../files/names.js";
import { Button } from "../ui/button.js";
import { Empty } from "../ui/surfaces.js";
import { focusAmong } from "../why/question.js";
import { FactorForm, FactorHead } from "./factor-form.js";
import { FaultNotices } from "./fault-notices.js";
import { openLayer } from "./selection.js";

function addLayer(): void {
  const name = freeName("layer", namesIn("define"));
  batch(() => {
    namedField("define", name).set(usualFact().value);
    openLayer.value = namesIn("define").indexOf(name);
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
        {names.map((name, place) => {
          const factor = namedField("define", name);
          const isOpen = openLayer.value === place;
          const remove = (): void => {
            removeLayer(name);
            if (!namesIn("define").includes(name)) openLayer.value = undefined;
          };
          return (
            <li key={place} class="card layer stack" data-open={isOpen}>
              <FactorHead
                factor={factor}
                option={option}
                isOpen={isOpen}
                onToggle={() => (openLayer.value = isOpen ? undefined : place)}
              />
              <FaultNotices path={factor.path} />
              {isOpen && (
                <FactorForm
                  factor={factor}
                  option={option}
                  onRemove={remove}
                  onRename={(next) => renameLayer(name, next)}
                />
              )}
            </li>
          );
        })}
      </ul>
    </>
  );
}
