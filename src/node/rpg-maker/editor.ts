/** A project as a module for the editor: its files as data, and the code that plays them. */
import { fileURLToPath } from "node:url";
import { selectionOf } from "./folder.js";
import { readProject } from "./project.js";

const BROWSER_ENTRY = fileURLToPath(new URL("../../../dist/rpg-maker/headless/browser.js", import.meta.url));

export interface ProjectModule {
  /** Its default export is the selected troop's game, and `encounter(id)` gives any troop's. */
  readonly code: string;
  readonly encounters: readonly { readonly id: string; readonly title: string }[];
}

export function projectModule(name: string): ProjectModule {
  const { project, texts } = readProject(name);
  const selection = selectionOf(name);
  // A wrong troop or actor is told in the terminal, before the editor opens.
  project.game(selection);
  const code = `import { openInBrowser } from ${JSON.stringify(BROWSER_ENTRY)};
const project = openInBrowser(${JSON.stringify(Object.fromEntries(texts))}, ${JSON.stringify([...project.skipped])});
const selection = ${JSON.stringify(selection)};
export const encounter = (troop) => project.game({ ...selection, troop });
export default project.game(selection);`;
  return { code, encounters: project.troops.map(({ id, name }) => ({ id: String(id), title: `${id} ${name}` })) };
}
