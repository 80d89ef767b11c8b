/** The stage of a game with no board: the sides face each other, joined by the chance of each being the target. */
import type { VNode } from "preact";
import type { Id } from "turnwise";
import type { Character, Moment } from "../scene/moment.js";
import { isPersonsTurn } from "../scene/seats.js";
import { cursor, hpChange, nameOf, teamColor } from "../scene/timeline.js";
import { Meter, Tag } from "../ui/surfaces.js";
import { chancesByTarget } from "../why/account.js";
import { ask, isAsked } from "../why/question.js";
import { supposedUnit } from "../why/what-if.js";
import { intent, showsScores } from "./intent.js";
import { Speech } from "./speech.js";
import { healthColor, signed, Token } from "./token.js";
import "./party.css";

const LEAST_SHOWN = 0.005;

function chanceOfBeingTarget(id: Id): number {
  return (showsScores.value && chancesByTarget.value.get(id)) || 0;
}

function Gauge({
  name,
  value,
  most,
  color,
}: {
  name: string;
  value: unknown;
  most: unknown;
  color?: string;
}): VNode | null {
  if (typeof value !== "number" || most === 0) return null;
  const share = typeof most === "number" ? value / most : Number(value > 0);
  return (
    <span class="gauge">
      <span>{name}</span>
      <Meter share={share} color={color ?? healthColor(share)} />
      <span class="figure">{Math.round(value)}</span>
    </span>
  );
}

function Member({ real, isActing }: { real: Character; isActing: boolean }): VNode {
  const unit = supposedUnit(real);
  const { id, hp, maxHp, mp, maxMp, statuses, alive = true } = unit;
  const chance = chanceOfBeingTarget(id);
  const change = hpChange(real);
  const marks = alive
    ? [...(Array.isArray(statuses) ? statuses : []), ...(unit.isGuarding ? ["guarding"] : [])]
    : ["fallen"];
  return (
    <li>
      <button
        type="button"
        class="member"
        aria-pressed={isAsked({ target: id })}
        data-acting={isActing}
        data-target={intent.value?.target === id}
        data-fallen={!alive}
        onClick={() => ask({ target: id })}
      >
        <Token unit={unit} />
        <span class="grow">
          <span class="row">
            <strong class="clip grow">{nameOf(id)}</strong>
            {chance >= LEAST_SHOWN && (
              <span class="hint figure" title="Its chance of being the target">
                {Math.round(chance * 100)}%
              </span>
            )}
          </span>
          <Gauge name="HP" value={hp} most={maxHp} />
          <Gauge name="MP" value={mp} most={maxMp} color="var(--series-4)" />
        </span>
        <span class="marks">
          {marks.map((mark) => (
            <Tag key={mark} tone={alive ? "warn" : "plain"}>
              {mark}
            </Tag>
          ))}
        </span>
        {change !== 0 && (
          <span key={cursor.value} class="member-change">
            <Tag tone={change > 0 ? "good" : "bad"}>{signed(change)}</Tag>
          </span>
        )}
      </button>
    </li>
  );
}

function Threads({ sides, self }: { sides: readonly (readonly Character[])[]; self: Id | undefined }): VNode {
  const ends = new Map(
    sides.flatMap((units, side) =>
      units.map(({ id }, row) => [id, { x: side * 100, y: ((row + 0.5) / units.length) * 100 }] as const),
    ),
  );
  const from = self === undefined ? undefined : ends.get(self);
  return (
    <svg viewBox="0 0 100 100" preserveAspectRatio="none" aria-hidden="true">
      {[...ends].map(([id, to]) => {
        const [chance, isMeant] = [chanceOfBeingTarget(id), intent.value?.target === id];
        if (!from || to === from || (chance < LEAST_SHOWN && !isMeant)) return null;
        const bend = from.x === to.x ? Math.abs(from.x - 30) : 50;
        const d = `M${from.x},${from.y}C${bend},${from.y} ${bend},${to.y} ${to.x},${to.y}`;
        return <path key={id} d={d} data-meant={isMeant} stroke-width={1.5 + chance * 9} />;
      })}
    </svg>
  );
}

export function Party({ moment: { cast, teams, turn } }: { moment: Moment }): VNode {
  const self = turn?.situation.self;
  const sides = [0, 1].map((side) => cast.filter(({ team }) => Math.max(teams.indexOf(team as Id), 0) % 2 === side));
  const list = (units: readonly Character[]): VNode => {
    const names = [...new Set(units.map(({ team }) => String(team ?? "")))].join(", ");
    return (
      <section class="side">
        <h3 class="caption row">
          {names && <span class="swatch" style={{ background: teamColor(units[0].team) }} />}
          {names || "units"}
        </h3>
        <ul>
          {units.map((unit) => (
            <Member key={unit.id} real={unit} isActing={unit.id === self} />
          ))}
        </ul>
      </section>
    );
  };
  return (
    <div class="party">
      <div>
        {list(sides[0])}
        <div class="threads">
          <Threads sides={sides} self={self} />
          {!isPersonsTurn.value && <Speech />}
        </div>
        {sides[1].length > 0 && list(sides[1])}
      </div>
    </div>
  );
}
