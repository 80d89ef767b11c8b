import { signal } from "@preact/signals";
import { Scale, Square } from "lucide-preact";
import type { VNode } from "preact";
import { useEffect, useMemo } from "preact/hooks";
import { brain, type GoodBrain, isFaulty, openFile, savedSource, tryLoading } from "../brain/current.js";
import { toBrainText } from "../brain/sources.js";
import { preference } from "../files/storage.js";
import { pause } from "../scene/playback.js";
import { scene } from "../scene/scene.js";
import { describeSetup } from "../scene/seats.js";
import { moment } from "../scene/timeline.js";
import { Button } from "../ui/button.js";
import { openDialog } from "../ui/dialog.js";
import { battleCounts } from "../ui/estimate.js";
import { Select } from "../ui/inputs.js";
import { Notice } from "../ui/surfaces.js";
import { Battles, IdleRules } from "./battles.js";
import { ChangedDecisions } from "./changed-decisions.js";
import { Comparison } from "./comparison.js";
import "./compare.css";

const SIZES = battleCounts(100, 400, 2000, 10_000);
const BOTH_SIDES = "";
/** It holds for as long as the stage has a team of that name. */
const wantedSide = signal(BOTH_SIDES);
const battles = preference("battles", 400);

function Findings({ edited, saved }: { edited: GoodBrain; saved: GoodBrain }): VNode {
  const teams = moment.value?.teams.map(String) ?? [];
  const side = teams.find((team) => team === wantedSide.value);
  const comparison = useMemo(
    () => scene.value.spec && new Comparison(edited, saved, scene.value, battles.value, side),
    [battles.value, side],
  );
  useEffect(() => {
    void comparison?.play();
    return () => comparison?.stop();
  }, [comparison]);
  const error = comparison?.error.value;
  return (
    <>
      <p class="muted" data-testid="setup">
        The edited <strong>{openFile.value.path}</strong> against {comparison?.rival ?? "the saved one"}, in{" "}
        <strong>{describeSetup()}</strong>.
      </p>
      {isFaulty.value && <Notice tone="warn">The text has a fault, so the last good brain stands in for it.</Notice>}
      {JSON.stringify(toBrainText(edited.source)) === JSON.stringify(toBrainText(saved.source)) && (
        <Notice>There are no unsaved edits, so the brain is playing itself.</Notice>
      )}
      {!comparison && (
        <Notice>A recorded situation cannot be played on. Choose a game on the stage to get a score.</Notice>
      )}
      {error && <Notice tone="bad">{error}</Notice>}
      {comparison && <Battles comparison={comparison} />}
      <div class="columns">
        {comparison && <IdleRules comparison={comparison} />}
        <ChangedDecisions title="Recorded decisions that changed" saved={saved} edited={edited} />
      </div>
      {comparison && (
        <div class="row">
          <span class="grow" />
          <Select
            label="Side"
            value={side ?? BOTH_SIDES}
            items={[
              { value: BOTH_SIDES, label: "Both sides" },
              ...teams.map((value) => ({ value, label: `As ${value}` })),
            ]}
            onChange={(team) => (wantedSide.value = team)}
          />
          <Select
            label="Number of battles"
            value={String(battles.value)}
            items={SIZES}
            onChange={(size) => (battles.value = Number(size))}
          />
          <Button icon={Square} disabled={Boolean(comparison.result.value ?? error)} onClick={() => comparison.stop()}>
            Stop
          </Button>
        </div>
      )}
    </>
  );
}

function compare(): void {
  pause();
  const [edited, saved] = [brain.value, tryLoading(savedSource.value)];
  void openDialog(
    "Did my edit help?",
    edited && saved ? (
      <Findings edited={edited} saved={saved} />
    ) : (
      <Notice tone="warn">The saved brain has faults in this game, so there is nothing to compare with.</Notice>
    ),
  );
}

export function Compare(): VNode {
  return (
    <Button look="primary" icon={Scale} onClick={compare}>
      Did my edit help?
    </Button>
  );
}
