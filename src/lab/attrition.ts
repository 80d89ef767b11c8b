/** What battles cost a side: how long they took, what it had left and who fell. */
import { Binding, type Reader } from "../decide/binding.js";
import { type Battle, teamName } from "../play/battle.js";
import { entryIn } from "./entries.js";

/** How a side stood at a battle's start. */
export interface Lineup {
  readonly team: string;
  readonly units: number;
  /** Of all its units together, in a game with the unit fact `hp`. */
  readonly hp: number;
}

/** Sums over battles. All are whole numbers, so that they do not depend on how the battles were cut into jobs. */
export interface Attrition {
  steps: number;
  /** In a game with the world fact `round` or `turn`. */
  rounds: number;
  /** For each of `RESOURCES` that the side has: the thousandths left, over the battles that it won. */
  readonly left: [resource: string, thousandths: number][];
  readonly falls: [unit: string, battles: number][];
}

/** Unit facts that a battle uses up, each with the fact for its full amount. */
const RESOURCES = [
  ["hp", "maxHp"],
  ["mp", "maxMp"],
] as const;

export function emptyAttrition(): Attrition {
  return { steps: 0, rounds: 0, left: [], falls: [] };
}

export function addAttrition(sum: Attrition, more: Attrition): Attrition {
  sum.steps += more.steps;
  sum.rounds += more.rounds;
  for (const key of ["left", "falls"] as const)
    for (const [name, count] of more[key]) entryIn(sum[key], name, 0)[1] += count;
  return sum;
}

/** Reads a battle's units through its game's facts. */
export class Roster {
  private readonly binding: Binding;

  constructor(private readonly battle: Battle) {
    this.binding = new Binding(battle.game);
  }

  lineups(): Lineup[] {
    return this.battle.teams.map((team) => {
      const units = this.standing(teamName(team));
      return { team: teamName(team), units: units.length, hp: this.total(units, "hp") };
    });
  }

  /** Call it at the start. It returns what to call at the end, which gives the battle's attrition for that side. */
  follow(team: string): (hasWon: boolean) => Attrition {
    const { battle, binding } = this;
    const starters = this.standing(team);
    const names = starters.map((unit, place) => String(binding.unitName(unit, battle.state, unit) ?? `#${place + 1}`));
    const full = RESOURCES.map(([fact, most]) => this.total(starters, most) || this.total(starters, fact));
    return (hasWon) => {
      const standing = this.standing(team);
      const survivors = starters.map((unit) => binding.findAmong(standing, unit));
      const left = RESOURCES.flatMap(([fact], index): Attrition["left"] => {
        const amount = this.total(
          survivors.filter((unit) => unit !== undefined),
          fact,
        );
        return hasWon && full[index] > 0 ? [[fact, Math.round((1000 * amount) / full[index])]] : [];
      });
      // Units that share a name count as one, which has fallen if any of them has.
      const fallen = new Set(names.filter((_, place) => survivors[place] === undefined));
      return { steps: battle.steps, rounds: this.round(), left, falls: [...fallen].map((name) => [name, 1]) };
    };
  }

  private standing(team: string): unknown[] {
    const { battle, binding } = this;
    const isStanding = (unit: unknown): boolean =>
      Boolean(binding.alive(unit, battle.state, unit)) && (this.read("unit", "hp", unit) ?? 1) > 0;
    const units = battle.game.units?.(battle.state) ?? [];
    return units.filter((unit) => teamName(battle.teamOf(unit)) === team && isStanding(unit));
  }

  private total(units: readonly unknown[], fact: string): number {
    return units.reduce((sum: number, unit) => sum + (this.read("unit", fact, unit) ?? 0), 0);
  }

  private round(): number {
    const [unit] = this.battle.game.units?.(this.battle.state) ?? [];
    return Math.round(this.read("world", "round", unit) ?? this.read("world", "turn", unit) ?? 0);
  }

  private read(kind: "unit" | "world", fact: string, unit: unknown): number | undefined {
    const { state } = this.battle;
    const reader = this.binding.facts[kind].get(fact) as Reader | undefined;
    try {
      const value = kind === "unit" ? reader?.(unit, state, unit) : reader?.(state, unit);
      return Number.isFinite(value) ? (value as number) : undefined;
    } catch {
      // A fact may make sense only during a decision.
      return undefined;
    }
  }
}
