/** Saves the turn in view, with what is expected of the open brain there, as a file for `turnwise test`. */
import type { Explanation, Id, RuleOption } from "turnwise";
import type { Expectation } from "turnwise/lab";
import { Document, isScalar, visit } from "yaml";
import { freePath } from "../files/library.js";
import { freeName } from "../files/names.js";
import { saveNewFile } from "../files/save.js";
import { isServed } from "../files/server.js";
import { addOpened, opened } from "../scene/opened.js";
import { storedBoard } from "../scene/stored-board.js";
import { moment } from "../scene/timeline.js";
import { inspection } from "../why/inspection.js";
import { supposedSituation } from "../why/what-if.js";

/** The options that agree in every key that is given. */
export interface Pattern {
  readonly action?: string;
  readonly target?: Id;
  readonly cell?: Id;
}

export const fits = (row: RuleOption, pattern: Pattern): boolean =>
  (["action", "target", "cell"] as const).every((key) => (pattern[key] ?? row[key]) === row[key]);

export function chanceOf(pattern: Pattern, { options }: Explanation): number {
  return options.reduce((sum, row) => sum + (fits(row, pattern) ? row.probability : 0), 0);
}

/** Whether the brain is sure to choose within the pattern. */
export const isCertain = (pattern: Pattern, explanation: Explanation): boolean =>
  chanceOf(pattern, explanation) > 0 && explanation.options.every((row) => row.probability === 0 || fits(row, pattern));

/** A download has no folder. */
export function freeTestPath(folder: string, name: string): string {
  const taken = opened.value.map((file) => file.name);
  return isServed
    ? freePath(`${folder}/${name}.yaml`)
    : freeName(`${name}.yaml`, taken, (count) => `${name}-${count}.yaml`);
}

/** A recording has hundreds of options, so each takes one line. */
function asYaml(data: object): string {
  const document = new Document(JSON.parse(JSON.stringify(data)));
  visit(document, {
    Map(_, map, above) {
      map.flow =
        above.length > 3 && !above.some((node) => "key" in node && isScalar(node.key) && node.key.value === "expect");
    },
  });
  return document.toString({ lineWidth: 0 });
}

/** The turn as it was when it was taken, since the battle may move on before the test is saved. */
export interface CapturedTurn {
  textOf(path: string, brainPath: string, expectation: Expectation): string;
  save(path: string, brainPath: string, expectation: Expectation): Promise<void>;
}

export function captureTurn(): CapturedTurn {
  const { board } = moment.value ?? {};
  const situation = { ...supposedSituation.value, ...inspection.value?.setting, board: board && storedBoard(board) };
  const textOf: CapturedTurn["textOf"] = (path, brainPath, expectation) => {
    // Downloads land side by side.
    const brain = isServed ? "../".repeat(path.split("/").length - 1) + brainPath : brainPath.replace(/^.*\//, "");
    const head = { turnwise: 1, brain, expect: [expectation] };
    const test = { ...head, ...situation, ...head };
    return path.endsWith(".json") ? `${JSON.stringify(test, null, 2)}\n` : asYaml(test);
  };
  return {
    textOf,
    async save(path, brainPath, expectation) {
      const [name, text] = [path.replace(/^.*\//, ""), textOf(path, brainPath, expectation)];
      await saveNewFile(path, text);
      if (!isServed) addOpened({ name, texts: { [name]: text } });
    },
  };
}
