/** The player's turn: a click to move, and a click to act. */
import type { Battle } from "./battle.js";
import { game, type Move } from "./game.js";
import { offerButton, showStatus } from "./page.js";
import type { Mark, Stage } from "./stage.js";

/** Gives nothing if the player hands the turn over before finishing it. */
export async function askPerson(stage: Stage, battle: Battle, moves: readonly Move[]): Promise<Move | undefined> {
  const { mover } = battle;
  const walks = moves.filter(({ target }) => !target);
  // A move is only tried on, and may be changed, until the player acts or waits.
  for (let at = mover.cell; ; ) {
    const deeds = moves.filter(
      ({ cell, target }) => cell === at && target && (target.team !== mover.team || target.hp < target.maxHp),
    );
    const cellOf = ({ target = mover }: Move): number => (target === mover ? at : target.cell);
    const markOf = (move: Move): Mark => {
      const { chance = 0, amount = 0 } = game.forecast(battle, mover, move) ?? {};
      const label = move.action === "heal" ? `+${amount}` : `${Math.round(100 * chance)}%`;
      return { cell: cellOf(move), kind: move.action, label };
    };
    const lead = at === mover.cell ? `${mover.id}'s turn: click a lit cell to move` : "Now click another lit cell";
    showStatus(`${lead}, or a marked unit to act.`);
    let waits = false;
    const hideButton = offerButton("Wait", () => {
      waits = true;
      stage.withdrawOffer();
    });
    const clicked = await stage.offer([...walks.map(({ cell }) => ({ cell, kind: "move" })), ...deeds.map(markOf)]);
    hideButton();
    const stay = walks.find(({ cell }) => cell === at);
    if (clicked === undefined) return waits ? stay : undefined;
    const deed = deeds.find((move) => cellOf(move) === clicked);
    if (deed || clicked === at) return deed ?? stay;
    at = clicked;
    await stage.walk(mover, game.path(battle, mover, at) ?? []);
  }
}
