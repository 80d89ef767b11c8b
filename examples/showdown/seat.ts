/**
 * One player's place at a battle. It is told the lines of that player's stream and nothing else, so whatever is
 * worked out from it is fair, whether the lines come from a live stream or from the arena's own simulator.
 */
import { Battle, type Side } from "@pkmn/client";
import { type Dex, Generations } from "@pkmn/data";
import { toID } from "@pkmn/sim";
import { type Choice, listChoices, type Request } from "./choices.js";
import { dex } from "./dex.js";
import { type Fighter, ownFighter, shownFighter, type Team } from "./fighter.js";

/** Layers by id, such as `{ spikes: 2, reflect: 1 }`. */
export type Conditions = Readonly<Record<string, number>>;

/** All that a player knows when it is asked to choose. */
export interface Scene {
  readonly self: Fighter;
  readonly team: readonly Fighter[];
  /** The foes shown so far, and the one of them that is on the field, unless it has just fainted. */
  readonly foes: readonly Fighter[];
  readonly foe?: Fighter;
  /** The foe on the field, or else the one that has just fainted there. */
  readonly lastFoe?: Fighter;
  /** Foes still standing, seen or not. */
  readonly foesLeft: number;
  readonly choices: readonly Choice[];
  readonly conditions: Readonly<Record<Team, Conditions>>;
  readonly weather?: Battle["field"]["weather"];
  readonly terrain?: Battle["field"]["terrain"];
  readonly trickRoom: boolean;
  readonly turn: number;
  /** Our moves that have failed, or met an immunity, since either Pokémon came in. */
  readonly failed: readonly string[];
  /** Switches that we chose since our last move. */
  readonly switchesInARow: number;
}

/** The client expects "item: Leftovers" to have the id `leftovers`, where the simulator's dex keeps the prefix. */
function effectNamed(name: string): object {
  const [kind, bare] = name.split(":");
  if (kind === "item") return dex.items.get(bare);
  return kind === "ability" ? dex.abilities.get(bare) : dex.conditions.get(name);
}

const clientDex = {
  forGen: () => Object.create(dex, { conditions: { value: { get: effectNamed } } }),
} as unknown as Dex;
const generations = new Generations(clientDex, (data) => Boolean(data.exists));

export class Seat {
  /** Whether the simulator is waiting for our answer. */
  asked = false;
  private readonly shown = new Battle(generations);
  private request?: Request;
  private current?: Scene;
  private answered?: string;
  private readonly refused = new Set<string>();
  private readonly failed = new Set<string>();
  /** Counted from the events, since under Illusion one that seemed to faint may come in again. */
  private readonly fallen: Record<Team, number> = { p1: 0, p2: 0 };
  private moveUnderWay?: string;
  private switchesInARow = 0;

  receive(line: string): void {
    this.current = undefined;
    if (line.startsWith("|request|")) this.receiveRequest(JSON.parse(line.slice("|request|".length)));
    else if (line.startsWith("|error|")) this.receiveRefusal(line);
    else if (line.startsWith("|")) this.watch(line);
  }

  /** Notes the choice, and returns the words to send. With no choice, as at team preview, the simulator picks. */
  answer(choice: Choice | undefined): string {
    this.asked = false;
    this.answered = choice?.command ?? "default";
    this.switchesInARow = choice?.action.id === "switch" ? this.switchesInARow + 1 : 0;
    return this.answered;
  }

  get scene(): Scene {
    if (!this.request) throw new Error("There is no scene before the first request.");
    this.current ??= this.look(this.request);
    return this.current;
  }

  private receiveRequest(request: Request | null): void {
    this.asked = request !== null && !request.wait;
    this.request = request ?? this.request;
    if (!request?.update) this.refused.clear();
  }

  private receiveRefusal(line: string): void {
    const command = this.answered;
    if (!command) return;
    this.answered = undefined;
    this.refused.add(command);
    // An unavailable choice is followed by a corrected request, and an invalid one by nothing.
    this.asked = line.includes("[Invalid choice]") && command !== "default";
  }

  private watch(line: string): void {
    this.shown.add(line);
    const [, event, subject, detail] = line.split("|", 4);
    if (event === "move") {
      this.moveUnderWay = subject.slice(0, 2) === this.request?.side.id ? toID(detail) : undefined;
    } else if (event === "faint") {
      this.fallen[subject.slice(0, 2) as Team]++;
    } else if (event === "-heal" && line.endsWith("Revival Blessing")) {
      this.fallen[subject.slice(0, 2) as Team]--;
    } else if (event === "-immune" || event === "-fail") {
      if (this.moveUnderWay) this.failed.add(this.moveUnderWay);
    } else if (event === "switch" || event === "drag" || event === "-terastallize") {
      this.failed.clear();
    }
    // A move's own failure comes before any damage; a later one belongs to a side effect.
    if (event === "" || event === "-damage" || event === "switch") this.moveUnderWay = undefined;
  }

  private look(request: Request): Scene {
    const { field, turn, p1, p2 } = this.shown;
    const us = request.side.id;
    const them = us === "p1" ? "p2" : "p1";
    const team = request.side.pokemon.map((listed) => ownFighter(listed, us, this.shown[us].active[0]));
    const foes = this.shown[them].team.map((shown) => shownFighter(shown, them));
    const foe = foes.find(({ active, hp }) => active && hp > 0);
    const choices = listChoices(request, team, foe).filter(({ command }) => !this.refused.has(command));
    return {
      self: team[0],
      team,
      foes,
      foe,
      lastFoe: foe ?? foes.find((_, index) => this.shown[them].team[index] === this.shown[them].lastPokemon),
      foesLeft: Math.max(1, this.shown[them].totalPokemon - this.fallen[them]),
      choices,
      conditions: { p1: conditionsOf(p1), p2: conditionsOf(p2) },
      weather: field.weather,
      terrain: field.terrain,
      trickRoom: "trickroom" in field.pseudoWeather,
      turn,
      failed: [...this.failed],
      switchesInARow: this.switchesInARow,
    };
  }
}

function conditionsOf(side: Side): Conditions {
  // The client lists a pending Future Sight here too, but the game does not.
  const conditions = Object.entries(side.sideConditions).filter(([id]) => !dex.moves.get(id).flags.futuremove);
  return Object.fromEntries(conditions.map(([id, { level }]) => [id, level]));
}
