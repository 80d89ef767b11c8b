/** The brain language's own parts, for editors and other tools. A game needs none of them. */
export { AIMS, COMBINES, type FactorDetails, PICKS, TARGETS } from "../brain/brain.js";
export { COMPARISONS, type Expression, parseExpression } from "../brain/expression.js";
export type { Path } from "../brain/fault.js";
export { showNumber, showPercent } from "../brain/wording.js";
export { FUNCTIONS } from "../decide/compile/functions.js";
export { RESERVED_NAMES } from "../decide/compile/names.js";
export type { PlainValue } from "../decide/explain/explanation.js";
export { chosenRow } from "../decide/explain/explanation.js";
export { evaluateFactors } from "./probe.js";
export { describeRule } from "./sentence.js";
