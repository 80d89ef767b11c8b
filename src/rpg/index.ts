export { rpgBrain, rpgBrains } from "./brains.js";
export { defineRpg, type RpgGame } from "./kit.js";
export {
  type Estimate,
  type FighterFacts,
  REACHES,
  type Reach,
  ROLES,
  type Role,
  type RpgMapping,
  type RpgOption,
  SKILL_KINDS,
  type SkillFacts,
  type SkillKind,
} from "./mapping.js";
