/** The game's own classes. They know nothing of Turnwise. */

export abstract class Unit {
  hp: number;

  constructor(
    readonly id: string,
    readonly team: string,
    public cell: number,
    readonly maxHp: number,
  ) {
    this.hp = maxHp;
  }

  abstract readonly movement: number;
  abstract readonly range: number;
  abstract readonly damage: number;

  /** Against no cover (0), woods (1) or a rock (2). */
  chanceToHit(cover: number): number {
    return 0.9 - 0.25 * cover;
  }

  clone(): this {
    return Object.assign(Object.create(Object.getPrototypeOf(this)), this);
  }
}

export class Knight extends Unit {
  readonly movement = 4;
  readonly range = 1;
  readonly damage = 5;

  /** No tree stops a sword. */
  override chanceToHit(): number {
    return 0.9;
  }
}

export class Archer extends Unit {
  readonly movement = 3;
  readonly range = 5;
  readonly damage = 3;
}

export class Healer extends Unit {
  readonly movement = 3;
  readonly range = 3;
  readonly damage = 2;
  herbs = 2;
}

/** `kind` is the class of an object in Tiled. */
export function createUnit(kind: string, id: string, team: string, cell: number): Unit {
  if (kind === "Knight") return new Knight(id, team, cell, 15);
  if (kind === "Archer") return new Archer(id, team, cell, 9);
  if (kind === "Healer") return new Healer(id, team, cell, 9);
  throw new Error(`The class of "${id}" on the map must be Knight, Archer or Healer, not "${kind}".`);
}
