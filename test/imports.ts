/** Who imports whom, for the tests of the project's shape. */
import { readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";

export interface Import {
  readonly file: string;
  readonly module: string;
  /** The path that a relative import leads to, with the `.js` that it is written with. */
  readonly target?: string;
}

/** Every import under `root`, of types too, but for those of tests. */
export function importsIn(root: string): Import[] {
  const files = readdirSync(root, { recursive: true, encoding: "utf8" }).filter(
    (file) => /(?<!\.test|\.fixture)\.tsx?$/.test(file) && !/node_modules|\.build/.test(file),
  );
  return files.flatMap((name) => {
    const file = join(root, name);
    const named = [
      ...readFileSync(file, "utf8").matchAll(/(?:^(?:import|export|\}) (?:[^"`\n]*from )?|import\()"([^"]+)"/gm),
    ];
    return named.map(([, module]) => ({
      file,
      module,
      target: module.startsWith(".") ? join(dirname(file), module) : undefined,
    }));
  });
}
