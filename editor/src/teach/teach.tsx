/** "It should have done this": a lesson, and the change of numbers that would meet it along with all the others. */
import { GraduationCap } from "lucide-preact";
import type { VNode } from "preact";
import { useEffect, useMemo, useState } from "preact/hooks";
import type { Expectation, FittedExpectation } from "turnwise/lab";
import { brain, type GoodBrain, isFaulty, openFile } from "../brain/current.js";
import { overlay } from "../brain/destination.js";
import { brainField } from "../brain/parts.js";
import { ChangedDecisions } from "../compare/changed-decisions.js";
import { isReadOnly } from "../files/library.js";
import { baseName } from "../files/names.js";
import { savedPathOf } from "../files/save.js";
import { isServed } from "../files/server.js";
import { pause } from "../scene/playback.js";
import { cursor, nameOf } from "../scene/timeline.js";
import { saveLineage } from "../shell/saving.js";
import { Button } from "../ui/button.js";
import { closeDialog, openDialog } from "../ui/dialog.js";
import { Labelled, Select } from "../ui/inputs.js";
import { Notice, Section } from "../ui/surfaces.js";
import { announce, messageOf } from "../ui/toasts.js";
import { looksAhead } from "../why/account.js";
import { inspection } from "../why/inspection.js";
import { offered, patternName, readable } from "../why/labels.js";
import type { Query } from "../why/question.js";
import { Thread } from "../worker/thread.js";
import { showDial } from "./dials.js";
import { apply, type Proposal, propose } from "./fitting.js";
import { checkLesson, isPassing, type Lesson, lessonOf, readLessons } from "./lessons.js";
import { type RuleChange, ruleChangesFor } from "./rule-changes.js";
import { type CapturedTurn, captureTurn, freeTestPath, type Pattern } from "./test-file.js";

/** A brain that draws its choice meets a lesson if it takes that one clearly more often than not. */
const USUALLY = "60%";
const MOST_NARROWER = 40;
const LEAST_COMPARED = 40;

interface Pending {
  readonly lesson: Lesson;
  readonly pattern: Pattern;
  keep(): Promise<void>;
}

const ADVICE = {
  contradiction: "Add a rule that tells them apart, or remove one of the lessons.",
  outscored: "Add a rule for that move or, in the rule that it plays by, a preference or a factor that favours it.",
  "ruled out": "Change that rule or condition, move a rule up, or add one.",
};

/** `isInView` says that it is about the turn on the stage, whose names are known. */
function Unmet({ result, isInView }: { result: FittedExpectation; isInView: boolean }): VNode {
  const { name, obstacle, reasons } = result;
  const { options = [], rejected = [] } = (isInView && inspection.value?.explanation) || {};
  const rows = [...options, ...rejected];
  return (
    <Notice tone="warn">
      <strong>No numbers can teach it “{name}”</strong>
      {obstacle?.kind === "contradiction" ? `: ${obstacle.message}.` : "."}
      <ul class="reasons">
        {reasons.map((reason) => (
          <li key={reason}>
            {readable(reason, rows).replace(
              /^([\d.]+%): (.*?) \((.*)\)$/,
              "Instead it plays $2 ($1), by the rule “$3”",
            )}
          </li>
        ))}
      </ul>
      <span class="hint">{ADVICE[obstacle?.kind ?? "ruled out"]}</span>
    </Notice>
  );
}

interface FitProps {
  readonly before: GoodBrain;
  readonly pending?: Pending;
}

function Findings({ proposal: { moves, results, fitted }, before, pending }: FitProps & { proposal: Proposal }): VNode {
  const unmet = results.filter(({ passed }) => !passed);
  const passing = `${results.length - unmet.length} of ${results.length} ${results.length === 1 ? "lesson" : "lessons"}`;
  return (
    <>
      {unmet.map((result, index) => (
        <Unmet key={index} result={result} isInView={result.file === pending?.lesson.path} />
      ))}
      {moves.size === 0 && unmet.length === 0 && (
        <Notice tone="good">It does that already, so no number needs to move.</Notice>
      )}
      {moves.size > 0 && (
        <div class="columns">
          <Section title="Numbers that would move">
            <ul class="findings">
              {[...moves].map(([dial, to], index) => (
                <li key={index} class="row">
                  <span class="grow">{dial.label}</span>
                  <span class="figure">
                    <span class="muted">{showDial(dial, dial.value)} →</span> <strong>{showDial(dial, to)}</strong>
                  </span>
                </li>
              ))}
            </ul>
            <p class="hint">
              Then it passes {passing}.{overlay.value && ` They change for ${overlay.value.key} alone.`}
            </p>
          </Section>
          {fitted && (
            <ChangedDecisions
              title="Decisions that would change"
              saved={before}
              edited={fitted}
              least={LEAST_COMPARED}
            />
          )}
        </div>
      )}
    </>
  );
}

interface Found {
  readonly proposal?: Proposal;
  /** Where no numbers meet the new lesson. */
  readonly ruleChanges?: readonly RuleChange[];
  readonly error?: string;
}

async function search({ before, pending }: FitProps, thread: Thread): Promise<Found> {
  const earlier = await readLessons();
  const proposal = await propose(before, pending ? [...earlier, pending.lesson] : earlier, thread);
  if (!pending || proposal.results.every(({ passed, file }) => passed || file !== pending.lesson.path))
    return { proposal };
  const kept = earlier.filter((lesson) => isPassing(checkLesson(lesson, before.source)));
  return { proposal, ruleChanges: ruleChangesFor(pending.pattern, before, [pending.lesson, ...kept]) };
}

