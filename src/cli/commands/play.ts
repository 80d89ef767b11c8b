import { randomInt } from "node:crypto";
import { Command } from "commander";
import colors from "picocolors";
import { Agent } from "../../decide/agent.js";
import type { AnyGame, GameOption } from "../../decide/game.js";
import { Battle, type Move } from "../../decide/play.js";
import { recordSituation } from "../../decide/record.js";
import { renderSvg, renderText } from "../../grid/draw/index.js";
import { createPlayer, type Entrant } from "../../lab/entrant.js";
import { describeOutcome, formatReplay, type ReplayNames, ReplayRecorder } from "../../lab/replay.js";
import { Witness } from "../../lab/witness.js";
import { isModule, loadGame } from "../../node/game.js";
import { readEntrant } from "../../node/player.js";
import { writeText } from "../../node/write.js";
import { fileEndingIn, wholeNumber } from "../arguments.js";
import { Commentary, type CommentaryOptions } from "../commentary.js";
import { heatMap, pictureOf } from "../heat-map.js";
import { HUMAN, Person } from "../person.js";
import { checkDestinations, namesForReplay, saveSituation } from "../play-files.js";
import { counted, plain, quoted } from "../terminal.js";

interface Options extends CommentaryOptions {
  readonly seed?: number;
  readonly map?: string;
  readonly step?: number;
  readonly layer?: string;
  readonly svg?: string;
  readonly replay?: string;
  readonly record?: string;
}

function defaultPlayer(game: AnyGame): string {
  return game.brain || game.players?.moderate ? "moderate" : (Object.keys(game.players ?? {})[0] ?? "random");
}

/** One battle, played out in the terminal. */
class Performance {
  readonly recorder: ReplayRecorder;
  situations = 0;
  pictureStep: number | undefined;
  private readonly commentary: Commentary;
  private readonly person: Person | undefined;
  private isStopped = false;

  /** A person's side has an entrant too, which moves when they answer "auto". */
  constructor(
    private readonly battle: Battle,
    private readonly sides: readonly { readonly isHuman: boolean; readonly entrant: Entrant }[],
    private readonly options: Options,
    names: ReplayNames,
  ) {
    const people = battle.teams.filter((_, side) => sides[side].isHuman);
    this.recorder = new ReplayRecorder(battle, names);
    this.commentary = new Commentary(battle, options, people.length === 1 ? people[0] : undefined);
    this.person = people.length > 0 ? new Person(battle.game) : undefined;
  }

  readonly stop = (): void => {
    this.isStopped = true;
    this.person?.close();
  };

  async run(): Promise<void> {
    const { battle, commentary, options } = this;
    while (!battle.outcome && !this.isStopped && battle.steps !== options.step) {
      const isShown = battle.steps + 1 >= (options.step ?? 0);
      if (battle.steps + 1 === (options.step ?? 1)) commentary.draw();
      const moves = [];
      for (const unit of battle.toMove()) {
        const move = await this.move(unit, isShown);
        if (!move) return;
        moves.push(move);
      }
      const told = commentary.describe(moves);
      this.recorder.apply(moves);
      if (isShown) await commentary.tell(told);
    }
  }

  private async move(unit: unknown, isShown: boolean): Promise<Move<unknown, GameOption> | undefined> {
    const { battle, options } = this;
    const team = battle.teamOf(unit);
    const side = battle.teams.indexOf(team);
    const [view, self] = battle.viewFor(unit);
    const controller = battle.controllers[side];
    const agent = controller instanceof Agent ? (controller as Agent) : undefined;
    const name = String(new Witness(battle.game).nameOf(unit, battle.state));
    if (isShown && (options.layer ?? options.svg)) this.showLayer(agent, view, self, name);
    if (isShown && agent && options.record !== undefined) {
      const stem = `${battle.seed}-${String(battle.steps + 1).padStart(4, "0")}-${name}`;
      const brainFile = battle.game.brainFor?.(self, view) ? undefined : this.sides[side].entrant.brain?.file;
      saveSituation(options.record, stem, recordSituation(agent, view, self), brainFile);
      this.situations++;
    }
    if (!this.sides[side]?.isHuman) return battle.ask(unit);
    console.log();
    const choice = await (this.person as Person).choose(view, self);
    return choice === "quit" ? undefined : choice === "auto" ? battle.ask(unit) : { unit, team, choice };
  }

