/** `turnwise/grid/draw`: pictures of boards, for a terminal and as SVG. Apart, so that a game need not ship them. */
export type { Heat, Mark, Overlay } from "./scene.js";
export { renderSvg, type SvgOptions } from "./svg.js";
export { renderText, type TextOptions } from "./text.js";
