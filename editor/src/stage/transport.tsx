import { Dices, Pause, Play, SkipBack, StepBack, StepForward } from "lucide-preact";
import type { VNode } from "preact";
import { isRunning, isThinking, PACES, pace, pause, restart, run, seed, seek, stepOn } from "../scene/playback.js";
import { scene } from "../scene/scene.js";
import { isPersonsTurn, standingPlay } from "../scene/seats.js";
import { cursor, moment, moments } from "../scene/timeline.js";
import { IconButton } from "../ui/button.js";
import { NumberInput, Select, Slider } from "../ui/inputs.js";

export function Transport(): VNode {
  const { replay } = scene.value;
  const step = cursor.value;
  const last = Math.max(moments.value.length - 1, 0);
  const isStuck =
    !moment.value?.turn || (isPersonsTurn.value && !standingPlay.value) || step === replay?.options.length;
  return (
    <div class="transport row" data-thinking={isThinking.value}>
      <IconButton icon={SkipBack} label="Back to the start" disabled={step === 0} onClick={() => seek(0)} />
      <IconButton icon={StepBack} label="Step back" disabled={step === 0} onClick={() => seek(step - 1)} />
      <IconButton
        look="primary"
        icon={isRunning.value ? Pause : Play}
        label={isRunning.value ? "Pause" : "Run"}
        disabled={isStuck && !isRunning.value}
        onClick={isRunning.value ? pause : run}
      />
      <IconButton icon={StepForward} label="Step" disabled={isStuck} onClick={stepOn} />
      <Slider key={last} label="Timeline" value={step} max={last} step={1} onChange={seek} />
      <span class="hint figure move-count" data-testid="move">
        Move {step + 1}
      </span>
      <Select
        label="Pace"
        value={pace.value}
        items={Object.keys(PACES).map((value) => ({ value }))}
        onChange={(name) => (pace.value = name)}
      />
      {!replay && (
        <>
          <span class="divider" />
          <span class="hint">Seed</span>
          <NumberInput label="Seed" value={seed.value} whenDone onChange={(value) => restart(Math.trunc(value ?? 1))} />
          <IconButton icon={Dices} label="New battle" onClick={() => restart(seed.value + 1)} />
        </>
      )}
    </div>
  );
}
