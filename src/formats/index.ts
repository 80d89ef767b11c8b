export * from "./maps/index.js";
export { type ParseOptions, parseYaml } from "./yaml.js";
