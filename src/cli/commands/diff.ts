import { Command } from "commander";
import colors from "picocolors";
import { type Fault, throwFaults } from "../../brain/fault.js";
import type { Setting } from "../../decide/compile/load.js";
import { describeOption } from "../../decide/explain/explanation.js";
import { type DecisionDiff, diffBrains } from "../../lab/diff.js";
import { SharedBrain } from "../../lab/shared-brain.js";
import { gatherFaults } from "../../lab/thrown.js";
import { readBrain, readInputs } from "../inputs.js";
import { distinct } from "../pairing.js";
import { counted, firstOf, plain, printJson, showChance } from "../terminal.js";

interface Options extends Setting {
  readonly all?: boolean;
  readonly exitCode?: boolean;
  readonly json?: boolean;
}

type Changed = DecisionDiff & { readonly file?: string };

const MOST_DECISIONS = 20;
const MOST_CHANGES = 4;

function describe({ file, shift, changes }: Changed, all?: boolean): string {
  const largest = [...changes].sort((a, b) => Math.abs(b.after - b.before) - Math.abs(a.after - a.before));
  const lines = largest.map(({ before, after, ...option }) => {
    const chances = `${showChance(before).padStart(6)} to ${showChance(after).padStart(6)}`;
    return `  ${after > before ? colors.green(`+ ${chances}`) : colors.red(`- ${chances}`)}  ${plain(describeOption(option))}`;
  });
  const heading = `${colors.bold(plain(file))}: differs ${showChance(shift)} of the time`;
  return [heading, ...firstOf(lines, all ? Infinity : MOST_CHANGES, "  ")].join("\n");
}

function run(oldName: string, newName: string, paths: string[], options: Options): void {
  const { difficulty, personality, all } = options;
  const [before, after] = [oldName, newName].map((name) => new SharedBrain(readBrain(name)));
  const situations = readInputs(paths).filter(({ kind, isNamed }) => kind === "situation" || !kind || isNamed);
  if (situations.length === 0) {
    throw new Error(`There are no situations in ${paths.join(", ")}. Record some: turnwise play GAME --record FOLDER`);
  }
  const faults: Fault[] = [];
  const diffs = situations.flatMap(
    ({ source }) =>
      gatherFaults(faults, () => ({
        file: source.file,
        ...diffBrains(before, after, source, { difficulty, personality }),
      })) ?? [],
  );
  throwFaults(distinct(faults));
  const changed = diffs.filter(({ shift }) => shift > 0).sort((a, b) => b.shift - a.shift);
  if (options.exitCode && changed.length > 0) process.exitCode = 1;
  const blocks = firstOf(
    changed.map((diff) => describe(diff, all)),
    all ? Infinity : MOST_DECISIONS,
    "",
  );
  if (options.json) printJson({ decisions: diffs.length, changed });
  else console.log([...blocks, `${changed.length} of ${counted(diffs.length, "decision")} changed.`].join("\n\n"));
}

export default new Command("diff")
  .description("show which recorded decisions a change to a brain alters")
  .argument("<old>", "the brain before the change: a file, or a stock brain's name")
  .argument("<new>", "the brain after it")
  .argument("<situations...>", "situation files, or folders of them")
  .option("--difficulty <name>", "in place of each situation's own")
  .option("--personality <name>", "in place of each situation's own")
  .option("--all", "list every change, however many there are")
  .option("--exit-code", "exit with 1 if any decision changed")
  .option("--json", "print the changes as JSON")
  .action(run);
