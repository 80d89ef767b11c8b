/** The decisions of a replay, each as a situation and the option that was taken. */

import * as v from "valibot";
import type { Source } from "../../brain/fault.js";
import { unknownName } from "../../brain/nearest.js";
import { type Agent, createAgent } from "../../decide/agent.js";
import { loadBrain, type Setting } from "../../decide/compile/load.js";
import { BARE, decide, decisionAt, decisionFor } from "../../decide/decide.js";
import type { Decision } from "../../decide/decision.js";
import type { AnyGame, GameOption } from "../../decide/game.js";
import type { Team } from "../../decide/play.js";
import { teamName } from "../../play/battle.js";
import { recordSituation } from "../../situation/record.js";
import { loadSituation } from "../../situation/situation.js";
import { gameWith } from "../play-job.js";
import { type AnyMove, HUMAN, type Replay } from "../replay.js";
import { Replayer } from "../replayer.js";
import type { Expected } from "./example.js";

export interface Demonstration {
  readonly game: AnyGame;
  readonly replay: Replay;
  /** Whose moves to learn from. Default: the sides that a person played. */
  readonly sides?: readonly Team[];
  /** For messages. */
  readonly file?: string;
}

/** A person's sides; or else those of the only player that is a brain file; or else all, if one player had them all. */
function sidesToLearn({ replay: { players = [HUMAN] }, sides }: Demonstration, teams: readonly string[]): string[] {
  for (const side of sides ?? [])
    if (!teams.includes(`${side}`)) throw new Error(unknownName("side", `${side}`, teams));
  if (sides) return sides.map(String);
  const names = [...new Set(players)];
  const likely = [names.filter((name) => name === HUMAN), names.filter((name) => name.includes(".")), names];
  const [player] = likely.find((found) => found.length === 1) ?? [];
  if (player === undefined)
    throw new Error(`no person played in this replay, so say which side to learn from: ${teams.join(" or ")}`);
  return teams.filter((_, side) => players[side % players.length] === player);
}

/** Has the agent remember the move as its own, so that limits, cooldowns and memory are as they would have been. */
function follow(agent: Agent, view: unknown, self: unknown, { index = -1, rule }: AnyMove["choice"]): void {
  const decision = agent.read(view, self, (turn, { runner }) => {
    turn.options.listAll();
    decide(turn, runner, 0, BARE);
    const { rows, program } = turn;
    const recorded = program.rules.find(({ name }) => name === rule);
    const [row] = Array.from({ length: rows.count }, (_, at) => at)
      .filter((at) => rows.options[at] === index && (!recorded || rows.rules[at] === recorded.index))
      .sort((a, b) => rows.scores[b] - rows.scores[a]);
    return row === undefined ? decisionFor(index, recorded, turn, 0) : decisionAt(row, turn, 0, BARE);
  });
  agent.commit(decision as Decision<unknown, GameOption>);
}

/** Leaves out the moves that had no alternative, and those of units that the game gives a brain of their own. */
export function movesOf(demonstration: Demonstration, brain: Source, setting: Setting): Expected[] {
  const { replay } = demonstration;
  const game = gameWith(demonstration.game, replay.settings);
  const loaded = loadBrain(game, brain);
  const replayer = new Replayer(game, replay, [undefined], () =>
    createAgent(game, loaded, { ...setting, search: false }),
  );
  const { battle } = replayer;
  const sides = sidesToLearn(demonstration, battle.teams.map(teamName));
  const moves: Expected[] = [];

  function learn({ unit, team, choice }: AnyMove): void {
    if (!sides.includes(teamName(team))) return;
    const agent = battle.controllers[battle.teams.indexOf(team)] as Agent;
    const [view, self] = battle.viewFor(unit);
    if (game.brainFor?.(self, view)) return;
    const data = recordSituation(agent, view, self);
    follow(agent, view, self, choice);
    const taken = JSON.stringify(data.options[choice.index ?? -1]);
    // Two copies of one card are the same move.
    const isTaken = data.options.map((option) => JSON.stringify(option) === taken);
    if (!isTaken.includes(true) || !isTaken.includes(false)) return;
    // What was just recorded needs no checking.
    const situation = loadSituation(data, v.any());
    moves.push({
      situation: { ...situation, game: { ...situation.game, brains: game.brains } },
      setting: { difficulty: data.difficulty, personality: data.personality },
      matches: (_, option) => isTaken[option],
    });
  }

  while (!replayer.isOver) replayer.step((made) => made.forEach(learn));
  const { difference } = replayer;
  if (difference)
    throw new Error(`the game has changed since this replay, at step ${difference.step}: ${difference.message}`);
  return moves;
}
