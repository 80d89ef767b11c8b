/** No files in src/ import each other in a circle, types included, so each can be understood before those that use it. */
import { expect, it } from "vitest";
import { importsIn } from "./imports.js";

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
  expect(circlesIn(importsIn("src")).map((circle) => circle.join(" → "))).toEqual([]);
});
