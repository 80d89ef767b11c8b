/** The open brain's lessons: every test that names it, and whether the text as it stands passes. */
import { computed, effect, signal } from "@preact/signals";
import type { Source } from "turnwise";
import { parseYaml } from "turnwise/formats";
import { type ExpectationResult, type SituationFile, testSituation } from "turnwise/lab";
import { brain, openFile } from "../brain/current.js";
import { pathBeside } from "../brain/sources.js";
import type { BrainFile } from "../files/brain-file.js";
import { brainFiles, findBrain, folder, inTurn, refreshFolder, stockTexts } from "../files/library.js";
import { deleteTest, readFile } from "../files/server.js";
import { forgetOpened, opened } from "../scene/opened.js";
import type { TestFile } from "../scene/scene.js";
import { messageOf } from "../ui/toasts.js";

export interface Lesson {
  /** Of its scene. */
  readonly id: string;
  readonly path: string;
  readonly text: string;
  readonly source: Source;
}

export interface CheckedLesson extends Lesson {
  readonly results: readonly ExpectationResult[];
  /** Why it could not be tried. */
  readonly error?: string;
}

const REST_MILLISECONDS = 200;

/** The brain that a test names or, if it names none, the open one. */
export function brainOfTest({ path, brain: name }: TestFile): BrainFile | undefined {
  if (name === undefined) return undefined;
  const stock = (file: string): BrainFile | undefined =>
    brainFiles.value.find((one) => one.isStock && one.path === file);
  // On a static site, a stock brain is downloaded under its own name.
  return stockTexts.has(name) ? stock(`${name}.yaml`) : (findBrain(pathBeside(path, name)) ?? stock(name));
}

/** A test that names no brain is for those beside it. */
function isForOpenBrain(test: TestFile): boolean {
  const { path, isStock } = openFile.value;
  return test.brain === undefined
    ? !isStock && pathBeside(test.path, "") === pathBeside(path, "")
    : brainOfTest(test) === openFile.value;
}

export const lessonOf = (id: string, path: string, text: string): Lesson => ({
  id,
  path,
  text,
  source: parseYaml(text, { file: path }),
});

const openedTests = computed(() =>
  opened.value
    .filter(({ name, texts }) => /^\s*"?expect"?\s*:/m.test(texts[name]))
    .map(({ name, texts }) => lessonOf(`opened/${name}`, name, texts[name])),
);

/** By path, each file as it was last read. */
const known = new Map<string, { readonly version: string; readonly lesson: Promise<Lesson> }>();

function read(path: string, version: string): Promise<Lesson> {
  if (known.get(path)?.version !== version) {
    const lesson = readFile(path).then(({ text }) => lessonOf(`file/${path}`, path, text));
    lesson.catch(() => known.delete(path));
    known.set(path, { version, lesson });
  }
  return known.get(path)?.lesson as Promise<Lesson>;
}

export async function readLessons(): Promise<Lesson[]> {
  const files = folder.value.files.filter(({ path, test }) => test && isForOpenBrain({ path, ...test }));
  const dropped = openedTests.value.filter(({ path, source }) =>
    isForOpenBrain({ path, brain: (source.data as SituationFile | undefined)?.brain }),
  );
  const settled = await Promise.allSettled(files.map(({ path, version }) => read(path, version)));
  return [...settled.flatMap((one) => (one.status === "fulfilled" ? one.value : [])), ...dropped];
}

/** Deletes its file or, if it was only dropped on the page, forgets it. */
export async function removeLesson({ id, path }: Lesson): Promise<void> {
  if (id.startsWith("opened/")) forgetOpened(path);
  else await inTurn(() => deleteTest(path, known.get(path)?.version ?? "").then(refreshFolder));
}

export function checkLesson(lesson: Lesson, tried: Source): CheckedLesson {
  try {
    return { ...lesson, results: testSituation(tried, lesson.source) };
  } catch (error) {
    return { ...lesson, results: [], error: messageOf(error) };
  }
}

export const isPassing = ({ results, error }: CheckedLesson): boolean =>
  !error && results.every(({ passed }) => passed);

const checked = signal<{ readonly file?: BrainFile; readonly all: readonly CheckedLesson[] }>({ all: [] });
export const lessons = computed(() => (checked.value.file === openFile.value ? checked.value.all : []));

export function startCheckingLessons(): void {
  effect(() => {
    const [file, tried, reading] = [openFile.value, brain.value?.source, readLessons()];
    let isLatest = true;
    const timer = setTimeout(async () => {
      const all: CheckedLesson[] = [];
      for (const lesson of await reading) {
        if (!isLatest || !tried) break;
        all.push(checkLesson(lesson, tried));
        // The page stays live among many.
        await new Promise((resolve) => setTimeout(resolve));
      }
      if (isLatest) checked.value = { file, all };
    }, REST_MILLISECONDS);
    return () => {
      isLatest = false;
      clearTimeout(timer);
    };
  });
}
