// Your game, as it is today.
export class Spell {
  constructor(
    readonly name: string,
    readonly power: number,
    readonly mana = 0,
    readonly element?: string,
    readonly heals = false,
  ) {}
}

export class Creature {
  mana = 10;
  constructor(
    readonly name: string,
    readonly side: string,
    public life: number,
    readonly fullLife: number,
    readonly spells: Spell[] = [],
    readonly weakness?: string,
  ) {}

  damageFrom(spell: Spell): number {
    return spell.element && spell.element === this.weakness ? 2 * spell.power : spell.power;
  }
}

const spells = [new Spell("Bite", 8), new Spell("Ember", 12, 4, "fire"), new Spell("Mend", 20, 4, undefined, true)];
export const imp = new Creature("Imp", "monsters", 28, 30, spells);
export const battle = [
  imp,
  new Creature("Ranger", "heroes", 40, 40),
  new Creature("Dryad", "heroes", 30, 40, [], "fire"),
];
