import { type Fault, Place, type Source, throwFaults } from "../brain/fault.js";
import { unknownName } from "../brain/nearest.js";
import type { Agent, AgentOptions } from "../decide/agent.js";
import { checkBrain } from "../decide/compile/check.js";
import type { LoadedBrain, Setting } from "../decide/compile/load.js";
import type { Explanation } from "../decide/explain/explanation.js";
import type { Id } from "../decide/game.js";
import { ownSetting, situationAgent } from "../situation/agent.js";
import type { SituationData } from "../situation/format.js";
import type { Situation, SituationOption } from "../situation/situation.js";
import { SharedBrain } from "./shared-brain.js";
import { readSituationFile, type SituationFile } from "./situation-file.js";
import { gatherFaults } from "./thrown.js";

export interface OpenSituation extends Situation {
  readonly data: SituationFile;
  readonly agent: Agent<SituationData, Id, SituationOption>;
}

/** The faults of a setting that is written at `place`, which the engine would lay at the brain's door. */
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

/** By a situation's key, what a brain would seem to have wrong if that key were lost. */
const DEPENDANTS = Object.entries({
  units: /^unknown unit fact/,
  actions: /^unknown action/,
  cells: /^unknown cell fact/,
  world: /^unknown world fact/,
  options: /^unknown (name|action)/,
});

function followsFrom(situationFaults: readonly Fault[], { message }: Fault): boolean {
  const isLost = (key: string): boolean =>
    situationFaults.some(
      (it) => it.path?.length === 1 && (it.path[0] === key || it.message.endsWith(`mean "${key}"?`)),
    );
  return DEPENDANTS.some(([key, dependant]) => dependant.test(message) && isLost(key));
}

/** A fault met while deciding lies in the brain, so it is made to name the situation too. */
export function explainOpened({ agent, data, source }: OpenSituation): Explanation {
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
    throwFaults([...checkBrain(shared.source, read?.game).filter((fault) => !followsFrom(faults, fault)), ...faults]);
  }
  const [situation, loaded] = shared.load(read as Situation);
  const { difficulty, personality } = ownSetting(situation.data, loaded);
  const own = {
    difficulty: options.difficulty === undefined ? difficulty : undefined,
    personality: options.personality === undefined ? personality : undefined,
  };
  throwFaults(checkSetting(own, loaded, new Place(situation.source)));
  const opened = { ...situation, data: { ...situation.data, ...own } };
  return { ...opened, agent: situationAgent(opened, loaded, options) };
}
