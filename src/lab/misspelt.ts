/** Finds the skills and statuses that a brain misspells, where the game lists none to check them against. */
import type { Expression } from "../brain/expression.js";
import type { Fault } from "../brain/fault.js";
import { likelyMeant } from "../brain/nearest.js";
import type { LoadedBrain } from "../decide/compile/load.js";

function quotedIn(expression: Expression): { readonly name: string; readonly at: number }[] {
  if (expression.kind === "call") return expression.args.flatMap(quotedIn);
  const isText = expression.kind === "value" && typeof expression.value === "string";
  return isText ? [{ name: String(expression.value), at: expression.at }] : [];
}

/**
 * `seen` has the ids, tags and texts that some battles showed. Other battles may show others, so only a name that is
 * close to one of them is suspect, and only in the brain's own file.
 */
export function misspeltNames(brain: LoadedBrain, seen: ReadonlySet<string>): Fault[] {
  const { actions, tags = [] } = brain.binding.game;
  const listed = brain.binding.vocabulary() ?? new Set(tags);
  const written = brain
    .presets()
    .flatMap(({ program: { rules, contents } }) => [
      ...(actions ? [] : rules)
        .flatMap(({ model }) => model.actions ?? [])
        .map(({ value, place }) => ({ name: value, place, spot: undefined })),
      ...contents.formulas.flatMap(({ expression, place, offset }) =>
        quotedIn(expression).map(({ name, at }) => ({ name, place, spot: offset + at })),
      ),
    ]);
  return written.flatMap(({ name, place, spot }) => {
    const isSuspect = place.source === brain.source && name.length > 2 && !seen.has(name) && !listed.has(name);
    const meant = isSuspect && likelyMeant(name, [...seen]);
    // Where the game lists its actions, `checkBrain` has seen to those.
    if (!meant || (actions && listed.has(meant))) return [];
    const message = `the battles never showed "${name}". Did you mean "${meant}"? If not, add it to the game's "tags"`;
    return { ...place.fault(message, spot), warning: true };
  });
}
