import { expect, test } from "vitest";
import { keepLineEnds } from "./line-ends.js";

test.each([
  ["a\r\nb\nc\r\nd\n", "a\nb\nC\nd\n", "a\r\nb\nC\r\nd\n"],
  ["\ufeffa\r\nb", "new\na\nb\nc", "\ufeffnew\r\na\r\nb\r\nc"],
  ["a\rb\r", "a\nb\n", "a\rb\r"],
  ["a\nb\r\nc\n", "a\nc\n", "a\nc\n"],
  ["", "a\n", "a\n"],
])("%j edited to %j is saved as %j", (original, edited, saved) => expect(keepLineEnds(original, edited)).toBe(saved));
