import { expect, it } from "vitest";
import { createAgent } from "../../index.js";
import { search } from "../../search/index.js";
import { createArmyGame } from "../index.js";

const unit = (name, kind, x, y, more) => ({ name, team: name < "M" ? "red" : "blue", kind, at: [x, y], ...more });
const open = (width, height = 1) => Array(height).fill(".".repeat(width));

/** What the first unit does. */
function choice(map, units, { difficulty, ...more } = {}) {
  const game = createArmyGame({ scenario: { map, units, ...more } });
  const state = game.play.start(1);
  const { action, target, cell } = createAgent(game, game.brain, { difficulty, search }).decide(state, state.units[0]);
  return { action, target: target?.id, x: state.field.grid.xOf(cell) };
}

it.each(["easy", "moderate", "hard"])(
  "on %s steps onto a throne that wins, where it could not last a turn",
  (difficulty) => {
    const units = [unit("Al", "lord", 1, 1, { hp: 2 }), unit("Max", "archer", 3, 0), unit("Ned", "soldier", 4, 1)];
    const goals = [{ kind: "seize", team: "red", at: [[2, 1]] }];
    expect(choice(open(5, 3), units, { goals, difficulty })).toMatchObject({ action: "move", x: 2 });
  },
);

it("leaves a friend's side for a far goal", () => {
  const units = [unit("Al", "soldier", 10, 0), unit("Bo", "post", 9, 0), unit("Max", "post", 0, 0)];
  const more = { kinds: { post: { movement: 0, damage: 8 } }, goals: [{ kind: "hold", at: [[39, 0]] }] };
  expect(choice(open(40), units, more).x).toBe(14);
});

it("keeps a hurt leader out of reach, where it would send a soldier in", () => {
  const army = (kind) => [unit("Al", kind, 5, 0, { hp: 6 }), unit("Bo", "soldier", 0, 0), unit("Max", "archer", 9, 0)];
  const kinds = { archer: { chance: 0.2 } };
  expect(["lord", "soldier"].map((kind) => choice(open(10), army(kind), { kinds }).action)).toEqual(["move", "strike"]);
});

it("has a sentry keep its post until a foe is in reach or it is hurt", () => {
  const facing = (x, more) =>
    choice(open(14), [unit("Al", "soldier", 0, 0, { personality: "sentry", ...more }), unit("Max", "archer", x, 0)]);
  expect(facing(13)).toMatchObject({ action: "move", x: 0 });
  expect(facing(5)).toMatchObject({ action: "strike", x: 4 });
  expect(facing(13, { hp: 21 }).x).toBeGreaterThan(0);
});

it("has the timid keep out of a fight that the aggressive walk into", () => {
  const actions = ["timid", "aggressive"].map((personality) => {
    const army = [unit("Al", "soldier", 5, 0, { personality, hp: 14 }), unit("Bo", "soldier", 0, 0)];
    return choice(open(11), [...army, unit("Max", "soldier", 9, 0), unit("Ned", "soldier", 10, 0)]).action;
  });
  expect(actions).toEqual(["move", "strike"]);
});
