/** Holds the floors of docs/architecture.md. */
import { join, relative, sep } from "node:path";
import { expect, it } from "vitest";
import { importsIn } from "./imports.js";

const FLOORS = [
  ["math", "generated"],
  ["brain", "grid", "forecast"],
  ["decide", "formats"],
  ["play", "situation"],
  ["rpg", "tactics", "search", "inspect"],
  ["games", "lab", "rpg-maker"],
  ["node", "script"],
  ["cli"],
];

const floorOf = (folder) => FLOORS.findIndex((folders) => folders.includes(folder));
const HIGHEST_PORTABLE = floorOf("lab");
const folderOf = (file) =>
  relative("src", file)
    .split(sep)[0]
    .replace(/^index\.[jt]s$/, "search");

const imports = importsIn("src");

it("gives every folder a floor", () => {
  expect(imports.length).toBeGreaterThan(100);
  expect(imports.filter(({ file }) => floorOf(folderOf(file)) < 0)).toEqual([]);
});

it("imports only from floors below", () => {
  const crossing = imports.filter(({ file, target }) => target && folderOf(target) !== folderOf(file));
  expect(crossing.filter(({ file, target }) => floorOf(folderOf(target)) >= floorOf(folderOf(file)))).toEqual([]);
});

it("keeps Node out of the portable floors, and YAML out of the core", () => {
  expect(
    imports.filter(({ file, module }) => module.startsWith("node:") && floorOf(folderOf(file)) <= HIGHEST_PORTABLE),
  ).toEqual([]);
  expect(
    imports.filter(({ file, module }) => module === "yaml" && ["brain", "decide"].includes(folderOf(file))),
  ).toEqual([]);
});

it("builds the reference games on the kits' public entries", () => {
  const intoKits = imports.filter(
    ({ file, target }) =>
      target &&
      folderOf(file) === "games" &&
      floorOf(folderOf(target)) === floorOf("rpg") &&
      target !== join("src", "index.js"),
  );
  expect(intoKits.filter(({ target }) => !/^src.\w+.index\.js$/.test(target))).toEqual([]);
});

it.each(["examples", "bench"])("has %s use the package by its public entries only", (root) => {
  expect(importsIn(root).filter(({ target }) => /^(src|dist)\b/.test(target ?? ""))).toEqual([]);
});
