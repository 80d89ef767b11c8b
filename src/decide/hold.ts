/** What an earlier decision means for this one: one that is held is given again, and those refused are left out. */
import type { AgentDecision } from "./decision.js";
import { holds, number } from "./evaluate.js";
import { attempt } from "./explain/compare.js";
import { MATCH, OptionFinder, type OptionKey } from "./match.js";
import type { Held } from "./memory.js";
import type { Turn } from "./turn.js";

/** However a game changes its options between refusals, the turn ends after this many more than it has options. */
const SPARE_REFUSALS = 100;
/** How often a refused option may go missing from one place before the like in that place is taken for it. */
const MOST_LOSSES = 3;

function hasLivingTarget({ binding, units, options, state, self }: Turn, option: number): boolean {
  const slot = options.targetSlots[option];
  return slot === 0 || Boolean(binding.alive(units.all[slot], state, self));
}

export function hold({ index, rule }: AgentDecision, turn: Turn, from: number): Held {
  const option = new OptionFinder(turn.binding, turn.options).keyOf(turn.options.at(index), index);
  return { from, option, rule, hadLivingTarget: hasLivingTarget(turn, index) };
}

/** The held option, or −1 if the game no longer offers it or its target has fallen. */
export function findHeld(held: Held, turn: Turn): number {
  const finder = new OptionFinder(turn.binding, turn.options);
  let option = finder.find(held.option, MATCH.same);
  if (option < 0) {
    // One that differs only in its numbers may be another, so it must pass the rule's conditions.
    option = finder.find(held.option, MATCH.renumbered);
    const conditions = turn.program.rules.find(({ name }) => name === held.rule)?.conditions ?? [];
    try {
      if (option < 0 || !conditions.every(({ node }) => holds(node, turn, option))) return -1;
    } catch {
      // Deciding anew meets the same fault, and says where it lies.
      return -1;
    }
  }
  return hasLivingTarget(turn, option) === held.hadLivingTarget ? option : -1;
}

/**
 * The intended option, whatever its rule would now say. If its target has gone, it is the option of the same action that
 * suits the rule best: by the conditions that it passes, and then by its score. It is −1 if there is none.
 */
export function findIntended(intent: Held, turn: Turn): number {
  const { options } = turn;
  const same = new OptionFinder(turn.binding, options).find(intent.option, MATCH.alike);
  if (same >= 0 && hasLivingTarget(turn, same) === intent.hadLivingTarget) return same;
  const rule = turn.program.rules.find(({ name }) => name === intent.rule);
  let [found, mostPassed, highest] = [-1, -1, 0];
  for (let option = 0; rule && option < options.count; option++) {
    if (options.batchOf(option).claim.id !== intent.option.action || !holds(rule.hasTarget, turn, option)) continue;
    const passed = rule.conditions.filter(({ node }) => attempt(() => holds(node, turn, option))).length;
    const score = attempt(() => number(rule.score.value, turn, option)) ?? 0;
    if (passed > mostPassed || (passed === mostPassed && score > highest))
      [found, mostPassed, highest] = [option, passed, score];
  }
  return found;
}

/**
 * Marks the refused options. One that is not found has gone, and what is in its place may be another card. If that keeps
 * happening, it is one option with a field that changes, such as a serial number.
 */
export function findRefused(refusals: readonly Pick<AgentDecision, "option" | "index">[], turn: Turn): Uint8Array {
  const refused = new Uint8Array(turn.options.count);
  if (refusals.length > refused.length + SPARE_REFUSALS) return refused.fill(1);
  const finder = new OptionFinder(turn.binding, turn.options);
  const lost = new Map<number, OptionKey[]>();
  for (const { option, index } of refusals) {
    if (!option) continue;
    const key = finder.keyOf(option, index);
    let found = finder.find(key, MATCH.same, refused);
    if (found < 0) {
      const earlier = lost.get(index) ?? [];
      const losses = earlier.filter(
        (it) => it.action === key.action && it.target === key.target && it.cell === key.cell,
      );
      if (losses.length === MOST_LOSSES - 1) found = finder.find(key, MATCH.alike, refused);
      earlier.push(key);
      lost.set(index, earlier);
    }
    if (found >= 0) refused[found] = 1;
  }
  return refused;
}
