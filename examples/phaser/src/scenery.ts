/** Paints the map from its terrain names, so the game needs no pictures. */
import type Phaser from "phaser";
import { Random } from "turnwise";
import type { MapGrid } from "turnwise/formats";
import { NO_CELL } from "turnwise/grid";

export const TILE = 80;

type Brush = Phaser.GameObjects.Graphics;
/** Paints one cell, about its middle. */
type Painter = (brush: Brush, random: Random) => void;

const SHADOW = 0x10281c;

function paintTufts(brush: Brush, random: Random): void {
  for (let tufts = random.below(4); tufts > 0; tufts--) {
    const [x, y] = [random.below(60) - 30, random.below(60) - 26];
    if (random.chance(0.2)) brush.fillStyle(random.pick([0xfff4d6, 0xf7d154])).fillCircle(x, y, 2.5);
    else for (const lean of [-4, 0, 4]) brush.lineStyle(2, 0x669a55).lineBetween(x + lean / 2, y, x + lean, y - 7);
  }
}

function paintPines(brush: Brush, random: Random): void {
  for (const [across, down] of [
    [-17, -2],
    [18, 4],
    [-2, 27],
  ]) {
    const [x, y] = [across + random.below(7) - 3, down + random.below(5)];
    brush.fillStyle(SHADOW, 0.25).fillEllipse(x + 3, y + 5, 32, 11);
    brush.fillStyle(0x5e4128).fillRect(x - 3, y - 4, 6, 9);
    for (const [half, base] of [
      [17, y - 2],
      [13, y - 15],
    ]) {
      brush.fillStyle(0x2f7049).fillTriangle(x - half, base, x + half, base, x, base - 25);
      brush.fillStyle(0x245a3b).fillTriangle(x, base, x + half, base, x, base - 25);
    }
  }
}

function paintRock(brush: Brush, random: Random): void {
  const peak = { x: random.below(12) - 10, y: -30 };
  const [foot, ridge] = [
    { x: 6, y: 28 },
    { x: 8, y: -6 },
  ];
  brush.fillStyle(SHADOW, 0.25).fillEllipse(3, 24, 74, 22);
  brush.fillStyle(0xa9aeb4).fillPoints([{ x: -32, y: 23 }, { x: -26, y: -10 }, peak, ridge, foot], true);
  brush.fillStyle(0x7b828c).fillPoints([peak, { x: 22, y: -19 }, { x: 33, y: 21 }, foot, ridge], true);
}

function paintRipples(brush: Brush, random: Random): void {
  for (const y of [-18, 14])
    brush.fillStyle(0xffffff, 0.3).fillRoundedRect(random.below(30) - 26, y + random.below(8), 22, 4, 2);
}

function paintPlanks(brush: Brush): void {
  brush.fillStyle(SHADOW, 0.25).fillRect(-40, -20, 80, 56);
  for (let x = -40; x < 40; x += 10) brush.fillStyle(x % 20 ? 0xb98754 : 0xaa7848).fillRect(x, -27, 10, 54);
  for (const y of [-30, 24]) brush.fillStyle(0x6f4b2b).fillRect(-40, y, 80, 6);
}

const PAINTERS: Readonly<Record<string, Painter>> = {
  grass: paintTufts,
  forest: paintPines,
  rock: paintRock,
  water: paintRipples,
  bridge: paintPlanks,
};

export function paintScenery(brush: Brush, { grid, terrainAt, cellAt }: MapGrid): void {
  const random = new Random(1);
  const cells = Array.from({ length: grid.size }, (_, cell) => ({
    name: terrainAt(cell).name,
    x: grid.xOf(cell),
    y: grid.yOf(cell),
  }));
  for (const { x, y } of cells)
    brush.fillStyle((x + y) % 2 ? 0x83b56b : 0x7db065).fillRect(x * TILE, y * TILE, TILE, TILE);

  /** Joins like cells into one rounded shape, which runs on under bridges and off the map's edge. */
  const paintRibbon = (terrain: string, colour: number, inset: number): void => {
    const isPart = (x: number, y: number): boolean =>
      cellAt(x, y) === NO_CELL || [terrain, "bridge"].includes(terrainAt(cellAt(x, y)).name);
    const size = TILE - 2 * inset;
    brush.fillStyle(colour);
    for (const { x, y } of cells.filter(({ name }) => name === terrain || (name === "bridge" && terrain === "water"))) {
      const [left, top] = [x * TILE + inset, y * TILE + inset];
      brush.fillRoundedRect(left, top, size, size, 20);
      for (const step of [-1, 1]) {
        const back = Math.min(step, 0) * TILE;
        if (isPart(x + step, y)) brush.fillRoundedRect(left + back, top, size + TILE, size, 20);
        if (isPart(x, y + step)) brush.fillRoundedRect(left, top + back, size, size + TILE, 20);
      }
    }
  };
  paintRibbon("road", 0xd9c491, 16);
  paintRibbon("water", 0xe3d5a6, -5);
  paintRibbon("water", 0x4f9fca, 0);

  for (const { name, x, y } of cells) {
    brush.save().translateCanvas((x + 0.5) * TILE, (y + 0.5) * TILE);
    PAINTERS[name]?.(brush, random);
    brush.restore();
  }
}
