import { readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

/** The folder of this copy of Turnwise. */
export const PACKAGE = fileURLToPath(new URL("../..", import.meta.url));
export const VERSION: string = JSON.parse(readFileSync(join(PACKAGE, "package.json"), "utf8")).version;
