/** Starts Phaser and the worker, and plays one battle after another. */
import { releaseProxy, wrap } from "comlink";
import Phaser from "phaser";
import { listOptions, Random } from "turnwise";
import { type Battle, startBattle } from "./battle.js";
import { carryOut, game, type Move } from "./game.js";
import { addToLog, autoplay, board, clearLog, difficulty, offerButton, showStatus } from "./page.js";
import { askPerson } from "./person.js";
import { TILE } from "./scenery.js";
import { Stage } from "./stage.js";
import type { Adviser } from "./worker.js";

const PLAYER = "guards";
const firstSeed = Number(new URLSearchParams(location.search).get("seed") ?? Date.now());
const RemoteAdviser = wrap<typeof Adviser>(new Worker(new URL("worker.ts", import.meta.url), { type: "module" }));

function openStage(battle: Battle): Promise<Stage> {
  const { width, height } = battle.field.grid;
  return new Promise((ready) => {
    new Phaser.Game({
      type: Phaser.CANVAS,
      parent: board,
      width: width * TILE,
      height: height * TILE,
      scale: { mode: Phaser.Scale.FIT, expandParent: false },
      audio: { noAudio: true },
      banner: false,
      scene: new Stage(battle, ready),
    });
  });
}

/** Carries a move out and shows it. Returns what happened, in words. */
async function perform(stage: Stage, battle: Battle, move: Move | undefined, dice: Random): Promise<string> {
  const { mover } = battle;
  const { action, target, cell = mover.cell } = move ?? {};
  const hasMoved = cell !== mover.cell;
  const before = target?.hp ?? 0;
  await stage.walk(mover, game.path(battle, mover, cell) ?? []);
  carryOut(battle, move, dice);
  if (!target) return `${mover.id} ${hasMoved ? "moves" : "waits"}.`;
  const change = target.hp - before;
  await stage.strike(mover, target, change);
  const verb = action === "heal" ? "heals" : change === 0 ? "misses" : target.hp > 0 ? "hits" : "fells";
  return `${mover.id} ${verb} ${target.id}.`;
}

async function playBattle(seed: number): Promise<void> {
  const battle = startBattle();
  const [stage, adviser] = await Promise.all([openStage(battle), new RemoteAdviser(seed + 1)]);
  const dice = new Random(seed);
  autoplay.onchange = () => stage.withdrawOffer();

  while (!battle.winner) {
    const { mover, units, turn } = battle;
    const moves = listOptions(game, battle, mover);
    const isPlayer = mover.team === PLAYER;
    stage.spotlight(mover);
    const chosen = isPlayer && !autoplay.checked && (await askPerson(stage, battle, moves));
    if (chosen) addToLog(mover, await perform(stage, battle, chosen, dice));
    else {
      showStatus(`${mover.id} is thinking…`);
      const { index, say, reason } = await adviser.advise({ units, turn }, isPlayer ? "moderate" : difficulty.value);
      if (say) stage.speak(mover, say);
      addToLog(mover, await perform(stage, battle, index === undefined ? undefined : moves[index], dice), reason);
    }
  }
  const ending = battle.winner === PLAYER ? "The ford is held!" : "The bandits take the ford.";
  stage.announce(ending);
  showStatus(ending);
  await new Promise<void>((again) => offerButton("Play again", again));
  adviser[releaseProxy]();
  stage.game.destroy(true);
  clearLog();
}

async function play(): Promise<void> {
  for (let seed = firstSeed; ; seed += 2) await playBattle(seed);
}

play().catch((error: Error) => {
  showStatus(error.message);
  throw error;
});
