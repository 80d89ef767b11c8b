import type { BrainData } from "../brain/brain.js";
import { type Fault, type Path, Place, type Source, throwFaults } from "../brain/fault.js";
import { unknownName } from "../brain/nearest.js";
import { type Agent, type AgentOptions, createAgent } from "../decide/agent.js";
import { isLoaded, type LoadedBrain, loadBrain, type Setting } from "../decide/compile/load.js";
import type { Explanation } from "../decide/explain/explanation.js";
import type { Id } from "../decide/game.js";
import { type Memory, nameAbout, type Remembered } from "../decide/memory.js";
import { entryName } from "../decide/program.js";
import { readInfinity } from "../decide/save.js";
import type { Turn } from "../decide/turn.js";
import type { Counts, SituationData } from "./format.js";
import { loadSituation, type Situation, type SituationOption } from "./situation.js";

/** A recording notes the setting that it was played at, which means nothing to a brain that has none. */
export function ownSetting({ recorded, difficulty, personality }: SituationData, brain: LoadedBrain): Setting {
  return {
    difficulty: recorded && brain.difficulties.length === 0 ? undefined : difficulty,
    personality: recorded && brain.personalities.length === 0 ? undefined : personality,
  };
}

/** An agent in the state that a situation describes. Ask it with `agent.explain(situation.data, situation.data.self)`. */
export function situationAgent(
  { data, game, source }: Situation,
  brain: BrainData<never> | Source | LoadedBrain,
  options: AgentOptions<SituationData> = {},
): Agent<SituationData, Id, SituationOption> {
  const loaded = isLoaded(brain) ? brain.on(game) : loadBrain(game, brain as BrainData);
  const own = ownSetting(data, loaded);
  const setting = {
    difficulty: options.difficulty ?? own.difficulty,
    personality: options.personality ?? own.personality,
  };
  const agent = createAgent(game, loaded, {
    search: false,
    ...options,
    ...setting,
  });
  const { rules, params } = agent.brain.at(setting.difficulty, setting.personality).program;
  const faults: Fault[] = [];
  const check = (kind: string, names: Iterable<string>, known: readonly string[], ...path: Path): void => {
    for (const name of names) {
      if (!known.includes(name))
        faults.push(new Place(source, [...path, name]).fault(unknownName(kind, name, known), "key"));
    }
  };

  // A situation with the game's vocabulary suits any brain, and must still open after one has lost a rule or a param.
  if (!data.vocabulary) {
    const own = data.units?.findIndex(({ id }) => id === data.self) ?? -1;
    check("param", Object.keys(data.params ?? {}), params, "params");
    check("param", Object.keys(data.units?.[own]?.params ?? {}), params, "units", own, "params");
    for (const key of ["cooldowns", "uses", "usesThisTurn", "usesInARow", "sideUses", "sideUsesThisTurn"] as const) {
      const entries = data[key]
        ? rules.flatMap((rule) => (game.actions ?? []).map(({ id }) => entryName(rule, String(id))))
        : [];
      check("entry", Object.keys(data[key] ?? {}), entries, key);
    }
    const named = {
      rule: rules.map(({ name }) => name),
      action: (game.actions ?? []).map(({ id }) => String(id)),
    };
    for (const key of ["rule", "action"] as const) {
      const name = data.intent?.[key];
      if (name !== undefined && !named[key].includes(String(name)))
        faults.push(new Place(source, ["intent", key]).fault(unknownName(key, String(name), named[key])));
    }
    for (const [rank, name] of Object.entries(data.cycle ?? {})) {
      const known = rules.filter((rule) => String(rule.rank) === rank).map((rule) => rule.name);
      if (!known.includes(name))
        faults.push(new Place(source, ["cycle", rank]).fault(unknownName(`rule of rank ${rank}`, name, known)));
    }
  }
  throwFaults(faults);

  agent.read(data, data.self, (turn) => instil(data, turn));
  return agent;
}

/** Lays what the situation says of the unit and its side over what the agent remembers. */
function instil(data: SituationData, turn: Turn): void {
  const { program, memories } = turn;
  turn.memory = memories.open(data.self);
  const { memory } = turn;
  const side = program.sharesMemory ? memories.openSide(turn.team) : undefined;
  const remember = (variable: string, name: string, value: unknown): void =>
    (side && program.model.memory?.get(variable)?.shared ? side : memory).remember(
      name,
      readInfinity(value as Remembered),
    );
  for (const [name, value] of Object.entries(data.memory ?? {})) remember(name, name, value);
  for (const [name, { perTarget }] of program.model.memory ?? [])
    for (const unit of (perTarget && data.units) || [])
      if (Object.hasOwn(unit, name)) remember(name, nameAbout(name, unit.id), unit[name]);
  memory.cycle = new Map([...memory.cycle, ...Object.entries(data.cycle ?? {})]);
  addUses(memory, turn.number, data.uses, data.usesThisTurn, data.cooldowns);
  if (side) addUses(side, turn.sideNumber, data.sideUses, data.sideUsesThisTurn);
  for (const [entry, count] of Object.entries(data.usesInARow ?? {})) if (count > 0) memory.streak = { entry, count };
  if (!data.intent) return;
  const { action, target, cell, rule = null } = data.intent;
  const hadLivingTarget = program.rules.find(({ name }) => name === rule)?.model.target !== "fallen";
  memory.intent = { from: 0, option: { index: 0, action: String(action), target, cell }, rule, hadLivingTarget };
}

function addUses(memory: Memory, turn: number, uses?: Counts, usesThisTurn?: Counts, cooldowns?: Counts): void {
  for (const entry of Object.keys({ ...cooldowns, ...uses, ...usesThisTurn })) {
    const [wait = 0, countInTurn = 0, count = countInTurn] = [cooldowns, usesThisTurn, uses].map((it) => it?.[entry]);
    memory.uses = new Map(memory.uses).set(entry, { count, turn, countInTurn, readyAt: turn + wait });
  }
}

/** What a brain makes of a situation, with none of the game's code. */
export function explainSituation(
  brain: BrainData<never> | Source | LoadedBrain,
  input: SituationData | Source,
  options?: AgentOptions<SituationData>,
): Explanation {
  const situation = loadSituation(input);
  return situationAgent(situation, brain, options).explain(situation.data, situation.data.self);
}
