/** One battle over the simulator's own streams: the brain against the simulator's random player. */
import { BattleStreams, RandomPlayerAI } from "@pkmn/sim";
import { FORMAT } from "./dex.js";
import { deal } from "./match.js";
import { TurnwisePlayer } from "./player.js";

const { seed, teams } = deal(1);
const streams = BattleStreams.getPlayerStreams(new BattleStreams.BattleStream());
void new TurnwisePlayer(streams.p1, { seed: 1 }).start();
void new RandomPlayerAI(streams.p2, { seed }).start();

void streams.omniscient.write(`>start ${JSON.stringify({ formatid: FORMAT, seed })}
>player p1 ${JSON.stringify({ name: "Turnwise", team: teams.p1 })}
>player p2 ${JSON.stringify({ name: "Random", team: teams.p2 })}`);

for await (const chunk of streams.omniscient) {
  for (const line of chunk.split("\n")) if (/^\|(switch|move|faint|win)\|/.test(line)) console.log(line);
}
