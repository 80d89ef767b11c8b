import type { Outcome } from "../index.js";

/** The last side standing wins. Past the turn limit, with several left, the battle is a stalled draw. */
export function lastSideStanding(
  units: readonly { readonly hp: number; readonly team: string }[],
  isPastLimit: boolean,
): Outcome | undefined {
  let winner: string | null = null;
  for (const { hp, team } of units) {
    if (hp <= 0 || team === winner) continue;
    if (winner !== null) return isPastLimit ? { winner: null, stalled: true } : undefined;
    winner = team;
  }
  return { winner };
}
