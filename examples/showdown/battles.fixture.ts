import { BattleStreams, Teams } from "@pkmn/sim";
import { createAgent } from "turnwise";
import { baselineChoice } from "./baseline.js";
import { FORMAT } from "./dex.js";
import { TEAMS } from "./fighter.js";
import game, { stockBrain } from "./game.js";
import { Match } from "./match.js";
import { TurnwisePlayer } from "./player.js";
import { Seat } from "./seat.js";

/** A Pokémon from "Species|ability|item|move,move|tera type", trained as random battles train them. */
function set(text) {
  const [species, ability, item, moves, teraType] = text.split("|");
  const all = (value) => ({ hp: value, atk: value, def: value, spa: value, spd: value, spe: value });
  return {
    name: "",
    species,
    ability,
    item,
    moves: moves.split(","),
    teraType,
    level: 80,
    gender: "N",
    nature: "",
    evs: all(85),
    ivs: all(31),
  };
}

export function dealt(ours, theirs) {
  return { seed: "gen5,0001000200030004", teams: { p1: ours.map(set), p2: theirs.map(set) } };
}

export function staged(ours, theirs) {
  return new Match(dealt(ours, theirs));
}

/** Plays one step, with a command for each seat that is asked. */
export function step(match, ...commands) {
  match.play(
    match.asked.map((team, index) =>
      match.seats[team].scene.choices.find(({ command }) => command === commands[index]),
    ),
  );
}

export function decide(match) {
  const { scene } = match.seats.p1;
  return createAgent(game, stockBrain).decide(scene, scene.self, { explain: true });
}

class BaselinePlayer extends BattleStreams.BattlePlayer {
  seat = new Seat();

  receiveLine(line) {
    this.seat.receive(line);
    if (this.seat.asked) this.choose(this.seat.answer(baselineChoice(this.seat.scene, { mended: true })));
  }
}

/** A whole battle over the simulator's streams, with the brain as p1. Returns what p1 heard, and the choices made. */
export async function overStreams({ seed, teams }, opponent = (stream) => new BaselinePlayer(stream)) {
  const stream = new BattleStreams.BattleStream();
  const streams = BattleStreams.getPlayerStreams(stream);
  const heard = [];
  const player = new (class extends TurnwisePlayer {
    receiveLine(line) {
      heard.push(line);
      super.receiveLine(line);
    }
  })(streams.p1, { seed: 1 });
  const playing = Promise.all([player.start(), opponent(streams.p2).start()]);
  streams.omniscient.write(`>start ${JSON.stringify({ formatid: FORMAT, seed })}`);
  for (const id of TEAMS) {
    streams.omniscient.write(`>player ${id} ${JSON.stringify({ name: id, team: Teams.pack(teams[id]) })}`);
  }
  await playing;
  return { heard, battle: stream.battle };
}
