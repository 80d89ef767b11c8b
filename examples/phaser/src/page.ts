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

export function clearLog(): void {
  find("log").replaceChildren();
}

/** Shows the button beside the status, until it is clicked or the function that this returns is called. */
export function offerButton(label: string, onClick: () => void): () => void {
  const button = find<HTMLButtonElement>("button");
  const hide = (): void => void Object.assign(button, { hidden: true });
  const onclick = (): void => {
    hide();
    onClick();
  };
  Object.assign(button, { textContent: label, hidden: false, onclick });
  return hide;
}
