/** A factor, or the score, spread over the board of a game that can give a picture of itself. */
import type { FactorModel } from "../../brain/model.js";
import { unknownName } from "../../brain/nearest.js";
import type { Agent } from "../../decide/agent.js";
import type { Explanation } from "../../decide/explain/explanation.js";
import type { AnyGame } from "../../decide/game.js";
import { listOptions } from "../../decide/listing.js";
import type { Overlay } from "../../grid/draw/index.js";
import type { Board } from "../../grid/index.js";
import { evaluateFactors } from "../../inspect/probe.js";

export type Picture = Overlay & { readonly grid: Board };

export function pictureOf(game: AnyGame, state: unknown): Picture | undefined {
  return (game as { picture?(state: unknown): Picture | undefined }).picture?.(state);
}

function namesIn(factors: ReadonlyMap<string, FactorModel> | undefined): string[] {
  return [...(factors ?? [])].flatMap(([name, { score }]) => [name, ...namesIn(score)]);
}

/** For each option, the layer's values: several where several rules claim it. */
function valuesOf(layer: string, agent: Agent, state: unknown, unit: unknown): [option: number, value?: number][] {
  const { model } = agent.brain;
  const brains = [model, ...(model.difficulty?.values() ?? []), ...(model.personality?.values() ?? [])];
  const factors = brains.flatMap(({ define, rules = [] }) => [define, ...rules.map(({ score }) => score)]);
  const names = ["score", ...factors.flatMap(namesIn)];
  const isFactor = layer.split(".").every((part) => names.includes(part)) && !model.define?.has(layer);
  if (!isFactor) {
    const [values] = evaluateFactors(agent, state, unit, [layer]);
    if (values.length === 0 || names.includes(layer) || values.some((value) => value !== undefined))
      return [...values.entries()];
    throw new Error(`--layer: ${unknownName("layer", layer, names)}\nAn expression, such as cell.cover, works too.`);
  }
  const { options, rejected } = agent.consider(state, unit, { explain: true, search: false })
    .explanation as Explanation;
  const isLayer = (path = ""): boolean => layer === "score" || path === layer || path.endsWith(`.${layer}`);
  // Scores of different ranks are not on one scale, so only the rules that took part count.
  const live = options.flatMap(({ option, rule, score, factors, passedOver }): [number, number][] => {
    if (layer === "score") return passedOver || rule === null ? [] : [[option, score]];
    return Object.entries(factors).flatMap(([path, value]) => (isLayer(path) ? [[option, value]] : []));
  });
  const culled = rejected.filter(({ cause, factor }) => cause === "score" && isLayer(factor));
  return [...live, ...culled.map(({ option }): [number, number] => [option, 0])];
}

/** By cell, the highest value that the layer has for an option there. Ask before the decision is committed. */
export function heatMap(layer: string, agent: Agent, state: unknown, unit: unknown): Map<number, number> {
  const options = listOptions(agent.game, state, unit);
  const heat = new Map<number, number>();
  for (const [option, value] of valuesOf(layer, agent, state, unit)) {
    const { cell } = options[option];
    if (typeof cell === "number" && value !== undefined) heat.set(cell, Math.max(heat.get(cell) ?? -Infinity, value));
  }
  return heat;
}
