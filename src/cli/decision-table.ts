/** An explanation laid out for the terminal: the choice, each rule's live options with their chances, and the rest. */
import colors from "picocolors";
import { showNumber } from "../brain/wording.js";
import { chosenRow, describeOption, type Explanation, type ScoredOption, why } from "../decide/explain/explanation.js";
import { groupBy } from "./group.js";
import { bar, firstOf, plain, showChance } from "./terminal.js";

const MOST_ROWS_A_RULE = 6;

function liveLine(row: ScoredOption, isChosen: boolean): string {
  const factors = Object.entries(row.factors).map(([name, value]) => `${name} ${showNumber(value, 3)}`);
  const score = row.rule === null ? "" : showNumber(row.score, 3);
  const figures = `${showChance(row.probability).padStart(6)} ${colors.cyan(bar(row.probability))} ${score.padStart(7)}`;
  const option = plain(describeOption(row));
  const details = factors.length > 0 ? `  ${colors.dim(`(${plain(factors.join(", "))})`)}` : "";
  return `${isChosen ? colors.green("▶") : " "} ${figures}  ${isChosen ? colors.bold(option) : option}${details}`;
}

function liveSection(explanation: Explanation, most: number): string[] {
  const chosen = chosenRow(explanation);
  const groups = [...groupBy(explanation.options, ({ rule }) => rule)].flatMap(([rule, rows]) => {
    rows.sort((a, b) => b.probability - a.probability || b.score - a.score);
    // However unlikely it was, the choice is shown.
    if (chosen && rows.indexOf(chosen) >= most) rows.splice(most - 1, 0, ...rows.splice(rows.indexOf(chosen), 1));
    const note = rows[0].passedOver ? colors.dim(` (${rows[0].passedOver})`) : "";
    const lines = rows.map((row) => liveLine(row, row === chosen));
    return [`${colors.bold(plain(rule ?? "fallback"))}${note}`, ...firstOf(lines, most, "  ")];
  });
  return groups.length > 0
    ? ["", colors.dim(`  chance ${" ".repeat(bar(0).length)}   score  option (factors)`), ...groups]
    : [];
}

/** On a board, dozens of options fail for one reason, which is then given once. */
function rejectedSection({ rejected }: Explanation, most: number): string[] {
  const groups = [...groupBy(rejected, ({ rule }) => rule)].flatMap(([rule, rows]) => {
    const lines = [...groupBy(rows, ({ reason }) => reason)].flatMap(([reason, alike]) => {
      const names = alike.map(describeOption);
      const shown = names.length > most / 2 ? [`${names[0]} and ${names.length - 1} more`] : names;
      return shown.map((name) => `    ${plain(name)}: ${colors.dim(plain(reason))}`);
    });
    return [`  ${plain(rule ?? "(no rule)")}`, ...firstOf(lines, most, "    ")];
  });
  return groups.length > 0 ? ["", colors.bold("Ruled out"), ...groups] : [];
}

export function headline(explanation: Explanation): string[] {
  const { self, choice, say } = explanation;
  return [
    colors.bold(plain(choice ? `${self} chooses ${describeOption(choice)}` : `${self} does nothing`)),
    ...(say === null ? [] : [`  ${colors.yellow(`"${plain(say)}"`)}`]),
    `  why: ${plain(why(explanation))}`,
  ];
}

export function decisionTable(explanation: Explanation, { all = false }: { readonly all?: boolean } = {}): string[] {
  const most = all ? Infinity : MOST_ROWS_A_RULE;
  return [...headline(explanation), ...liveSection(explanation, most), ...rejectedSection(explanation, most)];
}
