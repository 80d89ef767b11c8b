/** The battle as text. Names come last on a line, so that the bars line up in any script. */
import type { Fighter, Party, RpgEvent, RpgState } from "./state.js";
import { fighterToMove, outcome } from "./turns.js";

const BAR_WIDTH = 20;

const PHRASES: Readonly<Record<RpgEvent["type"], (event: RpgEvent) => string>> = {
  uses: ({ cause }) => `uses ${cause}`,
  waits: () => "waits",
  dodges: () => "dodges",
  hurt: ({ amount, cause }) => `loses ${amount} HP${cause && ` (${cause})`}`,
  healed: ({ amount, cause }) => `regains ${amount} HP${cause && ` (${cause})`}`,
  unaffected: () => "is unaffected",
  falls: () => "falls",
  rises: ({ amount }) => `rises with ${amount} HP`,
  gains: ({ cause }) => `now has ${cause}`,
  loses: ({ cause }) => `no longer has ${cause}`,
  stunned: () => "cannot act",
  guards: () => "is on guard",
};

function describeEvent(state: RpgState, event: RpgEvent): string {
  return `${state.fighters[event.fighter].id} ${PHRASES[event.type](event)}.`;
}

function drawFighter(fighter: Fighter, isNext: boolean, digits: number): string {
  const { id, hp, mp, profile, conditions, isGuarding } = fighter;
  const gauge = (value: number, most: number): string => `${`${value}`.padStart(digits)}/${`${most}`.padEnd(digits)}`;
  const bar = "█".repeat(Math.ceil((BAR_WIDTH * hp) / profile.maxHp)).padEnd(BAR_WIDTH, "░");
  const notes = conditions.map(({ status, turnsLeft }) => `${status.id} ${turnsLeft}`);
  if (isGuarding) notes.push("on guard");
  if (hp === 0) notes.push("down");
  const gauges = `HP ${gauge(hp, profile.maxHp)}  MP ${gauge(mp, profile.maxMp)}`;
  return `${isNext ? ">" : " "} ${bar}  ${gauges}  ${id}${notes.length > 0 ? ` [${notes.join(", ")}]` : ""}`;
}

function drawHeading({ scenario }: RpgState, { name, stock }: Party): string {
  const bag = scenario.items.flatMap((item) => (stock[item.slot] > 0 ? `${item.name} ×${stock[item.slot]}` : []));
  return bag.length > 0 ? `${name} (${bag.join(", ")})` : name;
}

export function drawBattle(state: RpgState): string {
  const { scenario, fighters, parties, events, order, place, round } = state;
  const isOver = outcome(state) !== undefined;
  const digits = `${Math.max(...scenario.profiles.flatMap(({ maxHp, maxMp }) => [maxHp, maxMp]))}`.length;
  const waiting = order.slice(place).flatMap((index) => (fighters[index].hp > 0 ? fighters[index].id : []));
  const lines = [
    ...events.map((event) => `${event.type === "uses" ? "" : "  "}${describeEvent(state, event)}`),
    ...(events.length > 0 ? [""] : []),
    isOver ? `Round ${Math.min(round, scenario.rounds)}` : `Round ${round}, to move: ${waiting.join(", ")}`,
    ...parties.flatMap((party) => [
      drawHeading(state, party),
      ...fighters
        .filter(({ team }) => team === party.name)
        .map((fighter) => drawFighter(fighter, !isOver && fighter === fighterToMove(state), digits)),
    ]),
  ];
  return lines.join("\n");
}
