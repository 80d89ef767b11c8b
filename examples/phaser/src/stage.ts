/** The Phaser scene. It shows the battle and reports clicks, and knows none of the rules. */
import Phaser from "phaser";
import type { Battle } from "./battle.js";
import { paintScenery, TILE } from "./scenery.js";
import { FONT, lettering, Token } from "./token.js";
import type { Unit } from "./units.js";

/** A cell that may be clicked: to move there, or for an action on whoever stands there. */
export interface Mark {
  readonly cell: number;
  readonly kind: string;
  readonly label?: string;
}

const COLOURS: Readonly<Record<string, number>> = { move: 0xeaf4ff, attack: 0xff5a3c, heal: 0x5df08a };
/** The left one, or a finger. */
const MAIN_BUTTON = 0;
const isStill = matchMedia("(prefers-reduced-motion: reduce)").matches;

export class Stage extends Phaser.Scene {
  private readonly tokens = new Map<Unit, Token>();
  private halo: Phaser.GameObjects.Arc | undefined;
  private bubble: Phaser.GameObjects.Text | undefined;
  private offered: { readonly marks: readonly Mark[]; answer(cell?: number): void } | undefined;

  constructor(
    private readonly battle: Battle,
    private readonly onReady: (stage: Stage) => void,
  ) {
    super();
  }

  create(): void {
    const { field, units } = this.battle;
    const brush = this.make.graphics();
    paintScenery(brush, field);
    brush.generateTexture("scenery", this.scale.width, this.scale.height).destroy();
    this.add.image(0, 0, "scenery").setOrigin(0);
    for (const unit of units)
      this.tokens.set(unit, new Token(this, unit).copyPosition(this.middleOf(unit.cell)).setDepth(1));
    this.halo = this.add.circle(0, 0, 32).setStrokeStyle(5, 0xffd84d);
    this.input.on("pointerup", ({ x, y, button }: Phaser.Input.Pointer) => {
      if (button !== MAIN_BUTTON) return;
      const cell = field.cellAt(Math.floor(x / TILE), Math.floor(y / TILE));
      if (this.offered?.marks.some((mark) => mark.cell === cell)) this.offered.answer(cell);
    });
    this.onReady(this);
  }

  spotlight(unit: Unit): void {
    if (this.halo) this.tokenOf(unit).addAt(this.halo);
  }

  /** Waits for a click on one of the marks, or for `withdrawOffer`. */
  async offer(marks: readonly Mark[]): Promise<number | undefined> {
    const shown = marks.flatMap(({ cell, kind, label }) => {
      const { x, y } = this.middleOf(cell);
      const square = this.add.rectangle(x, y, TILE - 8, TILE - 8, COLOURS[kind], 0.35).setRounded(10);
      square.setStrokeStyle(label ? 4 : 2, COLOURS[kind], 0.8);
      return label
        ? [
            square,
            this.add
              .text(x + 22, y + 10, label, lettering(20, "#ffd84d"))
              .setOrigin(0.5)
              .setDepth(2),
          ]
        : [square];
    });
    const cell = await new Promise<number | undefined>((answer) => {
      this.offered = { marks, answer };
    });
    for (const object of shown) object.destroy();
    return cell;
  }

  withdrawOffer(): void {
    this.offered?.answer();
  }

  /** A token that stands at the path's end already stays there. */
  async walk(unit: Unit, path: readonly number[]): Promise<void> {
    const token = this.tokenOf(unit);
    const stops = path.map((cell) => this.middleOf(cell));
    const reached = stops.findIndex(({ x, y }) => x === token.x && y === token.y);
    for (const stop of stops.slice(reached + 1)) await this.glide(token, stop, 120);
  }

  /** `change` is in the target's HP. */
  async strike(actor: Unit, target: Unit, change: number): Promise<void> {
    const [from, to] = [this.tokenOf(actor), this.tokenOf(target)];
    const { x, y } = to;
    const missile = this.add.rectangle(from.x, from.y, 34, 6, change > 0 ? COLOURS.heal : 0xfdf6e3).setDepth(2);
    await this.glide(missile.setRotation(Phaser.Math.Angle.BetweenPoints(from, to)), { x, y }, 220);
    missile.destroy();
    to.showHp();
    const words = change === 0 ? "miss" : `${change > 0 ? "+" : "−"}${Math.abs(change)}`;
    const figure = this.add.text(x, y, words, lettering(34, change > 0 ? "#8fe06a" : "#ffd84d"));
    await this.glide(figure.setOrigin(0.5).setDepth(2), { y: y - 40 }, 550);
    figure.destroy();
    if (target.hp === 0) await this.glide(to, { alpha: 0, scale: 0.4 }, 300);
  }

  /** The line follows its speaker, until someone else speaks. */
  speak(unit: Unit, line: string): void {
    this.bubble?.destroy();
    const style = {
      fontFamily: FONT,
      fontSize: 20,
      color: "#18211f",
      backgroundColor: "#fdf6e3",
      padding: { x: 10, y: 6 },
    };
    const bubble = this.add.text(0, 0, line, style).setOrigin(0.5).setDepth(3);
    const token = this.tokenOf(unit);
    const follow = (): void => {
      const x = Phaser.Math.Clamp(token.x, bubble.width / 2, this.scale.width - bubble.width / 2);
      bubble.setPosition(x, token.y + (token.y < TILE ? 58 : -66));
    };
    this.events.on("update", follow);
    this.bubble = bubble.once("destroy", () => this.events.off("update", follow));
    this.time.delayedCall(2200, () => bubble.destroy());
  }

  announce(text: string): void {
    const { width, height } = this.scale;
    this.add.rectangle(width / 2, height / 2, width, 150, 0x18211f, 0.8).setDepth(4);
    this.add
      .text(width / 2, height / 2, text, lettering(56))
      .setOrigin(0.5)
      .setDepth(4);
  }

  private tokenOf(unit: Unit): Token {
    return this.tokens.get(unit) as Token;
  }

  private middleOf(cell: number): { x: number; y: number } {
    const { grid } = this.battle.field;
    return { x: (grid.xOf(cell) + 0.5) * TILE, y: (grid.yOf(cell) + 0.5) * TILE };
  }

  private async glide(targets: object, to: Record<string, number>, duration: number): Promise<void> {
    if (isStill) Object.assign(targets, to);
    else await new Promise((onComplete) => this.tweens.add({ targets, ...to, duration, onComplete }));
  }
}
