import { Command } from "commander";
import colors from "picocolors";
import { type Fault, formatFault, InputError, type Source } from "../../brain/fault.js";
import { checkBrain } from "../../decide/compile/check.js";
import { loadBrain } from "../../decide/compile/load.js";
import type { AnyGame } from "../../decide/game.js";
import { checkGame } from "../../lab/conformance.js";
import { testSituation } from "../../lab/expectations.js";
import { lookaheadFaults } from "../../lab/lookahead.js";
import { explainOpened, openSituation } from "../../lab/open-situation.js";
import { readReplay } from "../../lab/replay.js";
import { readSituationFile } from "../../lab/situation-file.js";
import { gatherFaults, messageOf } from "../../lab/thrown.js";
import { loadGame, loadScenario } from "../../node/game.js";
import { CODE_FILE } from "../../node/names.js";
import { isProject } from "../../node/rpg-maker/folder.js";
import { thrownAt } from "../../node/trace.js";
import { wholeNumber } from "../arguments.js";
import { type Input, readInputs } from "../inputs.js";
import { Broken, breakable } from "../interrupt.js";
import { distinct, Pairing } from "../pairing.js";
import { counted, notice, print, printJson } from "../terminal.js";

interface Options {
  readonly game?: string;
  readonly map?: string;
  readonly battles: number;
  readonly timeout: number;
  readonly strict?: boolean;
  readonly json?: boolean;
}

function faultsOf(error: unknown, file: string | undefined): readonly Fault[] {
  return error instanceof InputError ? error.faults : [{ file, message: messageOf(error) }];
}

function checkBrainIn(game: AnyGame | undefined, source: Source): Fault[] {
  const faults = checkBrain(source, game);
  if (!game || game.play?.copy || faults.some(({ warning }) => !warning)) return faults;
  const brain = loadBrain(game, source);
  const reason = 'but the game has no "copy" in its "play". Add one, or set optional: true';
  return [...faults, ...brain.presets().flatMap(({ setting }) => lookaheadFaults(brain, setting, reason))];
}

/** Situations that use the same names share a game, against which a brain needs checking only once. */
const checkedAgainst = new WeakSet<AnyGame>();

/** Each brain is asked to decide as well, since some faults, such as a score of NaN, show only then. */
function checkSituation(source: Source, pairing: Pairing): Fault[] {
  const faults: Fault[] = [];
  const brains = gatherFaults(faults, () => pairing.brainsFor(source)) ?? [];
  if (brains.length === 0) gatherFaults(faults, () => readSituationFile(source));
  for (const brain of brains) {
    gatherFaults(faults, () => {
      const opened = openSituation(brain, source);
      if (!checkedAgainst.has(opened.game)) faults.push(...checkBrain(brain.source, opened.game));
      checkedAgainst.add(opened.game);
      explainOpened(opened);
      if (opened.data.expect) testSituation(brain, source);
    });
  }
  return faults;
}

async function checkInput(
  { source, kind }: Input,
  pairing: Pairing,
  game: AnyGame | undefined,
  { map }: Options,
): Promise<readonly Fault[]> {
  try {
    if (kind === "situation") return checkSituation(source, pairing);
    if (kind === "scenario") await loadScenario(source, { map });
    else if (kind === "replay") readReplay(source);
    else return checkBrainIn(game, source);
    return [];
  } catch (error) {
    return faultsOf(error, source.file);
  }
}

function checkBinding(game: AnyGame, brains: readonly Source[], { game: file, battles, timeout }: Options): Fault[] {
  const guard = (battle: () => void): void => {
    try {
      breakable(battle, { timeout: timeout * 1000 });
    } catch (error) {
      throw error instanceof Broken
        ? new Error(`it hangs, or the battle takes over ${timeout} s (see --timeout)`)
        : error;
    }
  };
  const own = game.brain ? checkBrainIn(game, game.brain as Source) : [];
  const isSound = own.every(({ warning }) => warning);
  const found = checkGame(game, {
    battles,
    guard,
    locate: thrownAt,
    brain: brains[0] ?? (isSound ? undefined : { rules: [] }),
    brains,
  });
  return [...own, ...found].map((fault) => ({ ...fault, file: fault.file ?? file }));
}

async function findFaults(inputs: readonly Input[], options: Options, notices: string[]): Promise<Fault[]> {
  const faults: Fault[] = [];
  const game =
    options.game === undefined
      ? undefined
      : await loadGame(options.game, options).catch((error) => void faults.push(...faultsOf(error, options.game)));
  notices.push(...(game?.notices ?? []));
  if (game && options.game !== undefined && isProject(options.game))
    faults.push(...(await import("../../node/rpg-maker/project.js")).projectFaults(options.game));
  const pairing = new Pairing(inputs);
  const soundBrains: Source[] = [];
  for (const input of inputs) {
    const found = await checkInput(input, pairing, game, options);
    if (input.kind === "brain" && found.every(({ warning }) => warning)) soundBrains.push(input.source);
    faults.push(...found);
  }
  if (game) faults.push(...checkBinding(game, soundBrains, options));
  return distinct(faults.map((fault) => ({ ...fault, line: fault.line ?? 1, column: fault.column ?? 1 })));
}

async function run(named: string[], given: Options): Promise<void> {
  // An RPG Maker project is a game, and its JSON files are none of ours.
  const project = given.game === undefined ? named.find(isProject) : undefined;
  const [paths, options] = [named.filter((path) => path !== project), { ...given, game: given.game ?? project }];
  const module = paths.find((path) => CODE_FILE.test(path));
  if (module) throw new Error(`${module}:1:1: to check a game's module, write: turnwise check --game ${module}`);
  const inputs = readInputs(paths);
  if (inputs.length === 0 && options.game === undefined) {
    throw new Error(
      paths.length > 0 ? `There is nothing to check in ${paths.join(", ")}.` : "Give files to check, or --game.",
    );
  }
  const notices: string[] = [];
  const faults = await findFaults(inputs, options, notices);
  const warnings = faults.filter(({ warning }) => warning).length;
  const errors = faults.length - warnings;
  const ok = errors === 0 && !(options.strict && warnings > 0);
  if (!ok) process.exitCode = 1;
  if (options.json)
    return printJson({
      ...(notices.length > 0 && { notices }),
      ok,
      files: inputs.map(({ source, kind }) => ({ file: source.file, kind })),
      faults,
    });

  for (const line of notices) print(line, colors.yellow);
  for (const fault of faults) notice(formatFault(fault).replaceAll("\n", " "));
  const checked = [inputs.length > 0 && counted(inputs.length, "file"), options.game && `the game ${options.game}`];
  const found = [
    errors > 0 ? counted(errors, "fault") : "No faults",
    warnings > 0 && `, ${counted(warnings, "warning")},`,
  ];
  print(
    `${found.filter(Boolean).join("")} in ${checked.filter(Boolean).join(" and ")}.`,
    ok ? colors.green : colors.red,
  );
}

export default new Command("check")
  .description("find every fault in brains, situations, scenarios, replays and a game's binding")
  .argument("[files...]", "files of any of these kinds, or folders of them")
  .option("--game <game>", "check the brains against this game, and play it to check its binding")
  .option("--map <file>", "the map that the game or the scenarios are played on")
  .option("--battles <n>", "how many battles to play with --game", wholeNumber(0), 10)
  .option("--timeout <seconds>", "how long one of them may take", wholeNumber(1, 86_400), 30)
  .option("--strict", "fail on warnings too")
  .option("--json", "print the faults as JSON")
  .action(run);
