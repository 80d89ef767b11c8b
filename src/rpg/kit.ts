/** Makes a game from a mapping: its options, the facts that the stock brains read, and the brains themselves. */
import { isRespelling, likelyMeant, unknownName } from "../brain/nearest.js";
import { Binding } from "../decide/binding.js";
import { type AnyGame, defineGame, type Facts, GAME_KEYS, type ListedGame } from "../decide/game.js";
import { listByAction } from "../decide/listing.js";
import { rpgBrain, rpgBrains } from "./brains.js";
import { Estimates } from "./estimates.js";
import { optionFacts } from "./facts.js";
import { Learner } from "./learning.js";
import { ROLES, type RpgMapping, type RpgOption, SKILL_KINDS, type SkillFacts, unknownKind } from "./mapping.js";
import { Survey } from "./survey.js";

export interface RpgGame<State, Fighter, Skill> extends ListedGame<State, Fighter, RpgOption<Fighter, Skill>> {
  /** Everyone that an option would affect: its target or, for an all-target skill, the whole group. */
  affected(state: State, user: Fighter, option: RpgOption<Fighter, Skill>): readonly Fighter[];
  /** The user's skills that give no option now, each with the reason. */
  withheld(state: State, user: Fighter): { readonly action: string; readonly reason: string }[];
}

/**
 * For each kind, its tags as a skill, an item, an all-target skill and an all-target item. An item's kind is a tag of
 * its own, such as `healItem`, so that a rule for skills never empties the bag.
 */
const TAGS_BY_KIND = new Map(
  SKILL_KINDS.map((kind) => {
    const single = [[kind], [`${kind}Item`, "item"]];
    return [kind, [...single, ...single.map((tags) => [...tags, "area"])]];
  }),
);

/** With those that the stock boss names. */
const STOCK_TAGS = [...new Set([...TAGS_BY_KIND.values()].flat(2)), "charge", "finisher", "enrage"];

const KIND_TAGS = new Set<unknown>(SKILL_KINDS.flatMap((kind) => [kind, `${kind}Item`]));

/** A brain's names match ids and tags alike, so a heal called "cure" would be taken for a cure too. */
function ambiguousId(id: unknown, [tag]: readonly string[]): TypeError {
  return new TypeError(
    `The skill "${id}" has the tag "${tag}", but its id is the tag of other skills, so a brain cannot tell them apart. Spell ids otherwise, as with facts.action.id: (skill) => skill.id.toUpperCase()`,
  );
}

function tagsReader<State, Fighter, Skill>(
  facts: SkillFacts<State, Fighter, Skill>,
  isArea: (skill: Skill) => boolean,
  idOf: (skill: Skill) => string,
): (skill: Skill) => string[] {
  const { kind, isItem, tags, cures } = facts;
  return (skill) => {
    const usual = TAGS_BY_KIND.get(kind(skill))?.[(isItem?.(skill) ? 1 : 0) + (isArea(skill) ? 2 : 0)];
    if (!usual) throw unknownKind(kind(skill));
    const id = idOf(skill);
    if (id !== usual[0] && KIND_TAGS.has(id)) throw ambiguousId(id, usual);
    const own = tags?.(skill);
    const all = own?.length ? [...usual, ...own] : usual;
    return usual[0] === "heal" && cures?.(skill)?.length ? [...all, "cure"] : all;
  };
}

/** The keys that the kit reads. The others are a game's, and are passed on. */
const KIT_KEYS = `fighters skills facts damage healing hitChance potency canUse canTarget strikes variance drain revival
  reflection counter counterChance summons statusEffect worth isVital orders stock learning`.split(/\s+/);

const lettersOf = (name: string): string => [...name.toLowerCase()].sort().join("");

/** A game may have facts such as `height` or `maxSp`, so only a missing one's own letters, jumbled, are refused. */
function refuseMisspeltFacts(kind: string, facts: object, optional: string): void {
  for (const name of optional.split(" ").filter((it) => !(it in facts))) {
    const slip = Object.keys(facts).find((it) => lettersOf(it) === lettersOf(name) && isRespelling(it, name));
    if (slip) throw new TypeError(`In the RPG mapping's facts.${kind}: ${unknownName("fact", slip, [name])}`);
  }
}

