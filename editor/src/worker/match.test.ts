import { Battle } from "turnwise";
import { createCoverGame, createRpgGame } from "turnwise/games";
import { createPlayer, findEntrant } from "turnwise/lab";
import { describe, expect, test } from "vitest";
import { Match } from "./match.js";

describe.each([
  ["rpg", createRpgGame()],
  ["cover", createCoverGame()],
])("a match of %s", (_, game) => {
  const seats = [findEntrant(game, "easy"), findEntrant(game, "moderate")];
  const seating = { seats, open: seats[0] };

  function playFrom(match, first) {
    const options = [];
    do options.push(match.advance(first + options.length, seating).option);
    while (!match.moment(seating).outcome);
    return options;
  }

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
