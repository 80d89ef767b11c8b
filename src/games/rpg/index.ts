/** The reference RPG: a party battle from a data file, bound through the RPG kit as any other game would be. */
import type { Source } from "../../brain/fault.js";
import mirror from "../../generated/scenarios/rpg.js";
import { defineRpg, type Learning, type RpgGame } from "../../rpg/index.js";
import { fromScenario, type Opening } from "../scenario-settings.js";
import { readCast } from "./cast.js";
import { checkScenario } from "./check.js";
import { drawBattle } from "./draw.js";
import { canTarget, canUse, damage, effectOf, plainDamage, plainPotency, potency, strength } from "./formulas.js";
import { buildScenario } from "./scenario.js";
import type { RpgScenarioData } from "./schema.js";
import type { Fighter, RpgState, Scenario, Skill, Status } from "./state.js";
import { createPlay, type RpgPlay, start } from "./turns.js";

type Bound = RpgGame<RpgState, Fighter, Skill>;
export type ReferenceRpg = Bound &
  Required<Pick<Bound, "units" | "brain" | "brains" | "draw">> & { readonly play: RpgPlay };

const LEARNING: Learning<RpgState, Fighter, Skill> = {
  element: (skill) => skill.element,
  damage: plainDamage,
  potency: plainPotency,
  species: (fighter) => fighter.profile.type,
  learns: (fighter) => fighter.profile.learns,
};

function bind(scenario: Scenario): Bound {
  return defineRpg({
    name: "rpg",
    fighters: (state: RpgState) => state.fighters,
    skills: (fighter) => fighter.profile.skills,
    actions: scenario.skills,
    facts: {
      unit: {
        id: (fighter) => fighter.id,
        type: (fighter) => fighter.profile.type,
        team: (fighter) => fighter.team,
        role: (fighter) => fighter.profile.role,
        hp: (fighter) => fighter.hp,
        maxHp: (fighter) => fighter.profile.maxHp,
        mp: (fighter) => fighter.mp,
        maxMp: (fighter) => fighter.profile.maxMp,
        attack: (fighter) => fighter.attack,
        defense: (fighter) => fighter.defense,
        magic: (fighter) => fighter.magic,
        speed: (fighter) => fighter.speed,
        statuses: (fighter) => fighter.statuses,
        isGuarding: (fighter) => fighter.isGuarding,
        weak: (fighter) => fighter.profile.weak,
        resists: (fighter) => fighter.profile.resists,
        immune: (fighter) => fighter.profile.immune,
        aimingAt: ({ aimingAt }, state) => (aimingAt < 0 ? undefined : state.fighters[aimingAt]),
      },
      action: {
        id: (skill) => skill.id,
        kind: (skill) => skill.kind,
        cost: (skill) => skill.cost,
        reach: (skill) => skill.reach,
        isArea: (skill) => skill.isArea,
        isItem: (skill) => skill.slot >= 0,
        isMagic: (skill) => skill.isMagic,
        element: (skill) => skill.element,
        status: (skill) => skill.status?.id,
        cures: (skill) => skill.cures,
        weight: (skill) => skill.weight,
        tags: (skill) => skill.tags,
      },
      world: { round: (state) => state.round, progress: (state) => state.scenario.progress },
    },
    damage,
    healing: strength,
    hitChance: (_user, skill) => skill.accuracy,
    potency,
    variance: () => scenario.variance,
    revival: strength,
    statusEffect: (id, bearer) => effectOf(scenario.statuses.get(id) as Status, bearer),
    learning: scenario.profiles.some(({ learns }) => learns) ? LEARNING : undefined,
    canUse,
    canTarget,
    turn: (state) => state.round,
  });
}

function build(source: Source): ReferenceRpg {
  const data = checkScenario(source);
  const scenario = buildScenario(data);
  const game = bind(scenario);
  const cast = readCast(game, data, source);
  const hasCharacters = scenario.profiles.some(({ personality }) => personality !== undefined);
  return {
    ...game,
    play: createPlay(scenario, game.affected),
    draw: drawBattle,
    brainFor: cast.size > 0 ? ({ profile }) => cast.get(profile.type) : undefined,
    personality: hasCharacters ? ({ profile }) => profile.personality : undefined,
  } as ReferenceRpg;
}

/** The rules read these from the state alone. */
const OPENING: Opening = {
  keys: ["fighters", "parties"],
  starterOf(source) {
    const scenario = buildScenario(checkScenario(source));
    return (seed) => start(scenario, seed);
  },
};

/** With no scenario, the mirror battle of scenarios/rpg.yaml. Throws an `InputError` with every fault in the scenario. */
export function createRpgGame(options: { readonly scenario?: Source | RpgScenarioData } = {}): ReferenceRpg {
  return fromScenario(options.scenario ?? mirror, build, OPENING);
}
