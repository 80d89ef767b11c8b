/** The recorded decisions that an edit changes: those of the battle on the stage, and the folder's situations. */
import { loadSituation } from "turnwise";
import { type DecisionDiff, diffExplanations } from "turnwise/lab";
import type { GoodBrain } from "../brain/current.js";
import { offers } from "../scene/catalogue.js";
import { type Moment, momentOf, type Turn } from "../scene/moment.js";
import { seed, seek } from "../scene/playback.js";
import { scene } from "../scene/scene.js";
import { seating } from "../scene/seats.js";
import { moments } from "../scene/timeline.js";
import { openScene } from "../shell/session.js";
import { inspect } from "../why/inspection.js";
import { Thread } from "../worker/thread.js";

interface Recording {
  readonly title: string;
  readonly at: Moment;
  /** Puts it on the stage. Missing for a battle that was played out of sight. */
  show?(): void;
}

export interface Recorded extends Recording {
  readonly diff: DecisionDiff;
}

/** Early in a battle there is little to compare, so the start of the next is played, up to `count` decisions. */
async function* nextBattle(count: number): AsyncGenerator<Recording> {
  const { spec } = scene.value;
  if (!spec || count <= 0) return;
  const players = { ...seating.value, seats: [seating.value.open] };
  const thread = new Thread(spec);
  try {
    let at = await thread.call((engine) => engine.start(seed.value + 1, players));
    for (let step = 0; step < count && at.turn; step++) {
      yield { title: `Next battle, move ${step + 1}`, at };
      [, at] = await thread.call((engine) => engine.advance(step, players));
    }
  } catch {
    // A game that fails says so on the stage, when it is played there.
  } finally {
    thread.stop();
  }
}

async function* recordings(least: number): AsyncGenerator<Recording> {
  for (const [step, at] of moments.value.entries())
    yield { title: scene.value.spec ? `Move ${step + 1}` : scene.value.title, at, show: () => seek(step) };
  for (const offer of offers.value.filter(({ group, id }) => group === "Situations" && id !== scene.value.id)) {
    const found = await offer.load().catch(() => undefined);
    if (found?.situation)
      yield { title: offer.title, at: momentOf(found.situation, found.board), show: () => openScene(found) };
  }
  yield* nextBattle(least - moments.value.length);
}

/** `undefined` where a brain cannot decide, as in a situation from another game. */
function diffAt({ situation, agent }: Turn, before: GoodBrain, after: GoodBrain): DecisionDiff | undefined {
  try {
    const found = loadSituation(situation);
    return diffExplanations(inspect(before, found, agent).explanation, inspect(after, found, agent).explanation);
  } catch {
    return undefined;
  }
}

/** Gives way to the page after each. */
export async function* recordedDecisions(before: GoodBrain, after: GoodBrain, least: number): AsyncGenerator<Recorded> {
  for await (const recording of recordings(least)) {
    const { turn } = recording.at;
    const diff = turn && turn.ownBrain === undefined && diffAt(turn, before, after);
    if (diff) yield { ...recording, diff };
    await new Promise((resolve) => setTimeout(resolve));
  }
}
