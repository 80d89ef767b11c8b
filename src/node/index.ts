export { readSource } from "./source.js";
