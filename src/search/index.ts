export { search } from "./search.js";
export { type SliceOptions, type Thinking, think, thinkInSlices } from "./slices.js";
