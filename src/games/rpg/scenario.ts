/** Turns a checked scenario file into what the rules run on: defaults filled in, and names resolved. */
import { PLAIN_STAT } from "./formulas.js";
import type { RpgScenarioData, SkillData } from "./schema.js";
import type { Profile, Scenario, Skill, Status } from "./state.js";

function buildStatuses({ statuses = {} }: RpgScenarioData): Map<string | undefined, Status> {
  return new Map(
    Object.entries(statuses).map(([id, data]) => {
      const { turns, attack = 1, defense = 1, magic = 1, speed = 1, hpEachTurn = 0 } = data;
      const { stuns = false, silences = false, endsWhenHit = false } = data;
      return [id, { id, turns, attack, defense, magic, speed, hpEachTurn, stuns, silences, endsWhenHit }];
    }),
  );
}

function buildSkill(id: string, data: SkillData, slot: number, status: Status | undefined): Skill {
  return {
    id,
    name: data.name ?? id,
    kind: data.kind,
    reach: data.reach,
    power: data.power ?? 0,
    cost: data.cost ?? 0,
    accuracy: data.accuracy ?? 1,
    isMagic: data.magic ?? false,
    isArea: data.area === true || data.reach === "all",
    slot,
    element: data.element,
    status,
    statusChance: data.statusChance ?? 1,
    cures: data.cures ?? [],
    needs: data.needs,
    weight: data.weight ?? 1,
    tags: data.tags ?? [],
  };
}

/** A name that two parties share takes the party's before it, and one that is still shared takes a number. */
function uniqueNames(members: readonly { name: string; team: string }[]): string[] {
  const names = members.map(({ name, team }) =>
    members.some((other) => other.name === name && other.team !== team) ? `${team} ${name}` : name,
  );
  const taken = new Set(names);
  return names.map((name) => {
    if (names.indexOf(name) === names.lastIndexOf(name)) return name;
    let number = 1;
    while (taken.has(`${name} ${number}`)) number++;
    taken.add(`${name} ${number}`);
    return `${name} ${number}`;
  });
}

export function buildScenario(data: RpgScenarioData): Scenario {
  const statuses = buildStatuses(data);
  const skills = new Map(
    Object.entries(data.skills).map(([id, skill]) => [id, buildSkill(id, skill, -1, statuses.get(skill.status))]),
  );
  const items = Object.entries(data.items ?? {}).map(([id, item], slot) =>
    buildSkill(id, item, slot, statuses.get(item.status)),
  );
  const parties = Object.entries(data.parties).map(([name, party]) => {
    const counts = new Map(Object.entries(party.items ?? {}));
    return { name, stock: items.map(({ id }) => counts.get(id) ?? 0) };
  });
  const members = parties.flatMap(({ name: team }, party) =>
    data.parties[team].members.map((type) => ({ type, team, party, name: data.fighters[type].name ?? type })),
  );
  const names = uniqueNames(members);
  const profiles = members.map(({ type, team, party }, index): Profile => {
    const fighter = data.fighters[type];
    const known = [...new Set(fighter.skills)].map((id) => skills.get(id) as Skill);
    return {
      type,
      name: names[index],
      team,
      party,
      maxHp: fighter.hp,
      maxMp: fighter.mp ?? 0,
      attack: fighter.attack ?? PLAIN_STAT,
      defense: fighter.defense ?? PLAIN_STAT,
      magic: fighter.magic ?? PLAIN_STAT,
      speed: fighter.speed ?? PLAIN_STAT,
      actionsPerTurn: fighter.actions ?? 1,
      skills: [...known, ...items.filter(({ slot }) => parties[party].stock[slot] > 0)],
      weak: fighter.weak ?? [],
      resists: fighter.resists ?? [],
      immune: fighter.immune ?? [],
      learns: data.parties[team].learns ?? false,
      role: fighter.role ?? "mob",
      personality: fighter.personality,
    };
  });
  const { name = "rpg", rounds = 50, variance = 0.2, progress = 1 } = data;
  return {
    name,
    rounds,
    variance,
    progress,
    statuses,
    skills: [...skills.values(), ...items],
    items,
    parties,
    profiles,
  };
}