  private showLayer(agent: Agent | undefined, view: unknown, self: unknown, name: string): void {
    const { layer, svg } = this.options;
    const step = this.battle.steps + 1;
    const picture = pictureOf(this.battle.game, view);
    const heat = layer === undefined ? undefined : agent && heatMap(layer, agent, view, self);
    if (!picture || (layer !== undefined && !heat?.size)) return;
    const overlay = {
      ...picture,
      heat,
      title: layer === undefined ? `step ${step}` : `${layer} for ${name}, step ${step}`,
    };
    if (heat) console.log(`\n${renderText(picture.grid, { ...overlay, color: colors.isColorSupported })}`);
    if (svg === undefined || this.pictureStep !== undefined) return;
    writeText(svg, renderSvg(picture.grid, overlay));
    this.pictureStep = step;
  }
}

async function run(
  gameName: string,
  first: string | undefined,
  second: string | undefined,
  options: Options,
): Promise<void> {
  const { seed = randomInt(1_000_000), map, replay, record, svg, layer, step } = options;
  checkDestinations(options, seed);
  const game = await loadGame(gameName, { map });
  const players = [first, second].map((name) => name ?? defaultPlayer(game));
  const entrants = players.map((name) => readEntrant(game, name === HUMAN ? defaultPlayer(game) : name));
  const battle = new Battle(
    game,
    entrants.map((entrant) => createPlayer(game, entrant, { explain: true })),
    seed,
  );
  if ((layer ?? svg) !== undefined && !pictureOf(game, battle.state)) {
    throw new Error(`--layer and --svg need a board, and ${gameName} has no "picture". Try hex or cover.`);
  }
  const sides = battle.teams.map((_, side) => ({ isHuman: players[side % 2] === HUMAN, entrant: entrants[side % 2] }));
  if (step !== undefined && players.includes(HUMAN)) throw new Error("--step cannot skip the moves of a person.");
  const names = namesForReplay(replay ?? ".", { game: gameName, map, players });
  const performance = new Performance(battle, sides, options, names);
  const cast = battle.teams.map((team, side) => `${team} (${players[side % 2]})`);
  console.log(colors.bold(plain(`${game.name ?? gameName}, seed ${seed}: ${cast.join(" against ")}`)));
  if (first === undefined) console.log(colors.dim(plain(`To take a side: turnwise play ${quoted(gameName)} ${HUMAN}`)));

  process.once("SIGINT", () => {
    process.exitCode = 130;
    performance.stop();
  });
  try {
    await performance.run();
    const { outcome, steps } = battle;
    const ending = outcome ? `The battle is ${describeOutcome(outcome)}` : "Stopped";
    console.log(`\n${colors.bold(plain(`${ending}, after ${counted(steps, "step")}.`))}`);
  } finally {
    // A replay that ends where the game threw is the best report of that fault.
    performance.stop();
    if (replay !== undefined) {
      writeText(replay, formatReplay(performance.recorder.replay));
      const gameOption = isModule(gameName) ? ` --game ${quoted(gameName)}` : "";
      console.log(plain(`Wrote ${replay}. To play it again: turnwise replay ${quoted(replay)}${gameOption}`));
    }
  }
  if (record !== undefined) console.log(plain(`Wrote ${counted(performance.situations, "situation")} to ${record}.`));
  if (step !== undefined && battle.steps < step) throw new Error(`The battle ended before step ${step}.`);
  if (svg === undefined) return;
  if (performance.pictureStep === undefined)
    throw new Error(`No decision that was shown has the layer "${layer}", so ${svg} was not written.`);
  console.log(plain(`Wrote step ${performance.pictureStep} to ${svg}.`));
}

export default new Command("play")
  .description("play a battle in the terminal, with each choice's reason and spoken line")
  .argument("<game>", "rpg, hex, cover, a scenario file or a module")
  .argument("[a]", `who plays the first side: ${HUMAN}, a brain file, random, easy, moderate (default) or hard`)
  .argument("[b]", "who plays the second")
  .option("--seed <n>", "the battle's seed (default: a new one, which is printed)", wholeNumber(0))
  .option("--map <file>", "play hex or cover on this map")
  .option("--explain", "show every option's chance at each decision")
  .option("--brief", "draw the battle only at its start and its end")
  .option("--step <n>", "show only this step", wholeNumber(1))
  .option("--pause <milliseconds>", "the wait between steps, on a terminal", wholeNumber(0, 60_000), 900)
  .option("--layer <name>", 'show a factor, an expression or "score" as a heat map')
  .option("--svg <file>", "save the first picture that is shown", fileEndingIn("svg"))
  .option("--replay <file>", "save a replay")
  .option("--record <folder>", "save each decision as a situation")
  .action(run);
