/** Time and memory at ten times the usual size, over those at the usual size. Up to 10× is in step with the job. */
import { createAgent, recordSituation } from "turnwise";
import { bytesInUse } from "../heap.js";
import { kept, race, report } from "../measure.js";
import { type Job, melee, skirmish } from "../scale/jobs.js";

/** Room for noise, and for large jobs falling out of the processor's caches. Quadratic growth would be 100×. */
const AT_MOST = 15;

const SIZES: readonly (readonly [usualName: string, usual: Job, largeName: string, large: Job])[] = [
  ["50 rules", melee({ rules: 50 }), "500 rules", melee({ rules: 500 })],
  ["10 a side", melee({ unitsPerSide: 10 }), "100 units a side", melee({ unitsPerSide: 100 })],
  ["1,000 options", melee({ actions: 250 }), "10,000 options", melee({ actions: 2500 })],
  ["10 a side", skirmish({ unitsPerSide: 10 }), "100 soldiers a side", skirmish({ unitsPerSide: 100 })],
  ["324²", skirmish({ side: 324 }), "a 1024² board", skirmish({ side: 1024 })],
  ["324²", skirmish({ side: 324, gap: 310 }), "foes across a 1024² board", skirmish({ side: 1024, gap: 1010 })],
];

function tasksOf({ brain, setUp }: Job): Record<string, () => unknown> {
  const load = () => {
    const { game, state, self } = setUp();
    return { agent: createAgent(game, brain), state, self };
  };
  const { agent, state, self } = load();
  return {
    loading: load,
    deciding: () => agent.decide(state, self),
    explaining: () => agent.explain(state, self),
    recording: () => recordSituation(agent, state, self),
  };
}

/** What a game and its agent hold on to, with one decision, its explanation and its recording. */
function bytesHeld(job: Job): number {
  kept[0] = undefined;
  const before = bytesInUse();
  const copies: unknown[] = [];
  // Many copies of a small job, which alone would be lost among the collector's own changes.
  for (const end = performance.now() + 500; copies.length < 2 || performance.now() < end; ) {
    const { loading, ...tasks } = tasksOf(job);
    copies.push([tasks, Object.values(tasks).map((task) => task())]);
  }
  kept[0] = copies;
  return (bytesInUse() - before) / copies.length;
}

for (const [against, usualJob, name, largeJob] of SIZES) {
  const [usualTasks, largeTasks] = [usualJob, largeJob].map(tasksOf);
  for (const task of Object.keys(usualTasks)) {
    // Equal spells of work meet equal interruptions and collections.
    const tenUsual = (): unknown[] => Array.from({ length: 10 }, usualTasks[task]);
    const { ten, large } = race({ ten: tenUsual, large: largeTasks[task] }, { rounds: 5 });
    report({ work: `time ${task}, ${name}`, against, value: (10 * large) / ten, unit: "×", atMost: AT_MOST });
  }
  const value = bytesHeld(largeJob) / bytesHeld(usualJob);
  report({ work: `memory, ${name}`, against, value, unit: "×", atMost: AT_MOST });
}