function Fit({ before, pending }: FitProps): VNode {
  const [found, setFound] = useState<Found>({});
  useEffect(() => {
    const thread = new Thread();
    search({ before, pending }, thread).then(setFound, (reason) => setFound({ error: messageOf(reason) }));
    return () => thread.stop();
  }, []);
  const { proposal, ruleChanges = [], error } = found;
  async function finish(change?: () => void): Promise<void> {
    try {
      await pending?.keep();
      if (change) {
        change();
        announce("The brain has changed. Save to keep that, or undo.");
      }
      closeDialog();
    } catch (reason) {
      setFound({ ...found, error: messageOf(reason) });
    }
  }
  const canApply = proposal !== undefined && proposal.moves.size > 0;
  return (
    <>
      {proposal ? (
        <Findings proposal={proposal} before={before} pending={pending} />
      ) : (
        !error && <p class="hint">Fitting its numbers to the lessons…</p>
      )}
      {ruleChanges.length > 0 && (
        <Section title="A change to the rules can teach it">
          <div class="row wrap">
            {ruleChanges.map((change) => (
              <Button once key={change.label} onClick={() => finish(change.apply)}>
                {change.label}
              </Button>
            ))}
          </div>
        </Section>
      )}
      {error && <Notice tone="bad">{error}</Notice>}
      <div class="actions">
        {pending && (
          <Button once look={proposal && !canApply ? "primary" : "plain"} onClick={() => finish()}>
            Just keep the lesson
          </Button>
        )}
        {(canApply || !proposal) && (
          <Button once look="primary" disabled={!canApply} onClick={() => finish(() => proposal && apply(proposal))}>
            {pending ? "Keep it and apply" : "Apply"}
          </Button>
        )}
      </div>
    </>
  );
}

/** What was clicked, then the single options within it. */
function patternsFor({ option, action, target, cell }: Query): Pattern[] {
  const exact = offered.value.map((ids): Pattern => ({ action: ids.action, target: ids.target, cell: ids.cell }));
  if (option !== undefined) return [exact[option]];
  const within = exact.filter(
    (one) =>
      (action ?? one.action) === one.action && (target ?? one.target) === one.target && (cell ?? one.cell) === one.cell,
  );
  const anywhere = within.map((one): Pattern => ({ action: one.action, target: one.target, cell }));
  const all = [
    ...(within.length > 1 ? [{ action, target, cell }] : []),
    ...(within.length > 1 ? anywhere : []),
    ...within,
  ];
  return within.length === 0
    ? []
    : [...new Map(all.map((one) => [JSON.stringify(one), one])).values()].slice(0, MOST_NARROWER);
}

function pendingLesson(turn: CapturedTurn, pattern: Pattern, expectation: Expectation): Pending {
  const file = openFile.value;
  const path = freeTestPath("lessons", `${baseName(savedPathOf(file))}-move-${cursor.value + 1}`);
  return {
    lesson: lessonOf("pending", path, turn.textOf(path, savedPathOf(file), expectation)),
    pattern,
    async keep() {
      // A lesson names a file, which must be there, and must be the designer's own.
      const needsFile = isServed && (isReadOnly(file) || file.isNew || file.isGone.value);
      await turn.save(path, (needsFile ? await saveLineage() : file).path, expectation);
    },
  };
}

function Teaching({ patterns, before, who }: { patterns: readonly Pattern[]; before: GoodBrain; who: string }): VNode {
  const [turn] = useState(captureTurn);
  const [place, setPlace] = useState(0);
  const pending = useMemo(() => {
    const pattern = patterns[place];
    const isSure = !["weighted", "softmax"].includes(String(brainField("pick").value)) && !brainField("within").value;
    const isSpread = inspection.value?.explanation.options.some(
      ({ probability }) => probability > 0 && probability < 1,
    );
    const overlays = Object.values(inspection.value?.setting ?? {}).filter(Boolean);
    const under = overlays.length > 0 ? ` (${overlays.join(", ")})` : "";
    const claim = isSure && !isSpread ? { always: pattern } : { chooses: pattern, atLeast: USUALLY };
    return pendingLesson(turn, pattern, { name: `${who}: ${patternName(pattern)}${under}`, ...claim });
  }, [place]);
  const brainPath = savedPathOf(openFile.value);
  return (
    <>
      <Labelled name="It should play">
        <Select
          label="What it should have done"
          value={String(place)}
          items={patterns.map((pattern, index) => ({ value: String(index), label: patternName(pattern) }))}
          onChange={(index) => setPlace(Number(index))}
        />
      </Labelled>
      <p class="hint">
        The lesson is kept as <code>{pending.lesson.path}</code>, a test of <code>{brainPath}</code>
        {brainPath !== openFile.value.path && ", your own copy"}.
        {looksAhead.value && " It is of the brain's own choice, before it looks ahead."}
      </p>
      <Fit key={place} before={before} pending={pending} />
    </>
  );
}

export function TeachButton({ query }: { query: Query }): VNode | null {
  const [before, self, patterns] = [brain.value, inspection.value?.explanation.self, patternsFor(query)];
  if (!before || self === undefined || patterns.length === 0) return null;
  const teach = (): void => {
    pause();
    void openDialog(`Teach ${nameOf(self)}`, <Teaching patterns={patterns} before={before} who={nameOf(self)} />);
  };
  return (
    <Button icon={GraduationCap} disabled={isFaulty.value} onClick={teach}>
      It should have done this
    </Button>
  );
}

export function FitButton(): VNode {
  const before = brain.value;
  return (
    <Button
      look="quiet"
      icon={GraduationCap}
      disabled={isFaulty.value}
      onClick={() => before && openDialog("Fit the numbers to the lessons", <Fit before={before} />)}
    >
      Fit
    </Button>
  );
}
