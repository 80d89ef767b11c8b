/** The stock brains, which the build compiles from the files in brains/. */
import type { BrainData } from "../brain/brain.js";
import weighted from "../generated/brains/rpg.js";
import avenger from "../generated/brains/rpg-avenger.js";
import boss from "../generated/brains/rpg-boss.js";
import executioner from "../generated/brains/rpg-executioner.js";
import gambler from "../generated/brains/rpg-gambler.js";

export const rpgBrain = weighted as BrainData;

/** By the names that `extends` takes. */
export const rpgBrains = {
  rpg: rpgBrain,
  "rpg-gambler": gambler as BrainData,
  "rpg-executioner": executioner as BrainData,
  "rpg-avenger": avenger as BrainData,
  "rpg-boss": boss as BrainData,
} as const;
