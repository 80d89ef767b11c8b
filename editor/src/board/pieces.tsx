import type { VNode } from "preact";
import { isPersonsTurn, isVeiled } from "../scene/seats.js";
import { characterOf, cursor, hpChange, moment } from "../scene/timeline.js";
import { healthColor, signed, TokenShape } from "../stage/token.js";
import { supposedUnit } from "../why/what-if.js";
import { boxAround } from "./geometry.js";

const BAR = 26;

export function Pieces(): VNode {
  const { board, turn } = moment.value ?? {};
  const order = (!isVeiled.value && turn?.order) || [];
  return (
    <g>
      {board?.units.map(({ id, cell, cells = [cell] }) => {
        const real = characterOf(id);
        const unit = supposedUnit(real);
        const health = Number(unit.hp) / Number(unit.maxHp);
        const change = hpChange(real);
        const place = order.indexOf(id);
        const box = boxAround(cells, 0);
        const translate = `${box.x + box.width / 2}px ${box.y + box.height / 2}px`;
        return (
          <g key={id} class="piece" data-unit={real.name ?? id} style={{ translate, scale: Math.sqrt(cells.length) }}>
            {id === turn?.situation.self && <circle class="halo" r={19} />}
            <TokenShape unit={unit} />
            {health >= 0 && (
              <>
                <rect class="bar" x={-BAR / 2 - 1} y={12} width={BAR + 2} height={6} rx={3} />
                <rect
                  x={-BAR / 2}
                  y={13}
                  width={BAR * Math.min(health, 1)}
                  height={4}
                  rx={2}
                  style={{ fill: healthColor(health) }}
                />
              </>
            )}
            {place >= 0 && order.length > 1 && (
              <g class="order" data-testid="order" transform="translate(-13 -13)">
                <circle r={7.5} />
                <text>{isPersonsTurn.value ? "•" : place + 1}</text>
              </g>
            )}
            {change !== 0 && (
              <text key={cursor.value} class="change" data-tone={change > 0 ? "good" : "bad"} y={-22}>
                {signed(change)}
              </text>
            )}
          </g>
        );
      })}
    </g>
  );
}
