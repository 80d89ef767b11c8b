/** No files in src/ import each other in a circle, types included, so each can be understood before those that use it. */
import { dirname, sep } from "node:path";
import { expect, it } from "vitest";
import { importsIn } from "./imports.js";

/** The folders that still have a circle. */
const EXCEPTIONS = ["src/lab"];

/** One circle for each import that leads back to a file on the way to it. */
function circlesIn(imports) {
  const circles = [];
  const done = new Set();
  const follow = (file, way) => {
    if (way.includes(file)) circles.push(way.slice(way.indexOf(file)));
    else if (!done.has(file)) {
      for (const { target } of imports.filter((other) => other.file === file && other.target))
        follow(target.replace(/\.js$/, ".ts"), [...way, file]);
      done.add(file);
    }
  };
  for (const { file } of imports) follow(file, []);
  return circles;
}

it("finds a circle where there is one", () => {
  const imports = ["ab", "bc", "ca", "ad", "bd"].map(([from, to]) => ({ file: `${from}.ts`, target: `${to}.js` }));
  expect(circlesIn(imports)).toEqual([["a.ts", "b.ts", "c.ts"]]);
});

it("has no files that import each other in a circle", () => {
  const isExcepted = (file) =>
    EXCEPTIONS.some((folder) => `${dirname(file).replaceAll(sep, "/")}/`.startsWith(`${folder}/`));
  const circles = circlesIn(importsIn("src")).filter((circle) => !circle.every(isExcepted));
  expect(circles.map((circle) => circle.join(" → "))).toEqual([]);
});
