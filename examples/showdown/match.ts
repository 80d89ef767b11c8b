/** A seeded random battle, run without streams so that the arena can step it. Each seat hears only its own channel. */
import { TeamGenerators } from "@pkmn/randoms";
import { Battle, extractChannelMessages, type PokemonSet, type PRNGSeed, toID } from "@pkmn/sim";
import { deriveSeed } from "turnwise";
import type { Choice } from "./choices.js";
import { FORMAT } from "./dex.js";
import { TEAMS, type Team } from "./fighter.js";
import { Seat } from "./seat.js";

/** The simulator's seed and the two teams that belong to one of the arena's seeds. */
export function deal(seed: number): { seed: PRNGSeed; teams: Record<Team, PokemonSet[]> } {
  const simulatorSeed = (stream: number): PRNGSeed => `gen5,${deriveSeed(seed, stream).toString(16).padStart(16, "0")}`;
  const team = (stream: number): PokemonSet[] =>
    TeamGenerators.getTeamGenerator(FORMAT, simulatorSeed(stream)).getTeam();
  return { seed: simulatorSeed(0), teams: { p1: team(1), p2: team(2) } };
}

export class Match {
  readonly seats: Readonly<Record<Team, Seat>> = { p1: new Seat(), p2: new Seat() };
  readonly simulator: Battle;

  constructor({ seed, teams }: ReturnType<typeof deal>) {
    this.simulator = new Battle({ formatid: toID(FORMAT), seed, send: (type, data) => this.deliver(type, data) });
    for (const team of TEAMS) this.simulator.setPlayer(team, { name: team, team: teams[team] });
    this.simulator.sendUpdates();
  }

  /** The sides that owe an answer. One whose choice was refused is asked again, while the other's choice stands. */
  get asked(): Team[] {
    return TEAMS.filter((team) => this.seats[team].asked);
  }

  get outcome(): { winner: Team | null } | undefined {
    const { ended, winner } = this.simulator;
    return ended ? { winner: TEAMS.find((team) => team === winner) ?? null } : undefined;
  }

  /** Takes a choice for each side of `asked`. */
  play(choices: readonly (Choice | undefined)[]): void {
    for (const [index, team] of this.asked.entries())
      this.simulator.choose(team, this.seats[team].answer(choices[index]));
    this.simulator.sendUpdates();
  }

  private deliver(type: string, data: string | string[]): void {
    const text = [data].flat().join("\n");
    if (type === "update") {
      const channels = extractChannelMessages(text, [1, 2]);
      for (const line of channels[1]) this.seats.p1.receive(line);
      for (const line of channels[2]) this.seats.p2.receive(line);
    } else if (type === "sideupdate") {
      const [team, ...lines] = text.split("\n");
      for (const line of lines) this.seats[team as Team].receive(line);
    }
  }
}
