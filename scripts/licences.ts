/** The notices that must travel with a bundle. */
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";

/** The licence of each package that one of these files belongs to. */
export function licencesOf(files: Iterable<string>): string {
  const folders = [...files].flatMap((file) => /^.*node_modules[\\/](@[^\\/]+[\\/])?[^\\/]+/.exec(file)?.[0] ?? []);
  const notices = [...new Set(folders)].sort().map((folder) => {
    const { name, license, author } = JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));
    const file = readdirSync(folder).find((candidate) => /^licen[cs]e/i.test(candidate));
    const text = file ? readFileSync(join(folder, file), "utf8").trim() : `${license}, by ${author?.name ?? author}`;
    return `${name}\n\n${text}`;
  });
  return notices.join("\n\n");
}
