import { Battle } from "turnwise";
import { createCoverGame, createRpgGame } from "turnwise/games";
import { createPlayer, findEntrant } from "turnwise/lab";
import { describe, expect, test } from "vitest";
import { Match } from "./match.js";

describe.each([
  ["rpg", createRpgGame(), "mp"],
  ["cover", createCoverGame(), "movement"],
])("a match of %s", (_, game, fact) => {
  const seats = [findEntrant(game, "easy"), findEntrant(game, "moderate")];
  const seating = { seats, open: seats[0] };

  function playFrom(match, first) {
    const options = [];
    do options.push(match.advance(first + options.length, seating).option);
    while (!match.moment(seating).outcome);
    return options;
  }

  test("answers what if with the game's own facts, and leaves the battle as it was", () => {
    const expected = playFrom(new Match(game, 7), 0);
    const match = new Match(game, 7);
    const turns = [0, 1, 2].map((step) => [match.moment(seating).turn, match.advance(step, seating)][0]);
    const { situation } = turns[1];
    const supposed = match.suppose(1, seating, [{ unit: situation.self, fact, value: 1 }]).situation;
    expect(supposed.units.find(({ id }) => id === situation.self)[fact]).toBe(1);
    expect(supposed.options.length).toBeLessThan(situation.options.length);
    expect(match.suppose(1, seating, []).situation).toEqual(situation);
    expect(playFrom(match, 3)).toEqual(expected.slice(3));
  });

  test("makes the moves of a battle in the game itself, and makes them again from any step", () => {
    const players = seats.map((seat) => createPlayer(game, seat));
    const battle = new Battle(game, players, 7);
    const expected = [];
    while (!battle.outcome) expected.push(...battle.step().map(({ choice }) => choice.index));

    const match = new Match(game, 7);
    expect(playFrom(match, 0)).toEqual(expected);
    expect(playFrom(match, 11)).toEqual(expected.slice(11));
    expect(match.moment(seating).outcome).toEqual(battle.outcome);
  });
});
