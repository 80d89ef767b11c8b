/** SVG files, which carry a mark so that an earlier one may be replaced and a user's own art never is. */
import { existsSync, readFileSync } from "node:fs";
import { checkWritable, writeText } from "../node/write.js";

const MARK = "<!-- Drawn by Turnwise, which may replace this file. -->";

export function checkPictureFile(file: string): void {
  checkWritable(file);
  if (existsSync(file) && !readFileSync(file, "utf8").includes(`${MARK}</svg>`))
    throw new Error(`--svg would write over ${file}, which Turnwise did not draw. Give it another name.`);
}

export function writePicture(file: string, svg: string): void {
  checkPictureFile(file);
  writeText(file, svg.replace(/<\/svg>\s*$/, `${MARK}$&`));
}
