// my-game.ts
export class Trooper {
  health = 10;
  readonly fullHealth = 10;
  readonly speed = 4;

  constructor(
    readonly id: string,
    readonly side: "player" | "aliens",
    public x: number,
    public y: number,
  ) {}
}

export class Level {
  /** "#" is a wall. */
  readonly rows = ["............", "....#.......", "............", "............", "...#....#...", "............"];
  readonly troopers = [new Trooper("Zorg", "aliens", 1, 2), new Trooper("Ada", "player", 10, 2)];

  isWall(x: number, y: number): boolean {
    return this.rows[y][x] === "#";
  }
}
