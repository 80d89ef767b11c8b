/** The battle as text. Names come last on a line, so that the bars line up in any script. */
import type { Fighter } from "../fight.js";
import type { StagedFight } from "./stage.js";

const BAR_WIDTH = 20;

export function drawFight({ fighters, log, round, choice }: StagedFight): string {
  const digits = `${Math.max(...fighters.flatMap(({ maxHp, maxMp }) => [maxHp, maxMp]))}`.length;
  const gauge = (value: number, most: number): string => `${`${value}`.padStart(digits)}/${`${most}`.padEnd(digits)}`;
  function row(fighter: Fighter): string {
    const { id, hp, maxHp, mp, maxMp, statuses } = fighter;
    const bar = "█".repeat(Math.ceil(BAR_WIDTH * Math.min(hp / maxHp, 1))).padEnd(BAR_WIDTH, "░");
    const notes = statuses.length > 0 ? ` [${statuses.join(", ")}]` : "";
    return `${fighter === choice?.fighter ? ">" : " "} ${bar}  HP ${gauge(hp, maxHp)}  MP ${gauge(mp, maxMp)}  ${id}${notes}`;
  }
  const sides = ["party", "troop"].flatMap((side) => [side, ...fighters.filter(({ team }) => team === side).map(row)]);
  return [...log, ...(log.length > 0 ? [""] : []), `Turn ${round}`, ...sides].join("\n");
}
