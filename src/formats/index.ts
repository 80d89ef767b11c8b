export { insertItem, moveItem, removeValue, renameKey, setValue } from "./edit.js";
export { type FileKind, kindOfFile } from "./kind.js";
export { keepLineEnds } from "./line-ends.js";
export * from "./maps/index.js";
export { type UpgradeOptions, upgradeBrain } from "./upgrade.js";
export { type ParseOptions, parseYaml } from "./yaml.js";
