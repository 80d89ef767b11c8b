import { BrainCircuit, Flag } from "lucide-preact";
import type { VNode } from "preact";
import { brain, openFile } from "../brain/current.js";
import { moment } from "../scene/timeline.js";
import { openBrain } from "../shell/session.js";
import { Button } from "../ui/button.js";
import { Empty, Notice } from "../ui/surfaces.js";
import { Chances } from "./chances.js";
import { Factors } from "./factors.js";
import { inspection, inspectionError } from "./inspection.js";
import { Lookahead } from "./lookahead.js";
import { Options } from "./options.js";
import { SaveAsTest } from "./save-as-test.js";
import { Verdict } from "./verdict.js";
import { WhatIf } from "./what-if-form.js";
import { WhyNot } from "./why-not.js";
import "./why.css";

function Body(): VNode | null {
  if (inspectionError.value) return <Notice tone="bad">{inspectionError.value}</Notice>;
  if (moment.value?.outcome) {
    return (
      <Empty icon={Flag} title="The battle is over">
        Drag the timeline back to look into any decision.
      </Empty>
    );
  }
  if (!brain.value) {
    return (
      <>
        <Empty icon={BrainCircuit} title="This brain cannot run here yet">
          Mend the faults marked in its text, or choose the game that it was written for.
        </Empty>
        <Button onClick={() => openBrain(openFile.value)}>Find a game or situation that suits it</Button>
      </>
    );
  }
  if (!inspection.value) return null;
  const { explanation } = inspection.value;
  return (
    <>
      <Verdict explanation={explanation} />
      <WhyNot explanation={explanation} />
      <Lookahead />
      <Chances explanation={explanation} />
      <Factors explanation={explanation} />
      <Options explanation={explanation} />
    </>
  );
}

export function WhyPane(): VNode {
  return (
    <section class="pane why" aria-label="Why">
      <div class="pane-bar">
        <h2 class="grow">Why</h2>
        <SaveAsTest />
      </div>
      <div class="pane-body stack">
        <Body />
      </div>
      {moment.value?.turn && <WhatIf situation={moment.value.turn.situation} />}
    </section>
  );
}
