import { type Fault, Place, type Source, throwFaults, toSource } from "../brain/fault.js";
import { likelyMeant, unknownName } from "../brain/nearest.js";
import { isMap } from "../brain/shape.js";
import type { Agent, AgentOptions } from "../decide/agent.js";
import { checkBrain } from "../decide/compile/check.js";
import type { LoadedBrain, Setting } from "../decide/compile/load.js";
import type { Explanation } from "../decide/explain/explanation.js";
import type { Id } from "../decide/game.js";
import { ownSetting, situationAgent } from "../situation/agent.js";
import type { SituationData } from "../situation/format.js";
import type { Situation, SituationOption } from "../situation/situation.js";
import { SharedBrain } from "./shared-brain.js";
import { readSituationFile, type SituationFile, situationFileKeys } from "./situation-file.js";
import { gatherFaults } from "./thrown.js";

export interface OpenSituation extends Situation {
  readonly data: SituationFile;
  /** @internal The game made from this situation alone. `game` is one that many situations share, to load a brain once. */
  readonly ownGame: Situation["game"];
  readonly agent: Agent<SituationData, Id, SituationOption>;
}

/** Reports an unknown difficulty or personality at `place`, where it is written. The engine would blame the brain. */
export function checkSetting(setting: Setting, { difficulties, personalities }: LoadedBrain, place: Place): Fault[] {
  return (
    [
      ["difficulty", difficulties],
      ["personality", personalities],
    ] as const
  ).flatMap(([key, known]) => {
    const name = setting[key];
    return name === undefined || known.includes(name) ? [] : place.at(key).fault(unknownName(key, name, known));
  });
}

/** The keys that give a situation's game its names. */
const NAMING_KEYS: readonly unknown[] = ["units", "actions", "cells", "world", "options"];

/**
 * The game of a faulty situation, with misspelt keys read as they were meant. There is none if a key that gives names
 * is past mending, since each of those names would then seem to be the brain's fault.
 */
function gameAsMeant(data: unknown): Situation["game"] | undefined {
  if (!isMap(data)) return undefined;
  const missing = Object.keys(situationFileKeys).filter((key) => !(key in data));
  const mended = Object.entries(data).map(([key, value]) => [
    key in situationFileKeys ? key : (likelyMeant(key, missing) ?? key),
    value,
  ]);
  const faults: Fault[] = [];
  const read = gatherFaults(faults, () => readSituationFile(Object.fromEntries(mended), faults));
  return faults.some(({ path }) => path?.length === 1 && NAMING_KEYS.includes(path[0])) ? undefined : read?.game;
}

/** A fault met while deciding lies in the brain, so it is made to name the situation too. */
export function explainOpened({ agent, data, source }: Omit<OpenSituation, "ownGame">): Explanation {
  const faults: Fault[] = [];
  const explanation = gatherFaults(faults, () => agent.explain(data, data.self));
  // A rule that the pick did not need fails only in its rows, and would fail in earnest on another turn.
  for (const { fault } of explanation?.rejected ?? []) if (fault) faults.push(fault);
  throwFaults(
    faults.map((fault) => (source.file ? { ...fault, message: `${fault.message} (in ${source.file})` } : fault)),
  );
  return explanation as Explanation;
}

/** Loads a brain against a situation. The `InputError` holds the faults of both. */
export function openSituation(
  brain: Source | SharedBrain,
  input: SituationFile | Source,
  options: AgentOptions<SituationData> = {},
): OpenSituation {
  const faults: Fault[] = [];
  const shared = brain instanceof SharedBrain ? brain : new SharedBrain(brain);
  const read = gatherFaults(faults, () => readSituationFile(input, faults));
  if (faults.length > 0) {
    throwFaults([...checkBrain(shared.source, gameAsMeant(toSource(input).data)), ...faults]);
  }
  const [situation, loaded] = shared.load(read as Situation);
  const { difficulty, personality } = ownSetting(situation.data, loaded);
  const own = {
    difficulty: options.difficulty === undefined ? difficulty : undefined,
    personality: options.personality === undefined ? personality : undefined,
  };
  throwFaults(checkSetting(own, loaded, new Place(situation.source)));
  const opened = { ...situation, data: { ...situation.data, ...own } };
  return { ...opened, ownGame: (read as Situation).game, agent: situationAgent(opened, loaded, options) };
}
