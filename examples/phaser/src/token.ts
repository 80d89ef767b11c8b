/** A unit on the board: a disc in its team's colour, the emblem of its class, its name and its HP. */
import Phaser from "phaser";
import { Archer, Knight, type Unit } from "./units.js";

export const FONT = "system-ui, sans-serif";
const IVORY = 0xfdf6e3;
const INK = 0x18211f;

export function lettering(size: number, color = "#fdf6e3"): Phaser.Types.GameObjects.Text.TextStyle {
  return { fontFamily: FONT, fontSize: size, fontStyle: "bold", color, stroke: "#18211f", strokeThickness: size / 4 };
}

function paintEmblem(brush: Phaser.GameObjects.Graphics, unit: Unit): void {
  brush.fillStyle(IVORY).lineStyle(3, IVORY);
  if (unit instanceof Knight) {
    brush.fillTriangle(-4, -13, 4, -13, 0, -20).fillRect(-4, -13, 8, 20).fillRect(-10, 7, 20, 4).fillRect(-2, 11, 4, 8);
  } else if (unit instanceof Archer) {
    brush.beginPath().arc(-9, 0, 17, -1.3, 1.3).strokePath();
    brush
      .lineStyle(2, IVORY)
      .lineBetween(-5, -16, -5, 16)
      .lineBetween(-15, 0, 13, 0)
      .fillTriangle(11, -5, 11, 5, 19, 0);
  } else brush.fillRoundedRect(-4.5, -14, 9, 28, 2).fillRoundedRect(-14, -4.5, 28, 9, 2);
}

export class Token extends Phaser.GameObjects.Container {
  private readonly bar: Phaser.GameObjects.Graphics;

  constructor(
    scene: Phaser.Scene,
    private readonly unit: Unit,
  ) {
    super(scene);
    const disc = scene.add.graphics();
    disc.fillStyle(INK, 0.3).fillEllipse(2, 20, 58, 22);
    disc.fillStyle(unit.team === "guards" ? 0x2f6fd0 : 0xcf4433).fillCircle(0, 0, 26);
    disc.lineStyle(3, IVORY).strokeCircle(0, 0, 26);
    paintEmblem(disc, unit);
    this.bar = scene.add.graphics();
    this.add([disc, this.bar, scene.add.text(0, -33, unit.id, lettering(17)).setOrigin(0.5)]);
    this.showHp();
    scene.add.existing(this);
  }

  showHp(): void {
    const share = this.unit.hp / this.unit.maxHp;
    this.bar.clear().fillStyle(INK).fillRoundedRect(-27, 26, 54, 10, 3);
    this.bar.fillStyle(share > 0.4 ? 0x8fe06a : 0xf7b13c).fillRect(-25, 28, 50 * share, 6);
  }
}
