import { FlaskConical } from "lucide-preact";
import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { SituationData } from "turnwise";
import type { Expectation } from "turnwise/lab";
import { stringify } from "yaml";
import { openFile } from "../brain/current.js";
import { freePath } from "../files/library.js";
import { baseName } from "../files/names.js";
import { saveNewFile } from "../files/save.js";
import { pause } from "../scene/playback.js";
import { Button } from "../ui/button.js";
import { closeDialog, openDialog } from "../ui/dialog.js";
import { Amount, Labelled, Select, TextInput } from "../ui/inputs.js";
import { clamp } from "../ui/scale.js";
import { Notice } from "../ui/surfaces.js";
import { messageOf } from "../ui/toasts.js";
import { chancesByAction, type Inspection, inspection } from "./inspection.js";
import { actionName, chanceText, offeredActions } from "./labels.js";
import { supposedSituation } from "./what-if.js";

const CLAIMS = [
  { value: "always", label: "always chooses" },
  { value: "chooses", label: "often chooses" },
  { value: "never", label: "never chooses" },
];

/** How a file at `path` names the open brain. */
function brainFrom(path: string): string {
  const file = openFile.value;
  return file.isStock ? baseName(file.path) : "../".repeat(path.split("/").length - 1) + file.path;
}

function TestForm({ found, situation }: { found: Inspection; situation: SituationData }): VNode {
  const { choice, options } = found.explanation;
  const chanceOf = (wanted: string): number => chancesByAction.value.get(wanted) ?? 0;
  const [action, setAction] = useState(choice?.action ?? offeredActions.value[0]);
  const [claim, setClaim] = useState(
    options.every((row) => row.action === action || !row.probability) ? "always" : "chooses",
  );
  const [percent, setPercent] = useState(Math.floor(chanceOf(action) * 20) * 5 || 1);
  const [path, setPath] = useState(
    freePath(`tests/${baseName(openFile.value.path)}-${action.replace(/[^\p{L}\d]+/gu, "-")}.yaml`),
  );
  const [error, setError] = useState<string>();

  function save(event: Event): void {
    event.preventDefault();
    const expectation: Expectation = { [claim]: action, atLeast: claim === "chooses" ? `${percent}%` : undefined };
    const head = { turnwise: 1, brain: brainFrom(path), expect: [expectation] };
    const test = { ...head, ...situation, ...found.setting, ...head };
    const text = path.endsWith(".json")
      ? `${JSON.stringify(test, null, 2)}\n`
      : stringify(test, { aliasDuplicateObjects: false });
    saveNewFile(path, text).then(closeDialog, (reason) => setError(messageOf(reason)));
  }

  return (
    <>
      <p class="muted">
        From then on, <code>turnwise test</code> fails if an edit changes what the brain does here.
      </p>
      <form class="stack" onSubmit={save}>
        <Labelled name="Here it">
          <Select label="Expectation" value={claim} items={CLAIMS} onChange={setClaim} />
          <Select
            label="Expected action"
            value={action}
            items={offeredActions.value.map((value) => ({
              value,
              label: `${actionName(value)} (now ${chanceText(chanceOf(value))})`,
            }))}
            onChange={setAction}
          />
        </Labelled>
        {claim === "chooses" && (
          <Labelled name="At least">
            <Amount
              label="Least chance in percent"
              value={percent}
              max={100}
              step={1}
              onChange={(value) => setPercent(clamp(value, 0, 100))}
            />
            %
          </Labelled>
        )}
        <Labelled name="File">
          <TextInput label="File name" look="code" value={path} onChange={setPath} />
        </Labelled>
        {openFile.value.isUnsaved && (
          <Notice tone="warn">The test reads the saved brain, so save your edits too.</Notice>
        )}
        {error && <Notice tone="bad">{error}</Notice>}
        <div class="actions">
          <Button look="primary" type="submit">
            Save test
          </Button>
        </div>
      </form>
    </>
  );
}

export function SaveAsTest(): VNode {
  const [found, situation] = [inspection.value, supposedSituation.value];
  const open = (): void => {
    pause();
    if (found && situation)
      openDialog("Save this situation as a test", <TestForm found={found} situation={situation} />);
  };
  return (
    <Button look="quiet" icon={FlaskConical} disabled={!found || offeredActions.value.length === 0} onClick={open}>
      Save as test
    </Button>
  );
}
