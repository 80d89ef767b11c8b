/** An entrant says who plays, as plain data that can go to another thread or machine. Here it becomes a player. */
import type { Source } from "../brain/fault.js";
import { unknownName } from "../brain/nearest.js";
import type { AgentOptions } from "../decide/agent.js";
import type { AnyGame } from "../decide/game.js";
import { type LoadedBrain, loadBrain } from "../decide/load.js";
import { brainPlayer, randomPlayer } from "../decide/play.js";
import type { Setting } from "../decide/program.js";
import { parseYaml } from "../formats/yaml.js";

export type AnyPlayer = NonNullable<AnyGame["players"]>[string];

/** A brain file's text, with that of the file that it extends. */
export interface BrainText {
  readonly file?: string;
  readonly text: string;
  readonly parent?: BrainText;
}

export interface Entrant extends Setting {
  /** What reports call it. */
  readonly name: string;
  /** `random`, or a key of the game's `players`. Without it, a brain plays. */
  readonly player?: string;
  /** By default, the game's own brain. */
  readonly brain?: BrainText;
}

/** The name of the game's own brain with no difficulty. */
const STOCK = "stock";

const loaded = new WeakMap<AnyGame, WeakMap<object, LoadedBrain>>();

export function parseBrain({ file, text, parent }: BrainText): Source {
  return parseYaml(text, { file, resolve: () => parent && parseBrain(parent) });
}

/** The entrant's brain as it was written. It is loaded once. */
export function brainOf(game: AnyGame, { name, player, brain }: Entrant): LoadedBrain {
  const key = brain ?? game.brain;
  if (player !== undefined || !key) throw new Error(`The player "${name}" has no brain. Give a brain file.`);
  const known = loaded.get(game) ?? new WeakMap();
  if (!known.has(key)) known.set(key, loadBrain(game, brain ? parseBrain(brain) : (key as Source)));
  loaded.set(game, known);
  return known.get(key) as LoadedBrain;
}

/** Reads a difficulty, a personality, or one of each as in `hard+cautious`. */
export function withSetting(
  game: AnyGame,
  entrant: Entrant,
  words: string,
  otherNames: readonly string[] = [],
): Entrant {
  const { difficulties, personalities } = brainOf(game, entrant);
  let { difficulty, personality } = entrant;
  for (const word of words.split("+")) {
    if (difficulty === undefined && difficulties.includes(word)) difficulty = word;
    else if (personality === undefined && personalities.includes(word)) personality = word;
    else {
      const known = [...otherNames, ...difficulties, ...personalities];
      if (known.includes(word)) throw new Error(`"${words}" may name one difficulty and one personality.`);
      throw new Error(unknownName(otherNames.length > 0 ? "player" : "difficulty or personality", word, known));
    }
  }
  return { ...entrant, difficulty, personality };
}

/** Finds `random`, one of the game's `players`, or the game's brain: `stock`, `easy`, `hard+cautious`. */
export function findEntrant(game: AnyGame, name: string): Entrant {
  const players = ["random", ...Object.keys(game.players ?? {})];
  if (players.includes(name)) return { name, player: name };
  if (!game.brain)
    throw new Error(
      `${unknownName("player", name, players)}\nA brain file can play too. For "easy", "moderate" and "hard", give the game a "brain".`,
    );
  return name === STOCK ? { name } : withSetting(game, { name }, name, [...players, STOCK]);
}

/** The one place where an entrant becomes a player. Throws an `InputError` for a faulty brain. */
export function createPlayer(game: AnyGame, entrant: Entrant, options: AgentOptions = {}): AnyPlayer {
  const { player, difficulty, personality } = entrant;
  if (player !== undefined) return game.players?.[player] ?? randomPlayer(game);
  return brainPlayer(game, brainOf(game, entrant), { ...options, difficulty, personality });
}
