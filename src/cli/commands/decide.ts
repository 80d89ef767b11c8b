import { Command } from "commander";
import { throwFaults } from "../../brain/fault.js";
import { unknownName } from "../../brain/nearest.js";
import { type Explanation, type RuleOption, whyNot } from "../../decide/explain/explanation.js";
import type { DeciderOptions } from "../../lab/decider.js";
import { lookaheadFaults, NEEDS_A_GAME } from "../../lab/lookahead.js";
import { explainOpened, openSituation } from "../../lab/open-situation.js";
import { wholeNumber } from "../arguments.js";
import { decisionTable, headline } from "../decision-table.js";
import { readBrain, readInputAs } from "../inputs.js";
import { firstOf, plain, printJson } from "../terminal.js";

interface Options extends DeciderOptions {
  readonly json?: boolean;
  readonly all?: boolean;
  readonly whyNot?: readonly string[];
}

const MOST_ANSWERS = 12;
const NAMING = ["action", "target", "cell", "cellName", "rule"] as const;

/** Each word names an action, a target, a cell or a rule, and the options that have them all are explained. */
function answerWhyNot(explanation: Explanation, words: readonly string[]): string[] {
  const rows: RuleOption[] = [...explanation.options, ...explanation.rejected];
  const known = new Set(rows.flatMap((row) => NAMING.flatMap((key) => row[key] ?? [])).map(String));
  const unknown = words.find((word) => !known.has(word));
  if (unknown !== undefined) return [`the game did not offer it: ${unknownName("name", unknown, known)}`];
  // However many options there are, the words can be read in only a few ways.
  const queries = rows.flatMap((row) => {
    const keys = words.map((word) => NAMING.find((key) => String(row[key]) === word));
    return keys.includes(undefined) ? [] : JSON.stringify(Object.fromEntries(keys.map((key, at) => [key, words[at]])));
  });
  const answers = [...new Set([...new Set(queries)].flatMap((query) => whyNot(explanation, JSON.parse(query))))];
  return answers.length > 0 ? answers : ["the game did not offer it"];
}

async function run(brainName: string, file: string | undefined, options: Options): Promise<void> {
  const { seed, difficulty, personality } = options;
  const brain = readBrain(brainName);
  if (file === undefined && process.stdin.isTTY) throw new Error("Give a situation file, or pipe in JSON Lines.");
  if (file === undefined || file === "-" || /\.(jsonl|ndjson)$/i.test(file)) {
    if (options.whyNot) throw new Error("--why-not needs a situation file. For JSON Lines, read the key rejected.");
    return (await import("../stream.js")).answerLines(brain, file === "-" ? undefined : file, options);
  }
  const opened = openSituation(brain, readInputAs("situation", file), { seed, difficulty, personality });
  const { agent, data } = opened;
  const setting = { difficulty: difficulty ?? data.difficulty, personality: personality ?? data.personality };
  if (options.lookahead) throwFaults(lookaheadFaults(agent.brain, setting, NEEDS_A_GAME));
  const explanation = explainOpened(opened);
  const answers = options.whyNot && answerWhyNot(explanation, options.whyNot);
  if (options.json) return printJson({ ...explanation, whyNot: answers });
  if (!answers) return console.log(decisionTable(explanation, options).join("\n"));
  const lines = answers.map((answer) => `  ${plain(answer)}`);
  const question = plain(`Why not ${options.whyNot?.join(" ")}?`);
  console.log(
    [...headline(explanation), "", question, ...firstOf(lines, options.all ? Infinity : MOST_ANSWERS, "  ")].join("\n"),
  );
}

export default new Command("decide")
  .description("show what a brain chooses in a situation, and why")
  .argument("<brain>", "a brain file, or a stock brain's name")
  .argument("[situation]", "a situation file; without one, JSON Lines are read from standard input")
  .option("--seed <n>", "the seed of the roll (default: 0)", wholeNumber(0))
  .option("--difficulty <name>", "apply one of the brain's difficulties")
  .option("--personality <name>", "apply one of the brain's personalities")
  .option("--why-not <names...>", "explain the options with this action, target, cell or rule")
  .option("--all", "list every option, however many there are")
  .option("--no-lookahead", "decide by the brain alone, although it asks for a search")
  .option("--json", "print the explanation as JSON")
  .option("--remember", "in a stream, carry memory and cooldowns from line to line")
  .option("--brief", "in a stream, answer with the choice and its line only")
  .action(run);
