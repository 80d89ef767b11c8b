/** The only door between the editor and the disk. It opens for brains, situations and replays inside one folder. */
import { createHash } from "node:crypto";
import { type Dirent, lstatSync, readdirSync, realpathSync, rmSync, statSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { InputError } from "../../brain/fault.js";
import { type FileKind, kindOfFile } from "../../formats/kind.js";
import { keepLineEnds } from "../../formats/line-ends.js";
import { LONGEST_TEXT, parseYaml } from "../../formats/yaml.js";
import { readText } from "../text.js";
import { rewriteText, writeText } from "../write.js";
import { Refusal } from "./refusal.js";

export interface FolderFile {
  /** From the folder, with forward slashes. */
  readonly path: string;
  readonly kind: FileKind;
  /** Changes whenever the text does. */
  readonly version: string;
  /** By its permissions, as version control marks a file that is not checked out. */
  readonly isReadOnly: boolean;
  /** With "\n" for every line end. */
  readonly text: string;
  /** For a situation that expects something: the brain that it names. */
  readonly test?: { readonly brain?: string };
}

const KINDS: readonly (FileKind | undefined)[] = ["brain", "situation", "replay"];
const EXTENSION = /\.(ya?ml|json)$/i;
/** The search goes level by level and stops here, so that starting in a home folder stays quick. */
const MOST_FOLDERS = 500;

const ANYONE_WRITES = 0o222;

const hash = (text: string): string => createHash("sha256").update(text).digest("hex").slice(0, 16);
const isVisible = (name: string): boolean => /^[^.\\:\p{Cc}][^\\:\p{Cc}]*$/u.test(name) && name !== "node_modules";

function testIn(text: string): FolderFile["test"] {
  // A folder may hold thousands of recordings, which need no parsing.
  const { expect, brain } = Object(text.includes("expect") ? parseYaml(text).data : undefined);
  return expect && { brain: typeof brain === "string" ? brain : undefined };
}

export class Folder {
  readonly name: string;
  /** Keeps the browser's drafts for different folders apart. */
  readonly id: string;
  private readonly root: string;
  /** The YAML files that could not be read, such as those in another encoding, each with the reason. */
  readonly unreadable = new Map<string, string>();
  private readonly known = new Map<string, { stamp: string; file: FolderFile | undefined }>();

  /** `inside` is a folder within `path`, to use in its place. It is made when a file is first saved. */
  constructor(path: string, inside = "") {
    const found = statSync(path, { throwIfNoEntry: false });
    if (!found) throw new Error(`${path}: there is no such folder`);
    if (!found.isDirectory())
      throw new Error(`${path} is a file. Give its folder, "${dirname(path)}", and open it there`);
    this.root = join(realpathSync(path), inside);
    this.name = basename(realpathSync(path));
    this.id = hash(this.root);
  }

  list(): FolderFile[] {
    const files: FolderFile[] = [];
    const folders = [""];
    for (const folder of folders) {
      for (const entry of this.entriesOf(folder)) {
        const path = folder + entry.name;
        if (entry.isDirectory() && folders.length < MOST_FOLDERS) folders.push(`${path}/`);
        const file = entry.isFile() && EXTENSION.test(path) && this.recall(path);
        if (file) files.push(file);
      }
    }
    return files;
  }

  read(path: string): FolderFile {
    this.check(path);
    const file = this.load(path);
    if (!file) throw new Refusal(404, `${path} is not a brain, a situation or a replay in this folder`);
    return file;
  }

  /** `version` is that of the text that was edited, or `undefined` for a new file. Any other on disk is a conflict. */
  write(path: string, text: string, version: string | undefined): FolderFile {
    const place = this.check(path);
    if (!KINDS.includes(kindOfFile(text)))
      throw new Refusal(422, `${path} was not saved, because its text is no longer a brain, a situation or a replay`);
    const exists = lstatSync(place, { throwIfNoEntry: false }) !== undefined;
    const old = exists ? this.load(path) : undefined;
    if (exists && !old) throw new Refusal(403, `${path} is another kind of file, and will not be replaced`);
    if (old?.isReadOnly) throw new Refusal(403, `${path} is read-only`);
    if (old && old.version !== version)
      throw new Refusal(409, version === undefined ? `${path} exists already` : `${path} has changed on disk`);
    if (old) rewriteText(place, keepLineEnds(readText(place, LONGEST_TEXT), text));
    else writeText(place, text);
    return this.read(path);
  }

  /** Only a test can be deleted, and only as the page has seen it. */
  removeTest(path: string, version: string | undefined): void {
    const file = this.read(path);
    if (!file.test) throw new Refusal(403, `${path} is not a test, and will not be deleted`);
    if (file.isReadOnly) throw new Refusal(403, `${path} is read-only`);
    if (file.version !== version) throw new Refusal(409, `${path} has changed on disk`);
    rmSync(this.check(path));
  }

  /** Where a path leads on disk, if every step of it stays in plain sight inside the folder. */
  private check(path: string): string {
    let place = this.root;
    for (const name of path.split("/")) {
      place = join(place, name);
      if (!isVisible(name) || lstatSync(place, { throwIfNoEntry: false })?.isSymbolicLink())
        throw new Refusal(403, `${path} is not a plain path inside the folder`);
    }
    if (!EXTENSION.test(path)) throw new Refusal(403, `${path} must end in .yaml, .yml or .json`);
    return place;
  }

  private entriesOf(folder: string): Dirent[] {
    try {
      return readdirSync(join(this.root, folder), { withFileTypes: true }).filter(({ name }) => isVisible(name));
    } catch {
      return [];
    }
  }

  /** The page asks for the list every few seconds, so a file is read again only when it has been touched. */
  private recall(path: string): FolderFile | undefined {
    const { ctimeMs, size } = statSync(join(this.root, path), { throwIfNoEntry: false }) ?? {};
    const stamp = `${ctimeMs} ${size}`;
    if (this.known.get(path)?.stamp !== stamp) this.known.set(path, { stamp, file: this.load(path) });
    return this.known.get(path)?.file;
  }

  private load(path: string): FolderFile | undefined {
    this.unreadable.delete(path);
    try {
      const place = join(this.root, path);
      const stats = statSync(place);
      if (!stats.isFile()) return undefined;
      const isReadOnly = (stats.mode & ANYONE_WRITES) === 0;
      const text = readText(place, LONGEST_TEXT).replace(/\r\n?/g, "\n");
      const kind = kindOfFile(text);
      if (!kind || !KINDS.includes(kind)) return undefined;
      return {
        path,
        kind,
        version: hash(text),
        isReadOnly,
        text,
        test: kind === "situation" ? testIn(text) : undefined,
      };
    } catch (error) {
      if (error instanceof InputError && !path.endsWith(".json")) this.unreadable.set(path, error.faults[0].message);
      return undefined;
    }
  }
}
