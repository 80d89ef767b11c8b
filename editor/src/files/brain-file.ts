/** One brain's text: as it is being edited, as it was last saved, and as it may since have changed on disk. */
import { batch, computed, type Signal, signal } from "@preact/signals";
import { recall, store } from "./storage.js";

export interface Snapshot {
  readonly text: string;
  /** Missing for a text that is not on disk. */
  readonly version?: string;
}

export interface Draft {
  readonly path: string;
  readonly isStock: boolean;
  readonly text: string;
  readonly saved: Snapshot;
}

export class BrainFile {
  readonly text: Signal<string>;
  readonly saved: Signal<Snapshot>;
  /** A newer text on disk, held back because there are unsaved edits. */
  readonly conflict = signal<Snapshot>();
  /** It was on disk, and has been deleted, moved or made into something else. */
  readonly isGone = signal(false);
  readonly isEdited = computed(() => this.text.value !== this.saved.value.text);
  /** Edits that follow each other with the same gesture, as in a drag, are undone together. */
  gesture: string | undefined;
  /** False while the browser refuses to keep the draft. */
  isKept = true;

  /** `key` names it in the browser's storage, where a draft from before a reload may be waiting. */
  constructor(
    readonly key: string,
    readonly path: string,
    readonly isStock: boolean,
    found: Snapshot,
  ) {
    const draft = recall<Draft>(key);
    this.saved = signal(draft && !isStock ? draft.saved : found);
    this.text = signal(draft?.text ?? found.text);
    if (found.version !== undefined) this.notice(found);
  }

  edit(text: string, gesture?: string): void {
    this.gesture = gesture;
    this.text.value = text;
    this.keep();
  }

  /** Takes in what is on disk now. */
  notice(onDisk: Snapshot): void {
    if (onDisk.version === this.saved.value.version) this.conflict.value = undefined;
    else if (!this.isEdited.value && !this.isNew) this.revertTo(onDisk);
    else if (onDisk.text === this.text.value) this.markSaved(onDisk);
    else if (onDisk.version !== this.conflict.value?.version) this.conflict.value = onDisk;
  }

  revertTo(snapshot: Snapshot): void {
    batch(() => {
      this.markSaved(snapshot);
      this.edit(snapshot.text);
    });
  }

  markSaved({ text, version }: Snapshot): void {
    batch(() => {
      this.saved.value = { text, version };
      this.conflict.value = undefined;
    });
    this.keep();
  }

  get isNew(): boolean {
    return !this.isStock && this.saved.value.version === undefined;
  }

  /** Whether the browser holds the only copy of its text. */
  get isUnsaved(): boolean {
    return this.isEdited.value || this.isNew;
  }

  keep(): void {
    const { path, isStock, text, saved } = this;
    const draft: Draft = { path, isStock, text: text.value, saved: saved.value };
    this.isKept = store(this.key, this.isUnsaved ? draft : undefined) || !this.isUnsaved;
  }
}
