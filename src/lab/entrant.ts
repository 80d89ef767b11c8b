/** An entrant says who plays, as plain data that can go to another thread or machine. Here it becomes a player. */
import type { Source } from "../brain/fault.js";
import { unknownName } from "../brain/nearest.js";
import type { AgentOptions } from "../decide/agent.js";
import { type LoadedBrain, loadBrain } from "../decide/compile/load.js";
import type { AnyGame } from "../decide/game.js";
import { parseYaml } from "../formats/yaml.js";
import { brainPlayer, randomPlayer } from "../play/players.js";
import { search } from "../search/index.js";
import { Recent } from "./recent.js";
import { withRole } from "./role.js";
import { type Variant, variantOf } from "./variant.js";

export type AnyPlayer = NonNullable<AnyGame["players"]>[string];

/** A brain file's text, with that of the file that it extends. */
export interface BrainText {
  readonly file?: string;
  readonly text: string;
  readonly parent?: BrainText;
}

export interface Entrant extends Variant {
  /** What reports call it. */
  readonly name: string;
  /** `random`, or a key of the game's `players`. Without it, a brain plays. */
  readonly player?: string;
  /** By default, the game's own brain. */
  readonly brain?: BrainText;
}

export const RANDOM: Entrant = { name: "random", player: "random" };

/** The name of the game's own brain with no difficulty. */
const STOCK = "stock";

/** Enough for a round robin's players, or for a round of tuning. */
const brains = new Recent<AnyGame, LoadedBrain>(64);

export function parseBrain({ file, text, parent }: BrainText): Source {
  return parseYaml(text, { file, resolve: () => parent && parseBrain(parent) });
}

/** The entrant's brain as it was written. */
export function brainOf(game: AnyGame, { name, player, brain }: Entrant): LoadedBrain {
  if (player !== undefined || !(brain ?? game.brain))
    throw new Error(`The player "${name}" has no brain. Give a brain file.`);
  return brains.get(game, [brain], () => {
    const loaded = loadBrain(game, brain ? parseBrain(brain) : (game.brain as Source));
    // A file with no name of its own has that of the file that it extends.
    return brain ? loaded.on(withRole(game, loaded.name)) : loaded;
  });
}

/** Reads a difficulty, a personality, or one of each as in `hard+cautious`. */
export function withOverlays(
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
      if (known.length === 0)
        throw new Error(
          `${entrant.brain?.file ?? "The brain"} has no difficulty or personality, so none called "${word}".`,
        );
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
  // A brain that lists only `easy` and `hard` is its own middle.
  const isPlain = name === STOCK || (name === "moderate" && !brainOf(game, { name }).difficulties.includes(name));
  return isPlain ? { name } : withOverlays(game, { name }, name, [...players, STOCK]);
}

/** Who plays where nobody is named. */
export function defaultPlayer(game: AnyGame): string {
  return game.brain || game.players?.moderate ? "moderate" : (Object.keys(game.players ?? {})[0] ?? "random");
}

export function toEntrant(game: AnyGame, player: Entrant | string): Entrant {
  return typeof player === "string" ? findEntrant(game, player) : player;
}

/** The one place where an entrant becomes a player. Throws an `InputError` for a faulty brain. */
export function createPlayer(game: AnyGame, entrant: Entrant, options: AgentOptions = {}): AnyPlayer {
  const { player, difficulty, personality } = entrant;
  if (player !== undefined) {
    const players: Record<string, AnyPlayer> = { random: randomPlayer(game), ...game.players };
    if (Object.hasOwn(players, player)) return players[player];
    throw new Error(unknownName("player", player, Object.keys(players)));
  }
  const brain = brains.get(game, entrant, () => variantOf(brainOf(game, entrant), entrant));
  return brainPlayer(brain.game ?? game, brain, {
    search: game.play?.copy && search,
    ...options,
    difficulty,
    personality,
  });
}
