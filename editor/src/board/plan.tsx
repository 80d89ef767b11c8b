import type { VNode } from "preact";
import type { Id } from "turnwise";
import { cellOf, characterOf } from "../scene/timeline.js";
import { supposedTurn } from "../why/what-if.js";
import { centreOf, pair, stamp, UNIT } from "./geometry.js";

interface Props {
  readonly cell: Id | undefined;
  readonly target?: Id;
  /** The cell that an area is aimed at, in place of the target's. */
  readonly aim?: number;
  readonly showsSight: boolean;
}

/** The walk to a cell, the foes that can be seen from there, and the line to the target. */
export function Plan({ cell, target, aim: aimed, showsSight }: Props): VNode | null {
  const turn = supposedTurn.value;
  const self = turn?.situation.self;
  const end = typeof cell === "number" ? cell : cellOf(self);
  if (end === undefined) return null;
  const { path = [], sees = [] } = turn?.ways?.get(end) ?? {};
  const lineTo = (id: Id): string => {
    const other = cellOf(id);
    return other === undefined ? "" : `M${pair(centreOf(end))}L${pair(centreOf(other))}`;
  };
  const foes = sees.filter((id) => id !== target && characterOf(id).team !== characterOf(self).team);
  const walk = path.map((step) => pair(centreOf(step))).join(" ");
  const aim = aimed ?? (target === self ? undefined : cellOf(target));
  return (
    <g class="plan">
      {showsSight && <path class="sight" data-testid="sight" d={foes.map(lineTo).join("")} />}
      <polyline class="walk shadow" points={walk} />
      <path class="goal shadow" d={stamp([end])} />
      <polyline class="walk" data-testid="path" points={walk} />
      <path class="goal" d={stamp([end])} />
      {aim !== undefined && (
        <>
          <path class="aim" d={`M${pair(centreOf(end))}L${pair(centreOf(aim))}`} />
          <circle class="aim" cx={centreOf(aim).x} cy={centreOf(aim).y} r={UNIT * 0.52} />
        </>
      )}
    </g>
  );
}
