/** `npm run bench -- [SUITE…] [--json]`: runs each file in suites/ in a process of its own and prints one table. */
import { execFileSync } from "node:child_process";
import { readdirSync } from "node:fs";
import { basename } from "node:path";
import { parseArgs } from "node:util";
import { buildSync } from "esbuild";
import type { Row } from "./measure.js";

function runSuite(name: string): Row[] {
  console.error(`running ${name}`);
  const outfile = `bench/.build/${name}.js`;
  const entryPoints = [`./bench/suites/${name}.ts`];
  buildSync({ entryPoints, outfile, bundle: true, packages: "external", platform: "node", format: "esm" });
  const output = execFileSync(process.execPath, ["--expose-gc", outfile], {
    encoding: "utf8",
    stdio: ["ignore", "pipe", "inherit"],
  });
  return output
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
}

function isMet({ value, atLeast = -Infinity, atMost = Infinity }: Row): boolean {
  return value >= atLeast && value <= atMost;
}

function formatRow(row: Row): string {
  const amount = (value: number): string =>
    `${value.toLocaleString("en", { maximumSignificantDigits: 3 })}${/^[×%]/.test(row.unit) ? "" : " "}${row.unit}`;
  const least = row.atLeast === undefined ? "" : `≥ ${amount(row.atLeast)}`;
  const most = row.atMost === undefined ? "" : `≤ ${amount(row.atMost)}`;
  return `| ${row.work} | ${row.against ?? ""} | ${amount(row.value)} | ${[least, most].filter(Boolean).join(", ")}${isMet(row) ? "" : ", missed"} |`;
}

const { values, positionals } = parseArgs({ options: { json: { type: "boolean" } }, allowPositionals: true });
const suites = positionals.length > 0 ? positionals : readdirSync("bench/suites").map((file) => basename(file, ".ts"));
const rows = suites.flatMap(runSuite);
if (values.json)
  console.log(
    JSON.stringify(
      rows.map((row) => ({ ...row, met: isMet(row) })),
      null,
      2,
    ),
  );
else
  console.log(["| work | against | measured | goal |", "| --- | --- | --- | --- |", ...rows.map(formatRow)].join("\n"));
