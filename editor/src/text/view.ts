/** A CodeMirror view for each brain file. It mirrors the file's text both ways, and holds the one history of edits. */
import { autocompletion, closeBrackets } from "@codemirror/autocomplete";
import { defaultKeymap, history, historyKeymap, isolateHistory, redoDepth, undoDepth } from "@codemirror/commands";
import { yaml } from "@codemirror/lang-yaml";
import { type Diagnostic, lintKeymap, setDiagnostics } from "@codemirror/lint";
import { Annotation, type ChangeSpec, type Text, Transaction } from "@codemirror/state";
import { drawSelection, EditorView, highlightActiveLine, keymap, lineNumbers } from "@codemirror/view";
import { computed, effect, signal } from "@preact/signals";
import type { Fault } from "turnwise";
import { openFile, review } from "../brain/current.js";
import type { BrainFile } from "../files/brain-file.js";
import { complete } from "./completion.js";
import { look } from "./look.js";

/** A pause this long starts a new step in the history, though the same control is used. */
const GESTURE_MILLISECONDS = 1000;

/** Marks a change that came from a form, and says whether it goes on with the one before. */
const continues = Annotation.define<boolean>();
const views = new WeakMap<BrainFile, EditorView>();
const changeCount = signal(0);

function difference(before: string, after: string): ChangeSpec {
  const most = Math.min(before.length, after.length);
  let [start, end] = [0, 0];
  while (start < most && before[start] === after[start]) start++;
  while (end < most - start && before.at(-1 - end) === after.at(-1 - end)) end++;
  return { from: start, to: before.length - end, insert: after.slice(start, after.length - end) };
}

export function offsetOf(doc: Text, { line = 1, column = 1 }: Pick<Fault, "line" | "column">): number {
  const { from, to } = doc.line(Math.min(line, doc.lines));
  return Math.min(from + column - 1, to);
}

function diagnosticOf(doc: Text, fault: Fault, file: string): Diagnostic {
  const isHere = fault.file === file;
  const from = isHere ? offsetOf(doc, fault) : 0;
  const [word] = /^[\p{L}\d_.-]*/u.exec(doc.sliceString(from, doc.lineAt(from).to)) as RegExpExecArray;
  const message = isHere ? fault.message : `${fault.file}: ${fault.message}`;
  return { from, to: from + word.length, message, severity: fault.warning ? "warning" : "error" };
}

function mirror(file: BrainFile, view: EditorView): void {
  let last = { gesture: file.gesture, at: 0, startedAt: 0 };
  effect(() => {
    const [text, shown] = [file.text.value, view.state.doc.toString()];
    if (text === shown) return;
    const [{ gesture }, at] = [file, Date.now()];
    const goesOn = gesture !== undefined && gesture === last.gesture && at - last.at < GESTURE_MILLISECONDS;
    last = { gesture, at, startedAt: goesOn ? last.startedAt : at };
    const annotations = [continues.of(goesOn), Transaction.time.of(last.startedAt)];
    view.dispatch({
      changes: difference(shown, text),
      annotations: goesOn ? annotations : [...annotations, isolateHistory.of("before")],
    });
  });
  effect(() => {
    const { source, faults } = review.value;
    const { doc } = view.state;
    if (file !== openFile.peek() || source?.text !== file.text.peek()) return;
    view.dispatch(
      setDiagnostics(
        view.state,
        faults.map((fault) => diagnosticOf(doc, fault, file.path)),
      ),
    );
  });
}

function createView(file: BrainFile): EditorView {
  const view = new EditorView({
    doc: file.text.peek(),
    extensions: [
      lineNumbers(),
      highlightActiveLine(),
      // The list of faults may open under the cursor.
      EditorView.cursorScrollMargin.of({ x: 5, y: 48 }),
      drawSelection(),
      closeBrackets(),
      history({ joinToEvent: (change, isAdjacent) => change.annotation(continues) ?? isAdjacent }),
      autocompletion({ override: [complete], icons: false }),
      keymap.of([...defaultKeymap.filter(({ key }) => key !== "Mod-Enter"), ...historyKeymap, ...lintKeymap]),
      yaml(),
      look,
      EditorView.contentAttributes.of({ "aria-label": "The brain's text", tabindex: "0" }),
      EditorView.updateListener.of(({ docChanged, state, transactions }) => {
        if (!docChanged) return;
        if (transactions.some((change) => change.annotation(continues) === undefined)) file.edit(state.doc.toString());
        changeCount.value = changeCount.peek() + 1;
      }),
    ],
  });
  mirror(file, view);
  return view;
}

export const textView = computed((): EditorView => {
  const file = openFile.value;
  if (!views.has(file)) views.set(file, createView(file));
  return views.get(file) as EditorView;
});

const canGo = (depthOf: typeof undoDepth) =>
  computed(() => changeCount.value >= 0 && depthOf(textView.value.state) > 0);

export const canUndo = canGo(undoDepth);
export const canRedo = canGo(redoDepth);
