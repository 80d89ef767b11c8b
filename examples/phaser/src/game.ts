/** The binding: all that Turnwise is told about the game. The kit works out the options, for the player too. */
import type { Random } from "turnwise";
import { parseYaml } from "turnwise/formats";
import { defineTactics, type Tactics, type TacticsOption } from "turnwise/tactics";
import bandits from "../data/bandits.yaml?raw";
import { type Battle, startBattle } from "./battle.js";
import { Healer, type Unit } from "./units.js";

export type Move = TacticsOption<Unit>;

export const brain = parseYaml(bandits, { file: "bandits.yaml" });

export const game: Tactics<Battle, Unit> = defineTactics<Battle, Unit>({
  grid: (battle) => battle.field.grid,
  cover: (battle) => battle.cover,
  units: (battle) => battle.units,
  cell: (unit) => unit.cell,
  hp: (unit) => unit.hp,
  maxHp: (unit) => unit.maxHp,
  movement: (unit) => unit.movement,
  actions: {
    attack: {
      range: (unit) => unit.range,
      amount: ({ attacker }) => attacker.damage,
      chance: ({ attacker, cover }) => attacker.chanceToHit(cover),
    },
    heal: { kind: "heal", range: 2, amount: 5, ready: (unit) => unit instanceof Healer && unit.herbs > 0 },
  },
  brain,
  // Hard needs this to play its moves out, and the editor and the commands to play whole battles.
  play: {
    start: startBattle,
    toMove: (battle) => [battle.mover],
    apply: (battle, [move], dice) => carryOut(battle, move, dice),
    outcome: ({ winner }) => (winner === undefined ? undefined : { winner }),
    copy: (battle) => battle.copy(),
  },
});

export function carryOut(battle: Battle, move: Move | undefined, dice: Random): void {
  const { mover } = battle;
  const forecast = move && game.forecast(battle, mover, move);
  if (move) mover.cell = move.cell;
  if (forecast) {
    const { target, amount, chance } = forecast;
    if (move.action === "heal" && mover instanceof Healer) {
      mover.herbs--;
      target.hp = Math.min(target.hp + amount, target.maxHp);
    } else if (dice.chance(chance)) target.hp = Math.max(target.hp - amount, 0);
  }
  battle.passTurn();
}
