import { Command } from "commander";
import type { Source } from "../../brain/fault.js";
import { isMap } from "../../brain/shape.js";
import type { AnyGame } from "../../decide/game.js";
import type { Demonstration } from "../../lab/fit/demonstrations.js";
import { type FitResult, type FittedExpectation, fit as fitBrain } from "../../lab/fit/fit.js";
import { readReplay } from "../../lab/replay.js";
import { readSituationFile } from "../../lab/situation-file.js";
import { readEntrant } from "../../node/entrant.js";
import { loadGame } from "../../node/game.js";
import { isPath, splitSetting } from "../../node/names.js";
import { readBrain, readInputs } from "../inputs.js";
import { type Findings, percent, printFindings } from "../lab/findings.js";
import { brainSaver } from "../lab/save.js";
import { gameOfReplay } from "../play/files.js";
import { counted, notice, print, printJson, showChance } from "../terminal.js";

interface Options {
  readonly game?: string;
  readonly map?: string;
  readonly side?: string;
  readonly params?: string[];
  readonly dryRun?: boolean;
  readonly json?: boolean;
}

async function openReplays(sources: readonly Source[], options: Options): Promise<Demonstration[]> {
  const games = new Map<string, AnyGame>();
  const opened: Demonstration[] = [];
  for (const source of sources) {
    const replay = readReplay(source);
    const { name, map } = gameOfReplay(source, replay, options);
    const key = JSON.stringify([name, map]);
    const game = games.get(key) ?? (await loadGame(name, { map }));
    games.set(key, game);
    opened.push({ game, replay, file: source.file, sides: options.side === undefined ? undefined : [options.side] });
  }
  for (const line of new Set([...games.values()].flatMap(({ notices = [] }) => notices))) notice(line);
  return opened;
}

function describeUnmet({
  file,
  line,
  column,
  name,
  chance,
  reasons,
  obstacle,
  passedBefore,
}: FittedExpectation): string[] {
  const why = passedBefore
    ? "it passed before, and the new values break it"
    : (obstacle?.message ?? "no values were found");
  const details = obstacle?.kind === "contradiction" ? [] : reasons;
  return [
    `✗ ${file}:${line}:${column}: ${name} (${showChance(chance)})`,
    ...[why, ...details].map((text) => `    ${text}`),
  ];
}

function findings({ params, expectations, imitation }: FitResult, brain: string): Findings {
  const unmet = expectations.filter(({ passed }) => !passed);
  const [total, before] = [expectations.length, expectations.filter(({ passedBefore }) => passedBefore).length];
  const claims = [
    total > 0 && `meets ${total - unmet.length} of ${counted(total, "expectation")} (${before} before)`,
    imitation &&
      `agrees with ${percent(imitation.after)} of ${counted(imitation.decisions, "decision")} (${percent(imitation.before)} before)`,
  ];
  return {
    headline: `${params.length > 0 ? "Fitted," : "As it is,"} ${brain} ${claims.filter(Boolean).join(", and ")}`,
    parts: [
      params.length > 0 && {
        head: ["param", "old", "new", "range"],
        align: "lrrr",
        rows: params.map(({ name, from, to, min, max }) => [name, `${from}`, `${to}`, `${min} to ${max}`]),
      },
      ...unmet.flatMap(describeUnmet),
    ],
  };
}

async function run(name: string, paths: string[], options: Options): Promise<void> {
  const [file] = splitSetting(name);
  const brain = readBrain(file);
  const inputs = readInputs(paths);
  const given = inputs.flatMap(({ source, kind }) => (kind === undefined || kind === "situation" ? source : []));
  const situations = given.filter(({ data }) => isMap(data) && "expect" in data);
  // A misspelt "expect" must not pass as a file with nothing to teach.
  for (const source of given) if (!situations.includes(source)) readSituationFile(source);
  const replays = await openReplays(
    inputs.flatMap(({ source, kind }) => (kind === "replay" ? source : [])),
    options,
  );
  if (situations.length + replays.length === 0)
    throw new Error(`There is nothing to fit to in ${paths.join(", ")}. Give situations with "expect:", or replays.`);

  const game = replays[0]?.game ?? readSituationFile(situations[0]).game;
  const entrant = isPath(file) ? readEntrant(game, name) : { name };
  const save = brainSaver(game, entrant, options.dryRun);
  const params = options.params?.flatMap((list) => list.split(",").filter(Boolean));
  const { difficulty, personality } = entrant;
  const result = fitBrain(brain, { situations, replays }, { difficulty, personality, params });
  if (result.expectations.some(({ passed }) => !passed)) process.exitCode = 1;
  if (options.json) printJson(result);
  else printFindings(findings(result, name));
  const isWorthWriting = result.changed && result.broken === 0;
  print(isWorthWriting ? save([{ difficulty, personality, overlay: result.overlay }]) : "Nothing was written.");
}

export default new Command("fit")
  .description("move a brain's params so that it meets expectations or plays like a person, and write them")
  .argument("<brain>", "a brain file whose params have ranges; wolf.yaml:hard fits that difficulty")
  .argument("<files...>", "situations with expectations, replays, or folders of them")
  .option("--params <names...>", "move only these (default: all that have a range)")
  .option("--side <team>", "whose moves to learn from in replays (default: the person's)")
  .option("--game <game>", "in place of the replays' game; needed when that is a module")
  .option("--map <file>", "in place of the replays' map")
  .option("--dry-run", "leave the file as it is")
  .option("--json", "print the result as JSON")
  .action(run);
