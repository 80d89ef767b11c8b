export { rpgBrain, rpgBrains } from "./brains.js";
export { defineRpg, type RpgGame } from "./kit.js";
export {
  type Estimate,
  type FighterFacts,
  type Learning,
  REACHES,
  type Reach,
  ROLES,
  type Role,
  type RpgMapping,
  type RpgOption,
  type RpgOrder,
  SKILL_KINDS,
  type SkillFacts,
  type SkillKind,
  type StatusEffect,
} from "./mapping.js";
