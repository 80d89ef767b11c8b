/** One brain as a document: its text in this tab, its versions on disk and in other tabs, and its undo history. */
import { batch, computed, type Signal, signal } from "@preact/signals";
import {
  draftBefore,
  dropDraft,
  isDraftKept,
  keepDraft,
  otherDrafts,
  type Snapshot,
  type StoredDraft,
} from "./drafts.js";
import { History } from "./history.js";
import { merge } from "./merge.js";

export class BrainFile {
  readonly text: Signal<string>;
  /** The version that the edits started from. */
  readonly saved: Signal<Snapshot>;
  /** A newer text on disk, held back because there are unsaved edits. */
  readonly conflict = signal<Snapshot>();
  /** It was on disk, and has been deleted, moved or made into something else. */
  readonly isGone = signal(false);
  readonly isEdited = computed(() => this.text.value !== this.saved.value.text);
  readonly history = new History();
  /** False while the browser refuses to keep the draft. */
  isKept = true;
  private readonly drafts = signal<readonly StoredDraft[]>([]);
  private readonly dismissed = signal<readonly string[]>([]);

  /** Unsaved edits from other tabs, open or closed, that the user has yet to take or turn down. */
  readonly elsewhere = computed(() =>
    this.drafts.value.filter(
      ({ key, text }) =>
        text !== this.text.value && text !== this.saved.value.text && !this.dismissed.value.includes(key),
    ),
  );

  /** The edits together with the newer text on disk, unless they are to the same lines. */
  readonly merged = computed(
    () => this.conflict.value && merge(this.saved.value.text, this.text.value, this.conflict.value.text),
  );

  /** `key` names it in the browser's storage. `draft` is the work to take up. */
  constructor(
    readonly key: string,
    readonly path: string,
    readonly isStock: boolean,
    found: Snapshot,
    draft = draftBefore(key),
  ) {
    this.saved = signal(draft && !isStock ? draft.saved : found);
    this.text = signal(draft?.text ?? found.text);
    if (draft) {
      this.keep();
      if (this.isKept) dropDraft(draft);
    }
    if (found.version !== undefined) this.noticeDisk(found);
    for (const other of otherDrafts(key))
      if (found.version !== undefined && other.text === found.text) dropDraft(other);
    this.noticeTabs();
  }

  get isNew(): boolean {
    return !this.isStock && this.saved.value.version === undefined;
  }

  /** Whether the browser holds the only copy of its text. */
  get isUnsaved(): boolean {
    return this.isEdited.value || this.isNew;
  }

  edit(text: string, gesture?: string): void {
    if (text === this.text.value) return;
    batch(() => {
      this.history.record(this.text.value, gesture);
      this.show(text);
    });
  }

  undo(): void {
    batch(() => this.show(this.history.step("past", this.text.value)));
  }

  redo(): void {
    batch(() => this.show(this.history.step("future", this.text.value)));
  }

  /** Takes in what is on disk now. */
  noticeDisk(onDisk: Snapshot): void {
    if (onDisk.version === this.saved.value.version) this.conflict.value = undefined;
    else if (onDisk.text === this.text.value && this.isUnsaved) this.markSaved(onDisk);
    else if (!this.isUnsaved) this.moveOnTo(onDisk, onDisk.text);
    else if (onDisk.version !== this.conflict.value?.version) this.conflict.value = onDisk;
  }

  /** Takes in what other tabs have stored. */
  noticeTabs(): void {
    if (this.isUnsaved && !isDraftKept(this.key)) this.keep();
    const drafts = otherDrafts(this.key);
    if (drafts.length + this.drafts.value.length > 0) this.drafts.value = drafts;
  }

  /** Ends a conflict with the edits made again on the newer text. Without `withEdits`, they are one Undo away. */
  acceptDisk(withEdits: boolean): void {
    const onDisk = this.conflict.value;
    if (!onDisk) return;
    const mine = this.merged.value ?? this.text.value;
    batch(() => {
      this.moveOnTo(onDisk, mine);
      if (!withEdits) this.edit(onDisk.text);
    });
  }

  /** Goes on from another tab's edits. This tab's are one Undo away. */
  takeDraft(draft: StoredDraft): void {
    const { text: base, version } = this.saved.value;
    const merged = merge(draft.saved.text, draft.text, base);
    batch(() => {
      this.edit(merged ?? draft.text);
      // They started from an older text, and cannot be carried over to this one.
      if (merged === undefined && version !== undefined) {
        this.conflict.value = this.saved.value;
        this.saved.value = draft.saved;
      }
      this.keep();
      this.dismissDraft(draft);
    });
  }

  dismissDraft(draft: StoredDraft): void {
    this.dismissed.value = [...this.dismissed.value, draft.key];
    dropDraft(draft);
  }

  markSaved({ text, version, original }: Snapshot): void {
    batch(() => {
      this.saved.value = { text, version, original };
      this.conflict.value = undefined;
    });
    this.keep();
  }

  keep(): void {
    const { key, path, text, saved, isUnsaved } = this;
    this.isKept = keepDraft(key, isUnsaved ? { path, text: text.value, saved: saved.value } : undefined) || !isUnsaved;
  }

  forget(): void {
    keepDraft(this.key, undefined);
  }

  private moveOnTo(onDisk: Snapshot, text: string): void {
    batch(() => {
      this.history.rebase(this.saved.value.text, onDisk.text);
      this.text.value = text;
      this.markSaved(onDisk);
    });
  }

  private show(text: string): void {
    this.text.value = text;
    this.keep();
  }
}
