/** Damage ranges and speeds from @smogon/calc, for Pokémon as a player sees them. */
import * as calc from "@smogon/calc";
import { getFinalSpeed } from "@smogon/calc/dist/mechanics/util.js";
import { dex, type Move } from "./dex.js";
import type { Fighter, Team } from "./fighter.js";
import { remembered } from "./remembered.js";
import type { Scene } from "./seat.js";

const generation = calc.Generations.get(9);

/** Random battles give every stat the same training, so a foe's stats follow from its species and level. */
const TRAINING = { hp: 85, atk: 85, def: 85, spa: 85, spd: 85, spe: 85 };
const NO_STAGES = { hp: 0, atk: 0, def: 0, spa: 0, spd: 0, spe: 0 };
const STATS = ["atk", "def", "spa", "spd", "spe"] as const;

/** The calculator would apply these boosts again, on top of the stages that the stream has reported. */
const ALREADY_APPLIED = /^(download|embodyaspect)/;

/** Shares of the defender's full HP. */
export interface Range {
  readonly min: number;
  readonly max: number;
}

export const NO_DAMAGE: Range = { min: 0, max: 0 };

/** The calculator clones its arguments on every call, deeply and slowly. These copy only the parts that it writes to. */
const COMBATANT: calc.Pokemon = Object.assign(Object.create(calc.Pokemon.prototype), {
  clone(this: calc.Pokemon): calc.Pokemon {
    const copy = Object.setPrototypeOf({ ...this }, COMBATANT);
    copy.boosts = { ...this.boosts };
    copy.stats = { ...this.stats };
    copy.rawStats = { ...this.rawStats };
    return copy;
  },
});
const ATTACK: calc.Move = Object.assign(Object.create(calc.Move.prototype), {
  clone(this: calc.Move): calc.Move {
    return Object.setPrototypeOf({ ...this, flags: { ...this.flags } }, ATTACK);
  },
});

const blanks = new Map<string, calc.Pokemon>();
const attacks = new Map<string, calc.Move>();

function blankOf({ species, level }: Fighter): calc.Pokemon {
  return remembered(blanks, `${species.id} ${level}`, () => {
    // The overrides stand in for cosmetic formes, which the calculator does not list.
    const { name, baseStats, weightkg, nfe } = species;
    const overrides = { name, baseStats, weightkg, nfe } as calc.Pokemon["species"];
    return new calc.Pokemon(generation, name, { level, evs: TRAINING, overrides });
  });
}

function attackOf(move: Move, attacker: Fighter): calc.Move {
  const hits = Array.isArray(move.multihit) && attacker.item === "loadeddice" ? 4 : undefined;
  const ability = attacker.ability === "skilllink" ? "Skill Link" : undefined;
  return remembered(attacks, `${move.id} ${hits} ${ability}`, () => {
    return Object.setPrototypeOf({ ...new calc.Move(generation, move.name, { hits, ability }) }, ATTACK);
  });
}

/** Answers for one scene, each worked out once. */
export class Calculator {
  private readonly combatants = new Map<Fighter, calc.Pokemon>();
  private readonly ranges = new Map<Fighter, Map<Fighter, Map<string, Range>>>();
  private readonly fields: Record<Team, calc.Field>;

  constructor(private readonly scene: Scene) {
    this.fields = { p1: this.fieldOf("p1", "p2"), p2: this.fieldOf("p2", "p1") };
  }

  damage(attacker: Fighter, move: Move, defender: Fighter): Range {
    if (move.category === "Status") return NO_DAMAGE;
    const byDefender = remembered(this.ranges, attacker, () => new Map<Fighter, Map<string, Range>>());
    const byMove = remembered(byDefender, defender, () => new Map<string, Range>());
    return remembered(byMove, move.id, () => this.calculate(attacker, move, defender));
  }

  speed(fighter: Fighter): number {
    const field = this.fields[fighter.team];
    return getFinalSpeed(generation, this.combatant(fighter), field, field.attackerSide);
  }

  maxHp(fighter: Fighter): number {
    return this.combatant(fighter).maxHP();
  }

  private calculate(attacker: Fighter, move: Move, defender: Fighter): Range {
    const target = this.combatant(defender);
    const field = this.fields[attacker.team];
    const [min, max] = calc
      .calculate(generation, this.combatant(attacker), target, attackOf(move, attacker), field)
      .range();
    return { min: min / target.maxHP(), max: max / target.maxHP() };
  }

  private combatant(fighter: Fighter): calc.Pokemon {
    return remembered(this.combatants, fighter, () => {
      const { ability = "", item = "", volatiles } = fighter;
      const blank = blankOf(fighter);
      const stats = fighter.stats ?? blank.rawStats;
      const teammates = fighter.team === this.scene.self.team ? this.scene.team : this.scene.foes;
      return Object.setPrototypeOf(
        {
          ...blank,
          types: fighter.terastallized ? fighter.species.types : fighter.types,
          teraType: fighter.terastallized,
          ability: ALREADY_APPLIED.test(ability) ? undefined : dex.abilities.get(ability).name,
          abilityOn: volatiles.includes(ability) || (ability === "unburden" && item === ""),
          boostedStat: STATS.find((stat) => volatiles.includes(ability + stat)),
          item: dex.items.get(item).name,
          alliesFainted: teammates.filter(({ hp }) => hp === 0).length,
          stats,
          rawStats: stats,
          boosts: { ...NO_STAGES, ...fighter.stages },
          originalCurHP: Math.max(1, Math.round(fighter.hp * stats.hp)),
          status: fighter.status,
        },
        COMBATANT,
      );
    });
  }

  private fieldOf(attacker: Team, defender: Team): calc.Field {
    const { weather, terrain, conditions } = this.scene;
    const { reflect, lightscreen, auroraveil } = conditions[defender];
    return new calc.Field({
      weather,
      terrain,
      attackerSide: { isTailwind: "tailwind" in conditions[attacker] },
      defenderSide: { isReflect: !!reflect, isLightScreen: !!lightscreen, isAuroraVeil: !!auroraveil },
    });
  }
}
