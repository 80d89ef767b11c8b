import { FlaskConical } from "lucide-preact";
import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { Explanation } from "turnwise";
import { isFaulty, openFile, unsavedParents } from "../brain/current.js";
import { isReadOnly } from "../files/library.js";
import { baseName } from "../files/names.js";
import { savedPathOf } from "../files/save.js";
import { isServed } from "../files/server.js";
import { pause } from "../scene/playback.js";
import { saveLineage } from "../shell/saving.js";
import { Button } from "../ui/button.js";
import { closeDialog, openDialog } from "../ui/dialog.js";
import { Amount, Labelled, Select, TextInput } from "../ui/inputs.js";
import { clamp } from "../ui/scale.js";
import { Notice } from "../ui/surfaces.js";
import { messageOf } from "../ui/toasts.js";
import { looksAhead } from "../why/account.js";
import { inspection } from "../why/inspection.js";
import { actionName, chanceText, offeredActions, optionName } from "../why/labels.js";
import { type CapturedTurn, captureTurn, chanceOf, freeTestPath, isCertain, type Pattern } from "./test-file.js";

const CLAIMS = [
  { value: "always", label: "always chooses" },
  { value: "chooses", label: "often chooses" },
  { value: "never", label: "never chooses" },
];
const EXACT = "";

/** The brain's likeliest option: a test is of its own chances, whatever the roll or a search made of them. */
function likeliest({ options }: Explanation): Pattern | undefined {
  const [row] = options.filter(({ probability }) => probability > 0).sort((a, b) => b.probability - a.probability);
  return row && { action: row.action, target: row.target, cell: row.cell };
}

/** What the brain does now, as a claim that holds. */
function claimFor(pattern: Pattern, explanation: Explanation): { verb: string; percent: number } {
  const chance = chanceOf(pattern, explanation);
  const percent = Math.floor(chance * 20 + 1e-12) * 5 || Math.floor(chance * 1e4) / 100;
  return {
    verb: chance === 0 ? "never" : isCertain(pattern, explanation) ? "always" : "chooses",
    percent: Math.min(percent, 95),
  };
}

function TestForm({ explanation, turn }: { explanation: Explanation; turn: CapturedTurn }): VNode {
  const file = openFile.value;
  const exact = likeliest(explanation);
  const patternOf = (name: string): Pattern => (name === EXACT ? (exact ?? {}) : { action: name });
  const [subject, setSubject] = useState(exact ? EXACT : offeredActions.value[0]);
  const pattern = patternOf(subject);
  const [claim, setClaim] = useState(claimFor(pattern, explanation));
  const brainPath = savedPathOf(file);
  const [path, setPath] = useState(
    freeTestPath("tests", `${baseName(brainPath)}-${pattern.action?.replace(/[^\p{L}\d]+/gu, "-")}`),
  );
  const [error, setError] = useState<string>();
  const savesBrain =
    !isServed || file.isUnsaved || isReadOnly(file) || file.isGone.value || unsavedParents.value.length > 0;

  async function save(event: Event): Promise<void> {
    event.preventDefault();
    const { verb, percent } = claim;
    try {
      const brain = savesBrain ? await saveLineage() : file;
      const wanted = subject === EXACT ? pattern : subject;
      await turn.save(path, brain.path, { [verb]: wanted, atLeast: verb === "chooses" ? `${percent}%` : undefined });
      closeDialog();
    } catch (reason) {
      setError(messageOf(reason));
    }
  }

  const choose = (name: string): void => {
    setSubject(name);
    setClaim(claimFor(patternOf(name), explanation));
  };
  const item = (value: string, label: string) => ({
    value,
    label: `${label} (now ${chanceText(chanceOf(patternOf(value), explanation))})`,
  });
  const subjects = [
    ...(exact?.action ? [item(EXACT, optionName({ ...exact, action: exact.action }))] : []),
    ...offeredActions.value.map((action) => item(action, `${actionName(action)}, in any way`)),
  ];
  const others = unsavedParents.value.map((parent) => ` and ${parent.path}`).join("");
  return (
    <>
      <p class="muted">
        From then on, <code>turnwise test</code> fails if an edit changes what <strong>{brainPath}</strong> does here.
        {looksAhead.value && " A test is of the brain's own choice, before it looks ahead."}
      </p>
      <form class="stack" onSubmit={save}>
        <Labelled name="Here it">
          <Select
            label="Expectation"
            value={claim.verb}
            items={CLAIMS}
            onChange={(verb) => setClaim({ ...claim, verb })}
          />
          <Select label="Expected action" value={subject} items={subjects} onChange={choose} />
        </Labelled>
        {claim.verb === "chooses" && (
          <Labelled name="At least">
            <Amount
              label="Least chance in percent"
              value={claim.percent}
              max={100}
              step={1}
              onChange={(value) => setClaim({ ...claim, percent: clamp(value, 0, 100) })}
            />
            %
          </Labelled>
        )}
        <Labelled name="File">
          <TextInput label="File name" look="code" value={path} onChange={setPath} />
        </Labelled>
        {savesBrain && (
          <Notice>
            {isServed
              ? `The test reads the saved brain, so this also saves ${brainPath}${others}${isReadOnly(file) ? `, your own copy of ${file.path}` : ""}.`
              : `This also downloads ${brainPath}${others}. Keep them side by side.`}
          </Notice>
        )}
        {error && <Notice tone="bad">{error}</Notice>}
        <div class="actions">
          <Button once look="primary" type="submit">
            Save test
          </Button>
        </div>
      </form>
    </>
  );
}

export function SaveAsTest(): VNode {
  const found = inspection.value;
  const open = (): void => {
    pause();
    if (found)
      void openDialog(
        "Save this situation as a test",
        <TestForm explanation={found.explanation} turn={captureTurn()} />,
      );
  };
  const isPossible = found && !isFaulty.value && offeredActions.value.length > 0;
  return (
    <Button look="quiet" icon={FlaskConical} disabled={!isPossible} onClick={open}>
      Save as test
    </Button>
  );
}
