/** The shape of a scenario file. */
import * as v from "valibot";
import { optional } from "valibot";
import {
  expected,
  fields,
  flag,
  formatVersion,
  listOf,
  named,
  numberFrom,
  oneOf,
  text,
  wholeFrom,
} from "../../brain/shape.js";
import { REACHES, ROLES, SKILL_KINDS } from "../../rpg/index.js";

const MOST_STAT = 1_000_000;
const MOST_ROUNDS = 1000;
const MOST_MEMBERS = 100;

const share = optional(numberFrom(0, 1));
const names = optional(listOf(text));
const multiplier = optional(numberFrom(0.01, 100));
const stat = optional(numberFrom(1, MOST_STAT));

const status = fields({
  turns: wholeFrom(1),
  attack: multiplier,
  defense: multiplier,
  magic: multiplier,
  speed: multiplier,
  hpEachTurn: optional(numberFrom(-1, 1)),
  stuns: optional(flag),
  silences: optional(flag),
  endsWhenHit: optional(flag),
});

const skill = fields({
  name: optional(text),
  kind: oneOf("kind", SKILL_KINDS),
  reach: optional(oneOf("reach", REACHES)),
  area: optional(flag),
  power: optional(numberFrom(0, MOST_STAT)),
  magic: optional(flag),
  element: optional(text),
  cost: optional(wholeFrom(0)),
  accuracy: share,
  status: optional(text),
  statusChance: share,
  cures: names,
  needs: optional(text),
  weight: optional(numberFrom(0, MOST_STAT)),
  tags: names,
});

const fighter = fields({
  name: optional(text),
  hp: wholeFrom(1, MOST_STAT),
  mp: optional(wholeFrom(0, MOST_STAT)),
  attack: stat,
  defense: stat,
  magic: stat,
  speed: stat,
  actions: optional(wholeFrom(1, 10)),
  skills: v.pipe(listOf(text), v.minLength(1, "a fighter needs at least one skill")),
  weak: names,
  resists: names,
  immune: names,
  role: optional(oneOf("role", ROLES)),
  personality: optional(text),
  brain: optional(text),
});

const party = fields({
  learns: optional(flag),
  members: v.pipe(
    listOf(text),
    v.minLength(1, "a party needs at least one member"),
    v.maxLength(MOST_MEMBERS, `a party may have up to ${MOST_MEMBERS} members`),
  ),
  items: optional(named(wholeFrom(0))),
});

export const scenarioSchema = fields({
  turnwise: formatVersion(1),
  game: v.literal("rpg", expected('"rpg"')),
  name: optional(text),
  rounds: optional(wholeFrom(1, MOST_ROUNDS)),
  variance: share,
  progress: share,
  elements: names,
  statuses: optional(named(status)),
  skills: named(skill),
  items: optional(named(skill)),
  fighters: named(fighter),
  parties: named(party),
});

export type RpgScenarioData = v.InferOutput<typeof scenarioSchema>;
export type SkillData = RpgScenarioData["skills"][string];
