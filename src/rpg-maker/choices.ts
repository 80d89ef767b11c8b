/**
 * Where Turnwise meets the engine, in the plugin and the lab alike. The engine always draws its own actions first. Then
 * each one that a brain may change is handed on as a choice, among the skills that the engine itself drew from.
 */
import type { GameEvent } from "../decide/play.js";
import { deriveSeed, Random, TWO_TO_32 } from "../math/random.js";
import { type ActionPattern, type Actor, type Battler, type Engine, extend, withDice } from "./engine.js";
import type { Choice, Fight, Fighter } from "./fight.js";
import type { Skill } from "./skills.js";

export interface Host {
  /** The battle, with its facts up to date, or `undefined` if this battler is left to the engine. */
  fightFor(battler: Battler): Fight | undefined;
  /** The percentage of enemies' actions that brains decide. */
  share(): number;
  choose(choice: Choice, fight: Fight, seed: number): void;
  observe(event: (fight: Fight) => GameEvent<Fighter>): void;
  /** Runs Turnwise's own part of a hook. */
  guard(battler: Battler, work: () => void): void;
}

/** The engine drops actions rated this far below the best, and draws the rest by how far above that line they are. */
const RATING_RANGE = 3;
/** What multiplies the score of a skill that the engine would almost never draw. Its favourite gets 1. */
const LEAST_LEAN = 0.8;

/** How often the engine draws each skill, by its number. */
function engineWeights(patterns: readonly ActionPattern[]): Map<number, number> {
  const zero = Math.max(...patterns.map(({ rating }) => rating)) - RATING_RANGE;
  const weights = new Map<number, number>();
  for (const { skillId, rating } of patterns)
    if (rating > zero) weights.set(skillId, (weights.get(skillId) ?? 0) + rating - zero);
  return weights;
}

/** A skill of unknown worth is a brain's to choose only if that brain calls it by name. */
function isJudged(skill: Skill, { profile: { named } }: Fighter): boolean {
  return !skill.unjudged || named.has(skill.id) || skill.tags.some((tag) => named.has(tag));
}

/**
 * If the engine drew a skill that cannot be judged, it stays, and is at most aimed. Otherwise all such skills are left
 * out. So each keeps exactly the chance that the engine gave it.
 */
function offersFor(fighter: Fighter, drawn: Skill, weights: Map<number, number>, fight: Fight): Map<Skill, number> {
  if (!isJudged(drawn, fighter)) return new Map(drawn.isAimed && drawn.hasFormula ? [[drawn, 1]] : []);
  const most = Math.max(...weights.values());
  const offers = new Map<Skill, number>();
  for (const [id, weight] of weights) {
    const skill = fight.database.skills[id];
    if (!skill || !isJudged(skill, fighter)) continue;
    // The stock rules are weighted by this, so at 0 a scripted skill is left to the rules that name it.
    offers.set(skill, skill.unjudged ? 0 : LEAST_LEAN + ((1 - LEAST_LEAN) * weight) / most);
  }
  return offers;
}

/**
 * Taunts and hiding work through the target rate, which the engine draws by. So an enemy notices each battler with the
 * chance of its rate against the highest on its side, and aims only at those that it has noticed.
 */
function overlookedBy({ team }: Fighter, fight: Fight, random: Random): Set<Battler> {
  const overlooked = new Set<Battler>();
  if (team === "party") return overlooked;
  for (const side of ["party", "troop"]) {
    const living = fight.fighters.filter((it) => it.alive && it.team === side);
    const rates = fight.ask(() => living.map(({ double }) => double.tgr));
    const highest = Math.max(...rates);
    for (const [index, { battler }] of living.entries())
      if (!random.chance(rates[index] / highest)) overlooked.add(battler);
  }
  return overlooked;
}

export function hookChoices(engine: Engine, host: Host): void {
  /** Turnwise's luck comes from the rolls that the engine makes anyway, so the game's dice are never disturbed. */
  function afterEngine(battler: Battler, original: () => void, weightsOf: () => Map<number, number>): void {
    const { random: dice } = engine.Math;
    let seed = 0;
    const overheard = (): number => {
      const roll = dice();
      seed = deriveSeed(seed, Math.floor(roll * TWO_TO_32));
      return roll;
    };
    withDice(engine, overheard, original);
    host.guard(battler, () => {
      // Whatever a confused battler chose, the engine has it attack blindly.
      const fight = battler.isConfused() ? undefined : host.fightFor(battler);
      if (!fight) return;
      const fighter = fight.fighterOf(battler);
      const random = new Random(seed);
      const share = fighter.profile.share ?? (battler.isActor() ? 100 : host.share());
      fight.orders = fight.orders.filter(({ unit }) => unit !== fighter);
      const weights = fight.ask(weightsOf);
      for (let index = 0; index < battler.numActions(); index++) {
        const action = battler.action(index);
        const drawn = fight.database.skills[action.item()?.id ?? 0];
        // Another plugin may have put in an item, or a skill of its own choosing.
        if (!drawn || drawn.data !== action.item() || !weights.has(drawn.data.id)) continue;
        const offers = offersFor(fighter, drawn, weights, fight);
        if (offers.size === 0 || !random.chance(share / 100)) continue;
        host.choose({ fighter, action, index, offers, overlooked: overlookedBy(fighter, fight, random) }, fight, seed);
      }
    });
  }

  extend(engine.Game_Enemy.prototype, "selectAllActions", (enemy, original, patterns) =>
    afterEngine(enemy, original, () => engineWeights(Array.from(patterns))),
  );
  extend(engine.Game_Actor.prototype, "makeAutoBattleActions", (actor: Actor, original) =>
    afterEngine(actor, original, () => new Map(Array.from(actor.makeActionList(), (it) => [it.item()?.id ?? 0, 1]))),
  );
  extend(engine.Game_Action.prototype, "apply", (action, original, target) => {
    const returned = original();
    const attacker = action.subject();
    host.guard(target, () => {
      if (attacker.isActor() === target.isActor()) return;
      host.observe((fight) => {
        const skill = fight.database.skills[action.item()?.id ?? 0];
        const used = skill?.data === action.item() ? skill : undefined;
        return {
          type: "attack",
          attacker: fight.fighterOf(attacker),
          target: fight.fighterOf(target),
          action: used,
          missed: !target.result().isHit(),
        };
      });
    });
    return returned;
  });
}
