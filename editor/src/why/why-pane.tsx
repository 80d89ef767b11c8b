import { BrainCircuit, EyeOff, Flag, Hourglass } from "lucide-preact";
import type { VNode } from "preact";
import { brain, openFile } from "../brain/current.js";
import { scene } from "../scene/scene.js";
import { isVeiled, otherPlayer } from "../scene/seats.js";
import { moment, nameOf } from "../scene/timeline.js";
import { startNewBrain } from "../shell/new-brain.js";
import { findAnotherScene } from "../shell/session.js";
import { TestResults } from "../teach/lesson-list.js";
import { SaveAsTest } from "../teach/save-as-test.js";
import { Button } from "../ui/button.js";
import { Empty, Notice } from "../ui/surfaces.js";
import { account, awaitsAnswer } from "./account.js";
import { Chances, NotOffered } from "./chances.js";
import { Decision, remarks } from "./decision.js";
import { Factors } from "./factors.js";
import { ForecastCard } from "./forecast.js";
import { inspectionError } from "./inspection.js";
import { Lookahead } from "./lookahead.js";
import { Options } from "./options.js";
import { WhatIf } from "./what-if-form.js";
import { WhyNot } from "./why-not.js";
import "./why.css";

function Misfit(): VNode {
  return (
    <>
      <Empty icon={BrainCircuit} title="This brain cannot run here yet">
        {openFile.value.path} has faults in {scene.value.title}. Mend those marked in its text, or:
      </Empty>
      <Button onClick={startNewBrain}>Start a brain that fits this game</Button>
      <Button onClick={findAnotherScene}>Find a game or situation that suits it</Button>
    </>
  );
}

function NoReasons({ player }: { player: string }): VNode {
  const name = nameOf(moment.value?.turn?.situation.self);
  return awaitsAnswer.value ? (
    <Empty icon={Hourglass} title={`Another brain plays ${name}`}>
      “{player}” is thinking…
    </Empty>
  ) : (
    <Empty icon={BrainCircuit} title={`“${player}” plays ${name}`}>
      It is not a brain, and gives no reasons. {remarks(undefined).join(" ")}
    </Empty>
  );
}

function Body(): VNode | null {
  if (scene.value.error) return null;
  if (moment.value?.outcome) {
    return (
      <Empty icon={Flag} title="The battle is over">
        Drag the timeline back to look into any decision.
      </Empty>
    );
  }
  if (isVeiled.value) {
    return (
      <Empty icon={EyeOff} title="Hidden by the fog">
        Their reasons would tell you what your side cannot see.
      </Empty>
    );
  }
  if (!brain.value) return <Misfit />;
  const [explanation, player] = [account.value, otherPlayer.value];
  if (inspectionError.value && player === undefined) return <Notice tone="bad">{inspectionError.value}</Notice>;
  if (!explanation) return player === undefined ? null : <NoReasons player={player} />;
  return (
    <>
      <TestResults />
      <Decision explanation={explanation} />
      <WhyNot explanation={explanation} />
      <ForecastCard />
      <Lookahead />
      <Chances explanation={explanation} />
      <Factors explanation={explanation} />
      <Options explanation={explanation} />
      <NotOffered />
    </>
  );
}

export function WhyPane(): VNode {
  const turn = moment.value?.turn;
  return (
    <section class="pane why" aria-label="Why">
      <div class="pane-bar">
        <h2 class="grow">Why</h2>
        <SaveAsTest />
      </div>
      <div class="pane-body stack">
        <Body />
      </div>
      {turn && !isVeiled.value && <WhatIf situation={turn.situation} />}
    </section>
  );
}
