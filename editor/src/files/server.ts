/** The page's side of `turnwise edit`. A static site has no server, and never calls these. */
import type { FileKind } from "turnwise/formats";
import { messageOf } from "../ui/toasts.js";

export interface Listed {
  readonly path: string;
  readonly kind: FileKind;
  readonly version: string;
  readonly isReadOnly: boolean;
  /** Only brains are listed with their text. */
  readonly text?: string;
  /** For a situation that expects something: the brain that it names. */
  readonly test?: { readonly brain?: string };
}

type Read = Listed & { readonly text: string };

export interface Listing {
  readonly id: string;
  readonly name: string;
  /** The name of the user's own game, if one was given. */
  readonly game?: string;
  /** Its other battles, such as the troops of an RPG Maker project. */
  readonly encounters?: readonly { readonly id: string; readonly title: string }[];
  readonly files: readonly Listed[];
  /** Why some files are missing from the list. */
  readonly warnings?: readonly string[];
}

export const isServed = "served" in document.documentElement.dataset;

async function ask<Answer>(address: string, request?: RequestInit): Promise<Answer> {
  const response = await fetch(address, request).catch(() => {
    throw new Error("The editor's server does not answer. Start it again: your work is kept in this browser.");
  });
  const answer = await response.json();
  if (!response.ok) throw new Error(answer.error);
  return answer;
}

const addressOf = (path: string): string => `api/files/${path.split("/").map(encodeURIComponent).join("/")}`;

export function listFolder(): Promise<Listing> {
  return ask("api/folder");
}

export function readFile(path: string): Promise<Read> {
  return ask(addressOf(path));
}

/** Fails unless `version` is the one on disk or, with no version, the file is new. */
export function writeFile(path: string, text: string, version?: string): Promise<Read> {
  return ask(addressOf(path), { method: "PUT", body: text, headers: version ? { "if-match": version } : {} });
}

/** Fails unless `version` is the one on disk. */
export function deleteTest(path: string, version: string): Promise<unknown> {
  return ask(addressOf(path), { method: "DELETE", headers: { "if-match": version } });
}

/** An error's message, after its file and line if it was thrown in the user's game. */
export async function describeError(error: unknown): Promise<string> {
  const frames = [...String((error as Error | undefined)?.stack).matchAll(/\/game\.js:(\d+:\d+)/g)].map(([, at]) => at);
  const { place } =
    frames.length > 0 ? await ask<{ place?: string }>(`api/place/${frames}`).catch(() => ({ place: "" })) : {};
  return `${place ? `${place}: ` : ""}${messageOf(error)}`;
}
