/** Seeded battles, each boiled down to a line. This is bundled, and may use nothing but the language itself. */
import { type AnyGame, Battle, type BrainData, brainPlayer, type Decision, type Lookahead } from "turnwise";
import { createCoverGame, createHexGame, createRpgGame } from "turnwise/games";
import { search } from "turnwise/search";

export { setCodeGeneration } from "turnwise";

const SEARCH_STEPS = 48;
/** Five matches and three games, so that in any fifteen battles each game has each match. */
const MATCHES = [
  ["hard", "moderate"],
  ["moderate", "easy"],
  ["easy", "moderate"],
  ["moderate", "moderate"],
  ["easy", "easy"],
];
/** An explanation holds the score and chance of every option, and is slow, so one battle in ten has them. */
const isExplained = (seed: number): boolean => seed % 300 < 30;

/** FNV-1a over every bit of every number, and every letter of every text. */
class Digest {
  value = 0x811c9dc5;
  private readonly number = new Float64Array(1);
  private readonly bytes = new Uint8Array(this.number.buffer);

  add(item: unknown): void {
    if (typeof item === "number") {
      this.number[0] = item;
      for (const byte of this.bytes) this.mix(byte);
    } else if (typeof item === "object" && item !== null) for (const inner of Object.values(item)) this.add(inner);
    else for (const letter of String(item)) this.mix(letter.charCodeAt(0));
  }

  private mix(bits: number): void {
    this.value = Math.imul(this.value ^ bits, 0x01000193);
  }
}

/** The game's own brain with a small search on Hard, and every score multiplied by `nudge`. */
function brainFor({ brain }: AnyGame, nudge: number): BrainData {
  const stock = brain as BrainData;
  const hard = stock.difficulty?.hard;
  const lookahead = { ...(hard?.lookahead as Lookahead), steps: SEARCH_STEPS };
  const strategy = { ...stock.strategy, attack: (stock.strategy?.attack ?? 1) * nudge };
  return { ...stock, strategy, difficulty: { ...stock.difficulty, hard: { ...hard, lookahead } } };
}

export function playBattles(count: number, nudge = 1): string[] {
  const tables = [
    [createRpgGame()],
    [createHexGame(), createHexGame({ fog: true })],
    [createCoverGame(), createCoverGame({ fog: true })],
  ].map((games: AnyGame[]) =>
    games.map((game) => {
      const brain = brainFor(game, nudge);
      const player = (difficulty: string, explain: boolean) =>
        brainPlayer(game, brain, { difficulty, search, explain });
      const matches = MATCHES.map((sides) =>
        [false, true].map((explain) => sides.map((side) => player(side, explain))),
      );
      return { game, matches };
    }),
  );
  return Array.from({ length: count }, (_, seed) => {
    const variants = tables[seed % tables.length];
    const { game, matches } = variants[seed % variants.length];
    const match = seed % MATCHES.length;
    const battle = new Battle(game, matches[match][Number(isExplained(seed))], seed);
    const digest = new Digest();
    let searches = 0;
    while (!battle.outcome) {
      for (const { choice } of battle.step()) {
        const { index, rule, score, roll, say, explanation } = choice as Decision;
        digest.add([index, rule, score, roll, say, explanation?.options, explanation?.search]);
        if (explanation?.search) searches++;
      }
    }
    const result = `${battle.steps} steps, ${searches} searches explained, won by ${battle.outcome.winner}`;
    return `${game.name}, seed ${seed}, ${MATCHES[match].join(" against ")}: ${result}, digest ${digest.value >>> 0}`;
  });
}
