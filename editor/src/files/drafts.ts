/**
 * Unsaved work in the browser's storage. Each loading of the page writes under a name of its own, so no tab can
 * overwrite another's. After a reload, it takes over what the loading before it wrote.
 */
import { recall, store, storedKeys } from "./storage.js";

export interface Snapshot {
  readonly text: string;
  /** Missing for a text that is not on disk. */
  readonly version?: string;
  /** A dropped file as it came, with its own line ends. */
  readonly original?: string;
}

export interface Draft {
  readonly path: string;
  readonly text: string;
  readonly saved: Snapshot;
}

export interface StoredDraft extends Draft {
  readonly key: string;
}

const TAB_KEY = "turnwise/tab";
const tab = `\n${crypto.getRandomValues(new Uint32Array(2)).join("-")}`;

/** Drafts of the first release have no tab in their key, and go to the first new tab. */
function takeOverTab(): string {
  try {
    const before = sessionStorage.getItem(TAB_KEY) ?? "";
    sessionStorage.setItem(TAB_KEY, tab);
    return before;
  } catch {
    return "";
  }
}

const tabBefore = takeOverTab();

/** Those whose keys start so, whichever tab wrote them. */
export function draftsUnder(start: string): StoredDraft[] {
  return storedKeys(start).flatMap((key) => {
    const draft = recall<Draft>(key);
    return typeof draft?.text === "string" ? { ...draft, key } : [];
  });
}

/** A file's draft from before the reload. */
export const draftBefore = (fileKey: string): StoredDraft | undefined =>
  draftsUnder(fileKey).find(({ key }) => key === fileKey + tabBefore);

export const otherDrafts = (fileKey: string): StoredDraft[] =>
  draftsUnder(fileKey).filter(({ key }) => key.split("\n")[0] === fileKey && key !== fileKey + tab);

/** Returns false if the browser refuses it. */
export const keepDraft = (fileKey: string, draft: Draft | undefined): boolean => store(fileKey + tab, draft);
export const isDraftKept = (fileKey: string): boolean => storedKeys(fileKey + tab).length > 0;

/** A tab that is still open writes its draft again at once. */
export const dropDraft = ({ key }: StoredDraft): void => void store(key, undefined);
