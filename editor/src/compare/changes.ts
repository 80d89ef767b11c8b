/** The recorded decisions that an edit changes: those of the battle on the stage, and the folder's situations. */
import { loadSituation, type SituationData } from "turnwise";
import { type DecisionDiff, diffExplanations } from "turnwise/lab";
import type { GoodBrain } from "../brain/current.js";
import { offers } from "../scene/catalogue.js";
import type { Turn } from "../scene/moment.js";
import { seek } from "../scene/playback.js";
import { scene } from "../scene/scene.js";
import { moments } from "../scene/timeline.js";
import { openScene } from "../shell/session.js";
import { inspect } from "../why/inspection.js";

export interface Recorded {
  readonly title: string;
  readonly situation: SituationData;
  readonly diff: DecisionDiff;
  show(): void;
}

/** Yields each decision that both brains can make, and gives way to the page in between. */
export async function* recordedDecisions(before: GoodBrain, after: GoodBrain): AsyncGenerator<Recorded> {
  async function* compare(
    title: string,
    situation: SituationData,
    show: () => void,
    agent?: Turn["agent"],
  ): AsyncGenerator<Recorded> {
    await new Promise((resolve) => setTimeout(resolve));
    try {
      const found = loadSituation(situation);
      const [old, edited] = [before, after].map((brain) => inspect(brain, found, agent).explanation);
      yield { title, situation, show, diff: diffExplanations(old, edited) };
    } catch {
      // It was recorded in another game.
    }
  }
  for (const [step, { turn }] of moments.value.entries()) {
    if (!turn || turn.hasOwnBrain) continue;
    yield* compare(
      scene.value.spec ? `Move ${step + 1}` : scene.value.title,
      turn.situation,
      () => seek(step),
      turn.agent,
    );
  }
  for (const offer of offers.value.filter(({ group, id }) => group === "Situations" && id !== scene.value.id)) {
    const found = await offer.load().catch(() => undefined);
    if (found?.situation) yield* compare(offer.title, found.situation, () => openScene(found));
  }
}
