/** A CodeMirror view for each brain file. It mirrors the file's text both ways. */
import { autocompletion, closeBrackets } from "@codemirror/autocomplete";
import { defaultKeymap, indentWithTab } from "@codemirror/commands";
import { yaml } from "@codemirror/lang-yaml";
import { type Diagnostic, lintKeymap, setDiagnostics } from "@codemirror/lint";
import { Annotation, type Text } from "@codemirror/state";
import { drawSelection, EditorView, highlightActiveLine, keymap, lineNumbers } from "@codemirror/view";
import { computed, effect } from "@preact/signals";
import type { Fault } from "turnwise";
import { openFile, review } from "../brain/current.js";
import type { BrainFile } from "../files/brain-file.js";
import { difference } from "../files/merge.js";
import { complete } from "./completion.js";
import { look } from "./look.js";

/** Marks a change that the file has already. */
const mirrored = Annotation.define<true>();
const views = new WeakMap<BrainFile, EditorView>();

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
  effect(() => {
    const [text, shown] = [file.text.value, view.state.doc.toString()];
    if (text === shown) return;
    const changes = difference(shown, text);
    // After Undo in the text, the cursor shows what came back.
    const cursor = view.hasFocus && {
      selection: { anchor: changes.from + changes.insert.length },
      scrollIntoView: true,
    };
    view.dispatch({ changes, annotations: mirrored.of(true), ...cursor });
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
      autocompletion({ override: [complete], icons: false }),
      keymap.of([...defaultKeymap.filter(({ key }) => key !== "Mod-Enter"), indentWithTab, ...lintKeymap]),
      yaml(),
      look,
      EditorView.contentAttributes.of({ "aria-label": "The brain's text", tabindex: "0" }),
      EditorView.updateListener.of(({ docChanged, state, transactions }) => {
        if (docChanged && transactions.some((change) => !change.annotation(mirrored)))
          file.edit(state.doc.toString(), "typing");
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
