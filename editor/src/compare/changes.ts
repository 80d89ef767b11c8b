/** The recorded decisions that an edit changes: those of the battle on the stage, and the folder's situations. */
import { loadSituation } from "turnwise";
import { type DecisionDiff, diffExplanations } from "turnwise/lab";
import type { GoodBrain } from "../brain/current.js";
import { offers } from "../scene/catalogue.js";
import { type Moment, momentOf, type Turn } from "../scene/moment.js";
import { seek } from "../scene/playback.js";
import { scene } from "../scene/scene.js";
import { moments } from "../scene/timeline.js";
import { openScene } from "../shell/session.js";
import { inspect } from "../why/inspection.js";

interface Recording {
  readonly title: string;
  readonly at: Moment;
  /** Puts it on the stage. */
  show(): void;
}

export interface Recorded extends Recording {
  readonly diff: DecisionDiff;
}

async function* recordings(): AsyncGenerator<Recording> {
  for (const [step, at] of moments.value.entries())
    yield { title: scene.value.spec ? `Move ${step + 1}` : scene.value.title, at, show: () => seek(step) };
  for (const offer of offers.value.filter(({ group, id }) => group === "Situations" && id !== scene.value.id)) {
    const found = await offer.load().catch(() => undefined);
    if (found?.situation)
      yield { title: offer.title, at: momentOf(found.situation, found.board), show: () => openScene(found) };
  }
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
export async function* recordedDecisions(before: GoodBrain, after: GoodBrain): AsyncGenerator<Recorded> {
  for await (const recording of recordings()) {
    const { turn } = recording.at;
    const diff = turn && turn.ownBrain === undefined && diffAt(turn, before, after);
    if (diff) yield { ...recording, diff };
    await new Promise((resolve) => setTimeout(resolve));
  }
}
