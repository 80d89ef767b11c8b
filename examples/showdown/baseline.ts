/**
 * The yardstick: the published rules of poke-env's SimpleHeuristicsPlayer. It takes the first rule that applies, and
 * ties go to the first choice. In poke-env 0.16 a wrong comparison keeps the set-up rule from firing, so "the
 * baseline" has that rule off and "the mended baseline" has it on.
 */
import type { BoostID, StatIDExceptHP } from "@pkmn/sim";
import type { Choice } from "./choices.js";
import { effectiveness, listedAccuracy, type Move } from "./dex.js";
import type { Fighter } from "./fighter.js";
import { highest } from "./highest.js";
import type { Scene } from "./seat.js";

const HAZARDS = ["spikes", "stealthrock", "stickyweb", "toxicspikes"];
const HAZARD_REMOVERS = ["rapidspin", "defog"];

export function baselineChoice(scene: Scene, { mended }: { mended: boolean }): Choice | undefined {
  const { self, lastFoe: foe, choices } = scene;
  if (!foe) return choices[0];
  const bench = choices.filter(({ command }) => command.startsWith("switch"));
  const moves = choices.flatMap((choice) =>
    choice.action.move && !choice.tera ? [{ choice, move: choice.action.move }] : [],
  );

  if (moves.length === 0 || (bench.some(({ fighter }) => matchup(fighter, foe) > 0) && wantsOut(self, foe))) {
    return highest(bench, ({ fighter }) => matchup(fighter, foe)) ?? choices[0];
  }

  const hazard = moves.find(({ move }) => tendsHazards(move, scene, foe));
  if (hazard) return hazard.choice;

  if (mended && self.hp === 1 && matchup(self, foe) > 0) {
    const setUp = moves.find(({ move }) => setsUp(move, self));
    if (setUp) return setUp.choice;
  }

  const { choice, move } = highest(moves, ({ move }) => attackValue(move, self, foe)) ?? moves[0];
  const withTera = choices.find(({ action, tera }) => tera && action === choice.action);
  if (!withTera?.tera) return choice;
  const gain = (effectiveness(move.type, foe.types) * defence([withTera.tera], foe)) / defence(self.types, foe);
  return gain > 1 ? withTera : choice;
}

function matchup(ours: Fighter, foe: Fighter): number {
  const best = (from: Fighter, to: Fighter): number =>
    Math.max(...from.types.map((type) => effectiveness(type, to.types)));
  const faster = Math.sign(ours.species.baseStats.spe - foe.species.baseStats.spe);
  return best(ours, foe) - best(foe, ours) + 0.1 * faster + 0.4 * (ours.hp - foe.hp);
}

function wantsOut(self: Fighter, foe: Fighter): boolean {
  const { atk, spa } = self.stats ?? self.species.baseStats;
  const sunk = (stat: BoostID): boolean => (self.stages[stat] ?? 0) <= -3;
  const blunted = (sunk("atk") && atk >= spa) || (sunk("spa") && spa >= atk);
  return sunk("def") || sunk("spd") || blunted || matchup(self, foe) < -2;
}

function tendsHazards(move: Move, { self, team, foesLeft, conditions }: Scene, foe: Fighter): boolean {
  if (HAZARDS.includes(move.id)) return foesLeft >= 3 && !(move.id in conditions[foe.team]);
  if (!HAZARD_REMOVERS.includes(move.id)) return false;
  return Object.keys(conditions[self.team]).length > 0 && team.filter(({ hp }) => hp > 0).length >= 2;
}

function setsUp(move: Move, self: Fighter): boolean {
  const boosts = Object.entries(move.boosts ?? {}) as [BoostID, number][];
  return (
    move.target === "self" &&
    boosts.reduce((sum, [, stages]) => sum + stages, 0) >= 2 &&
    boosts.some(([stat, stages]) => stages > 0 && (self.stages[stat] ?? 0) < 6)
  );
}

/** The published formula, which reads +1 as double. */
function statEstimate(fighter: Fighter, stat: StatIDExceptHP): number {
  const stage = fighter.stages[stat] ?? 0;
  return (2 * fighter.species.baseStats[stat] + 36) * (stage > 1 ? (2 + stage) / 2 : 2 / (2 - stage));
}

function expectedHits({ id, multihit = 1 }: Move): number {
  if (id === "triplekick" || id === "tripleaxel") return 5.23;
  return typeof multihit === "number" ? multihit : 19 / 6;
}

function attackValue(move: Move, self: Fighter, foe: Fighter): number {
  const [attack, guard] = move.category === "Physical" ? (["atk", "def"] as const) : (["spa", "spd"] as const);
  const ratio = statEstimate(self, attack) / statEstimate(foe, guard);
  const sameType = self.types.includes(move.type) ? 1.5 : 1;
  return (
    move.basePower * listedAccuracy(move) * effectiveness(move.type, foe.types) * sameType * ratio * expectedHits(move)
  );
}

/** How well `types` stand up to the foe's own, an immunity counting as 8. */
function defence(types: readonly string[], foe: Fighter): number {
  return Math.min(...foe.types.map((type) => 1 / (effectiveness(type, types) || 1 / 8)));
}
