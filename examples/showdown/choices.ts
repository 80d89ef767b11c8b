/** What a request from the simulator allows. */
import { dex, type Move } from "./dex.js";
import type { Fighter, Listed, Team } from "./fighter.js";

export interface Request {
  readonly side: { readonly id: Team; readonly pokemon: readonly Listed[] };
  readonly active?: readonly {
    readonly moves: readonly { readonly id: string; readonly disabled?: boolean | string }[];
    readonly trapped?: boolean;
    readonly canTerastallize?: string;
  }[];
  readonly forceSwitch?: readonly boolean[];
  readonly wait?: boolean;
  /** Set when this corrects the last request, after a refused choice. */
  readonly update?: boolean;
}

export interface Action {
  readonly id: string;
  readonly name: string;
  readonly tags: readonly string[];
  readonly move?: Move;
}

export interface Choice {
  readonly action: Action;
  readonly target?: Fighter;
  /** Ours that is on the field once the choice is made. */
  readonly fighter: Fighter;
  /** The type to Terastallize into, if the move is used that way. */
  readonly tera?: string;
  /** The simulator's words for the choice, such as "move 2 terastallize". */
  readonly command: string;
}

/** Leave the field by choice; fill an empty field; pick whom Revival Blessing brings back. */
const [SWITCH, REPLACE, REVIVE] = ["switch", "replace", "revive"].map((id): Action => ({ id, name: id, tags: [] }));

const moveActions = new Map<string, Action>(
  dex.moves.all().map((move) => {
    const tags = ["move", move.category === "Status" ? "support" : "attack"];
    return [move.id, { id: move.id, name: move.name, tags, move }];
  }),
);

/** The turn lost after a move such as Giga Impact, which requests list as a move. */
const RECHARGE: Action = { id: "recharge", name: "Recharge", tags: ["move"] };

/** The dex's targets for moves that act on the user, its side or the whole field. */
const UNAIMED = ["self", "allies", "allySide", "allyTeam", "all"];

export const actions: readonly Action[] = [SWITCH, REPLACE, REVIVE, RECHARGE, ...moveActions.values()];

/** Moves in their slots' order, then the same with Terastallization, then the bench. `team` is in the request's order. */
export function listChoices(request: Request, team: readonly Fighter[], foe: Fighter | undefined): Choice[] {
  const self = team[0];
  const sendingIn = (action: Action, eligible: (fighter: Fighter) => boolean): Choice[] =>
    team.filter(eligible).map((fighter) => {
      return { action, target: fighter, fighter, command: `switch ${team.indexOf(fighter) + 1}` };
    });
  const benched = (fighter: Fighter): boolean => !fighter.active && fighter.hp > 0;
  if (request.forceSwitch) {
    return request.side.pokemon[0].reviving ? sendingIn(REVIVE, ({ hp }) => hp === 0) : sendingIn(REPLACE, benched);
  }
  if (!request.active) return [];
  const { moves, trapped, canTerastallize: tera } = request.active[0];
  const plain = moves.flatMap(({ id, disabled }, slot): Choice[] => {
    const action = moveActions.get(id) ?? RECHARGE;
    const target = UNAIMED.includes(action.move?.target ?? "self") ? undefined : foe;
    return disabled ? [] : [{ action, target, fighter: self, command: `move ${slot + 1}` }];
  });
  return [
    ...plain,
    ...(tera ? plain.map((choice) => ({ ...choice, tera, command: `${choice.command} terastallize` })) : []),
    ...(trapped ? [] : sendingIn(SWITCH, benched)),
  ];
}
