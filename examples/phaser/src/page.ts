/** The controls and the words around the board. */
import type { Unit } from "./units.js";

const find = <Kind extends HTMLElement>(id: string): Kind => document.getElementById(id) as Kind;

export const board = find("board");
export const difficulty = find<HTMLSelectElement>("difficulty");
export const autoplay = find<HTMLInputElement>("autoplay");

export function showStatus(text: string): void {
  find("status").textContent = text;
}

export function addToLog({ team }: Unit, deed: string, reason = ""): void {
  const item = Object.assign(document.createElement("li"), { className: team, textContent: deed });
  item.append(Object.assign(document.createElement("small"), { textContent: reason }));
  find("log").prepend(item);
}
