/** What lies on the ground besides its terrain: goals, danger and fog. */
import type { VNode } from "preact";
import { showNumber } from "turnwise/inspect";
import { moment } from "../scene/timeline.js";
import { supposedSituation } from "../why/what-if.js";
import { stamp } from "./geometry.js";
import { cellsByLook } from "./terrain.js";

const CORNER = "m3,-17h11v11z";

/** Outlined over the heat map, which would hide their ground. */
export function Goals(): VNode {
  const [, cells = []] = cellsByLook.value.find(([look]) => look === "goal") ?? [];
  return <path class="goals" data-testid="goals" d={stamp(cells)} />;
}

interface Threat {
  readonly id: number;
  /** The HP that the unit to move can expect to lose there on the foes' next turn. */
  readonly incoming: number;
  readonly deathChance?: number;
}

/** The cells in reach that a foe can strike, in a game with the tactics kit's facts. */
export const threatenedCells = (): Threat[] =>
  (supposedSituation.value?.cells ?? []).filter(
    ({ id, incoming }) => typeof id === "number" && Number(incoming) > 0,
  ) as unknown as Threat[];

export function describeDanger(cell: number): string | undefined {
  const threat = threatenedCells().find(({ id }) => id === cell);
  const fatal = threat?.deathChance ? `, ${Math.round(threat.deathChance * 100)}% to fall` : "";
  return threat && `danger ${showNumber(threat.incoming, 2)} HP${fatal}`;
}

/** An amber corner where it can be hit, and a red one where it is likelier than not to fall. */
export function Danger(): VNode {
  const cells = (isDeadly: boolean): number[] =>
    threatenedCells().flatMap(({ id, deathChance = 0 }) => (deathChance >= 0.5 === isDeadly ? id : []));
  return (
    <g class="danger" data-testid="danger">
      <path d={stamp(cells(false), CORNER)} />
      <path class="deadly" d={stamp(cells(true), CORNER)} />
    </g>
  );
}

export function Fog(): VNode {
  return <path class="fog" data-testid="fog" d={stamp(moment.value?.board?.unseen ?? [])} />;
}