function checkMapping<State, Fighter, Skill>(mapping: RpgMapping<State, Fighter, Skill>): void {
  const { unit, action } = mapping?.facts ?? {};
  const needed = {
    fighters: mapping?.fighters,
    skills: mapping?.skills,
    damage: mapping?.damage,
    "facts.unit.hp": unit?.hp,
    "facts.unit.maxHp": unit?.maxHp,
    "facts.unit.team": unit?.team,
    "facts.action.kind": action?.kind,
    ...(action?.cost && { "facts.unit.mp (since skills have a cost)": unit?.mp }),
    ...((action?.status || action?.cures) && {
      "facts.unit.statuses (since skills give or cure them)": unit?.statuses,
    }),
  };
  const missing = Object.entries(needed).flatMap(([name, reader]) => (typeof reader === "function" ? [] : name));
  if (missing.length > 0) throw new TypeError(`defineRpg needs a function for each of: ${missing.join(", ")}.`);
  // A mapping may have fields of its own, so only a key that looks like a slip is refused.
  const known = [...KIT_KEYS, ...GAME_KEYS];
  const slip = Object.keys(mapping).find((key) => !known.includes(key) && likelyMeant(key, known));
  if (slip) throw new TypeError(`In the RPG mapping: ${unknownName("key", slip, known)}`);
  refuseMisspeltFacts("unit", unit, "alive maxMp statuses role");
  refuseMisspeltFacts("action", action, "cost reach isArea isItem status cures weight tags");
}

/** Binds a turn-based RPG. Its types are inferred from `fighters` and `skills`. */
export function defineRpg<State, Fighter, Skill>(
  mapping: RpgMapping<State, Fighter, Skill>,
): RpgGame<State, Fighter, Skill> {
  checkMapping(mapping);
  const { fighters, facts } = mapping;
  const game = Object.fromEntries(Object.entries(mapping).filter(([key]) => !KIT_KEYS.includes(key)));
  const ids = new Binding({ options: () => [], facts } as AnyGame);
  const truth = new Estimates(mapping, ids);
  const learner = mapping.learning && new Learner(truth, mapping.learning);
  const estimates = learner ? new Estimates(learner.mapping, ids) : truth;
  const survey = new Survey(estimates);
  const { hp, maxHp, mp, maxMp, role } = facts.unit;
  const { cost, weight, isItem } = facts.action;
  const isArea = (skill: Skill): boolean => estimates.isArea(skill);

  const allFacts: Facts<State, Fighter, RpgOption<Fighter, Skill>> = {
    unit: {
      hpShare: (it, state, self) => hp(it, state, self) / maxHp(it, state, self),
      ...(mp && maxMp && { mpShare: (it, state, self) => mp(it, state, self) / (maxMp(it, state, self) || 1) }),
      ...facts.unit,
      alive: estimates.alive,
      role(it, state, self) {
        const its = role?.(it, state, self) ?? "mob";
        if (its === "mob" || ROLES.includes(its)) return its;
        throw new TypeError(unknownName("role", String(its), ROLES));
      },
    },
    action: {
      costShare(skill, state, self) {
        const price = cost?.(skill, state, self) ?? 0;
        return price > 0 && mp ? price / mp(self, state, self) : 0;
      },
      ...facts.action,
      cost: (skill, state, self) => cost?.(skill, state, self) ?? 0,
      weight: (skill, state, self) => weight?.(skill, state, self) ?? 1,
      isItem: (skill) => Boolean(isItem?.(skill)),
      isArea,
      tags: tagsReader(facts.action, isArea, (skill) => ids.idOfAction(skill)),
    },
    world: { progress: () => 1, ...facts.world },
    option: { ...optionFacts(survey, learner), ...facts.option },
  };
  const bound = defineGame<State, Fighter, RpgOption<Fighter, Skill>>({
    brain: rpgBrain,
    ...game,
    ...(learner && { learn: (event) => [...learner.lessonsFrom(event), ...(mapping.learn?.(event) ?? [])] }),
    units(state) {
      // A game may list options its own way, and so never start the survey afresh.
      survey.expire();
      return fighters(state);
    },
    options: listByAction({
      actionsOf: (state, self) => survey.begin(state, self).skills,
      addOptions(state, self, skill, buffer) {
        const { isArea, targets, aim } = survey.of(state, self).moveOf(skill);
        if (!isArea) for (let index = 0; index < targets.length; index++) buffer.add(skill, targets[index].fighter);
        else if (aim) buffer.add(skill, aim.fighter);
      },
    }),
    facts: allFacts,
    tags: [...STOCK_TAGS, ...(mapping.tags ?? [])],
    brains: { ...rpgBrains, ...mapping.brains },
  });
  return {
    ...bound,
    affected: (state, user, option) => estimates.affected(state, user, option),
    withheld: (state, user) =>
      survey.begin(state, user).skills.flatMap((skill) => {
        const reason = survey.whyWithheld(skill);
        return reason ? { action: ids.idOfAction(skill), reason } : [];
      }),
  };
}
