import { expect, test } from "vitest";
import { History } from "./history.js";
import { merge } from "./merge.js";

test.each([
  ["a\nb\nc\n", "A\nb\nc\n", "a\nb\nc\nd\n", "A\nb\nc\nd\n"],
  ["a\nb\n", "a\nB\n", "A\nb\n", "A\nB\n"],
  ["a\n", "a\nmine", "a\ntheirs\n", "a\nmine\ntheirs\n"],
  ["a\nb\n", "a\nB\n", "a\nB\n", "a\nB\n"],
  ["a\nb\n", "a\nB\n", "a\nC\n", undefined],
])("%j, changed to %j and to %j, merges as %j", (base, mine, theirs, merged) => {
  expect(merge(base, mine, theirs)).toBe(merged);
});

test("undoing keeps what someone else has changed, even on a line that was edited", () => {
  const history = new History();
  history.record("a: 1\nb: 1\n");
  history.record("a: 2\nb: 1\n");
  history.rebase("a: 2\nb: 2\n", "a: 3\nb: 2\nc: 1\n");
  const undone = history.step("past", "a: 3\nb: 2\nc: 1\n");
  expect(undone).toBe("a: 3\nb: 1\nc: 1\n");
  expect(history.step("past", undone)).toBe(undone);
});
