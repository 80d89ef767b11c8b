/** Users' text must stay text. These would drive a terminal or turn a line round, or are not allowed in XML. */
export const UNPRINTABLE = /[\p{Cc}\p{Cs}\u202a-\u202e\u2066-\u2069\ufffe\uffff]/gu;

/** With a space for each such character, so that a drawing keeps its columns. */
export function printable(text: string): string {
  return String(text).replace(UNPRINTABLE, " ");
}
