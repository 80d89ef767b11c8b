import { RandomPlayerAI, Streams } from "@pkmn/sim";
import { Battle, brainPlayer } from "turnwise";
import { afterEach, expect, test, vi } from "vitest";
import { dealt, overStreams } from "./battles.fixture.js";
import game, { stockBrain } from "./game.js";
import { deal } from "./match.js";
import { TurnwisePlayer } from "./player.js";
import { Seat } from "./seat.js";

const warnings = vi.spyOn(process, "emitWarning").mockImplementation(() => {});
afterEach(() => void warnings.mockClear());

const untimed = (lines) => lines.filter((line) => line !== "" && !line.startsWith("|t:|"));

test.each([1, 2, 3])("on a stream the player hears and does just what it does in the arena (seed %i)", async (seed) => {
  const receive = vi.spyOn(Seat.prototype, "receive");
  const arena = new Battle(game, [brainPlayer(game, stockBrain), game.players.mended], seed);
  arena.finish();
  const told = receive.mock.calls.filter((_, call) => receive.mock.contexts[call] === arena.state.seats.p1).flat();
  receive.mockRestore();

  const { heard } = await overStreams(deal(seed));
  expect(untimed(heard)).toEqual(untimed(told));
  expect(heard.at(-1)).toMatch(/^\|win\|/);
  expect(warnings).not.toHaveBeenCalled();
});

const BLISSEY = "Blissey|naturalcure||seismictoss";
const CHOMP = "Garchomp|roughskin||earthquake,dragonclaw";
const ZOROARK = "Zoroark|illusion||darkpulse,uturn,flamethrower";

test.each([
  ["Illusion on both sides", [ZOROARK, BLISSEY, CHOMP], [ZOROARK, BLISSEY, CHOMP], "|replace|"],
  [
    "Transform",
    ["Ditto|imposter|choicescarf|transform", BLISSEY],
    [CHOMP, "Ditto|imposter||transform"],
    "|-transform|",
  ],
  [
    "Revival Blessing",
    ["Electrode|static||explosion", "Pawmot|naturalcure||revivalblessing,nuzzle"],
    [BLISSEY, CHOMP],
    "[from] move: Revival Blessing",
  ],
  ["Struggle", ["Slowbro|owntempo||rest"], ["Toxapex|limber||recover"], "|move|p1a: Slowbro|Struggle"],
  ["a locked move", ["Garchomp|roughskin||outrage", BLISSEY], [BLISSEY, CHOMP], "lockedmove"],
  ["recharging", ["Porygon2|download||hyperbeam"], [BLISSEY], "|cant|p1a: Porygon2|recharge"],
  [
    "hidden trapping",
    ["Pikachu|static||thunderbolt", "Corviknight|pressure||bravebird"],
    ["Dugtrio|arenatrap||earthquake"],
    "|error|[Unavailable choice] Can't switch",
  ],
  [
    "a move sealed by Imprison",
    [CHOMP],
    ["Bronzong|heatproof|leftovers|imprison,dragonclaw"],
    "|error|[Unavailable choice] Can't move",
  ],
  [
    "forme changes",
    [
      "Terapagos|terashift||terastarstorm|Stellar",
      "Palafin|zerotohero||flipturn,jetpunch",
      "Mimikyu|disguise||playrough",
    ],
    [
      "Minior|shieldsdown||acrobatics",
      "Eiscue|iceface||icespinner",
      "Morpeko|hungerswitch||aurawheel",
      "Gastrodon-East|stormdrain||surf",
    ],
    "|detailschange|",
  ],
])("it plays through %s", async (_, ours, theirs, sign) => {
  const firstMove = (stream) =>
    Object.assign(new RandomPlayerAI(stream, { seed: "gen5,0001000200030004" }), {
      chooseMove: (_, moves) => moves[0].choice,
    });
  const { heard } = await overStreams(dealt(ours, theirs), firstMove);
  expect(heard.join("\n")).toContain(sign);
  expect(heard.at(-1)).toMatch(/^\|(win|tie)/);
  expect(warnings).not.toHaveBeenCalled();
});

async function onPaper(seed) {
  const { heard } = await overStreams(dealt([CHOMP, BLISSEY], [BLISSEY]));
  const opening = heard.slice(0, heard.findIndex((line) => line.startsWith("|request|")) + 1);
  const sent = [];
  const player = new TurnwisePlayer(new Streams.ObjectReadWriteStream({ write: (line) => void sent.push(line) }), {
    seed,
  });
  return { opening, sent, player };
}

test("refused again and again, it tries each choice once, then the default, then stops", async () => {
  const { opening, sent, player } = await onPaper("gen5,0001000200030004");
  player.receive(opening.join("\n"));
  for (let refusal = 0; refusal < 20; refusal++) player.receive("|error|[Invalid choice] No.");
  expect(sent).toHaveLength(6);
  expect(new Set(sent).size).toBe(6);
  expect(sent.at(-1)).toBe("default");
});

test("it answers a request that comes before any foe is shown", async () => {
  const { opening, sent, player } = await onPaper(7);
  player.receive(opening.at(-1));
  expect(sent).toEqual([expect.stringMatching(/^(move|switch) /)]);
  expect(warnings).not.toHaveBeenCalled();
});

test("a request that it cannot read gets a warning and the default answer", async () => {
  const { sent, player } = await onPaper(7);
  player.receive('|request|{"active":[]}');
  expect(sent).toEqual(["default"]);
  expect(warnings).toHaveBeenCalledOnce();
});

test("the manual's battle on streams runs to a win", async () => {
  const log = vi.spyOn(console, "log").mockImplementation(() => {});
  await import("./stream.js");
  expect(log).toHaveBeenLastCalledWith("|win|Turnwise");
  log.mockRestore();
});
