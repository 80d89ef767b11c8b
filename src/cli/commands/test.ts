import { Command } from "commander";
import colors from "picocolors";
import { type Fault, formatFault, Place } from "../../brain/fault.js";
import { isMap } from "../../brain/shape.js";
import type { Setting } from "../../decide/compile/load.js";
import { type ExpectationResult, testSituation } from "../../lab/expectations.js";
import { readSituationFile } from "../../lab/situation-file.js";
import { gatherFaults } from "../../lab/thrown.js";
import { readInputs } from "../inputs.js";
import { distinct, Pairing } from "../pairing.js";
import { counted, notice, plain, printJson, showChance } from "../terminal.js";

interface Options extends Setting {
  readonly json?: boolean;
}

type Result = ExpectationResult & { readonly brain?: string };

function testFiles(paths: readonly string[], { difficulty, personality }: Setting, faults: Fault[]): Result[] {
  const inputs = readInputs(paths);
  const pairing = new Pairing(inputs);
  return inputs.flatMap(({ source, kind }) => {
    if (kind !== undefined && kind !== "situation") return [];
    // A misspelt "expect" must not pass as a file with nothing to test.
    if (!isMap(source.data) || !("expect" in source.data)) {
      gatherFaults(faults, () => readSituationFile(source));
      return [];
    }
    const brains = gatherFaults(faults, () => pairing.brainsFor(source));
    if (brains?.length === 0) {
      faults.push(new Place(source).fault('no brain to test. Add "brain: FILE" here, or name one in the command'));
    }
    return (brains ?? []).flatMap((brain) => {
      const results = gatherFaults(faults, () => testSituation(brain, source, { difficulty, personality }));
      return (results ?? []).map((result) => ({ ...result, brain: brain.source.file }));
    });
  });
}

function report(results: readonly Result[]): string[] {
  return results.flatMap(({ file, brain, line, column, name, passed, chance, reasons }, index) => {
    const last = results[index - 1];
    const heading = last?.file === file && last?.brain === brain ? [] : [colors.bold(plain(`${file} with ${brain}`))];
    if (passed) return [...heading, `  ${colors.green("✓")} ${plain(name)} ${colors.dim(`(${showChance(chance)})`)}`];
    const failure = [`${file}:${line}:${column}: the chance is ${showChance(chance)}`, ...reasons];
    return [...heading, `  ${colors.red("✗")} ${plain(name)}`, ...failure.map((reason) => `      ${plain(reason)}`)];
  });
}

function run(paths: string[], options: Options): void {
  const found: Fault[] = [];
  const results = testFiles(paths, options, found);
  const faults = distinct(found);
  if (results.length + faults.length === 0) {
    throw new Error(`There is nothing to test in ${paths.join(", ")}. Add "expect:" to a situation file.`);
  }
  const failed = results.filter(({ passed }) => !passed).length;
  const passed = results.length - failed;
  if (failed + faults.length > 0) process.exitCode = 1;
  if (options.json) {
    printJson({ passed, failed, results, faults });
    return;
  }
  for (const line of report(results)) console.log(line);
  for (const fault of faults) notice(formatFault(fault));
  console.log(`\n${passed} passed, ${failed} failed${faults.length > 0 ? `, ${counted(faults.length, "fault")}` : ""}`);
}

export default new Command("test")
  .description("check the expectations in situation files, on exact chances")
  .argument("[files...]", "situation files or folders of them, and the brain unless they name their own", ["."])
  .option("--difficulty <name>", "for expectations that name none")
  .option("--personality <name>", "for expectations that name none")
  .option("--json", "print the results as JSON")
  .action(run);
