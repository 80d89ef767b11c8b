/** The brain as a Showdown player: `new TurnwisePlayer(streams.p1, { seed }).start()`. */
import { BattleStreams, PRNG, type PRNGSeed, type Streams } from "@pkmn/sim";
import { type Agent, createAgent, loadBrain } from "turnwise";
import type { Choice } from "./choices.js";
import type { Fighter } from "./fighter.js";
import game, { type State, stockBrain } from "./game.js";
import { Seat } from "./seat.js";

const brain = loadBrain(game, stockBrain);

export class TurnwisePlayer extends BattleStreams.BattlePlayer {
  private readonly seat = new Seat();
  private readonly agent: Agent<State, Fighter, Choice>;

  /** The seed is a whole number, or one of the simulator's own seeds. */
  constructor(stream: Streams.ObjectReadWriteStream<string>, { seed = 0 }: { seed?: number | PRNGSeed } = {}) {
    super(stream);
    this.agent = createAgent(game, brain, { seed: typeof seed === "number" ? seed : new PRNG(seed).random(2 ** 31) });
  }

  override receiveLine(line: string): void {
    try {
      this.seat.receive(line);
      if (this.seat.asked) this.choose(this.seat.answer(this.decide()));
    } catch (error) {
      // The other player is waiting, so a line that we cannot follow costs one good move, not the battle.
      process.emitWarning(`TurnwisePlayer could not follow "${line.slice(0, 80)}": ${error}`);
      if (this.seat.asked) this.choose(this.seat.answer(undefined));
    }
  }

  /** Requests arrive through `receiveLine`, in order with the rest of the stream. */
  override receiveRequest(request: object): void {
    this.receiveLine(`|request|${JSON.stringify(request)}`);
  }

  private decide(): Choice | undefined {
    const { scene } = this.seat;
    return this.agent.decide(scene, scene.self).option;
  }
}
