import { describe, expect, test } from "vitest";
import { pow } from "../math/portable.js";
import { Random } from "../math/random.js";
import { crossing } from "./crossing.js";
import { rate } from "./ratings.js";
import { sequentialTest } from "./sequential.js";
import { simulatedMatch, simulatedTest } from "./simulated.fixture.js";
import { difference, scoreOf } from "./tally.js";

const holds = ([low, high], truth) => low <= truth && truth <= high;

function shareOf(trials, succeeds) {
  const random = new Random(1);
  return Array.from({ length: trials }, () => succeeds(random)).filter(Boolean).length / trials;
}

function expectAbout95(share) {
  expect(share).toBeGreaterThanOrEqual(0.93);
  expect(share).toBeLessThanOrEqual(0.97);
}

describe("the 95% interval", () => {
  test.each([
    { score: 0.5 },
    { score: 0.8 },
    { score: 0.95 },
    { score: 0.55, lopsided: 0.6 },
    { score: 0.7, alike: 0.8 },
    { score: 0.6, draws: 0.5 },
    { score: 0.52, draws: 0.9 },
    { score: 0.5, lopsided: 0.9 },
  ])("holds the truth 93 to 97 times in 100 for %o", (truth) =>
    expectAbout95(shareOf(2000, (random) => holds(scoreOf(simulatedMatch(truth, 400, random)).interval, truth.score))),
  );

  test("is Wilson's where both battles of a seed always end alike", () => {
    const { interval } = scoreOf("WW".repeat(30) + "LL".repeat(70));
    expect(interval).toEqual([expect.closeTo(0.21895, 5), expect.closeTo(0.39585, 5)]);
  });

  test("stays open when every battle is won, or every pair is split", () => {
    // Wilson's bound for 50 successes in 50.
    expect(scoreOf("W".repeat(100)).interval).toEqual([expect.closeTo(0.92865, 5), 1]);
    expect(scoreOf("L".repeat(100)).interval).toEqual([0, expect.closeTo(0.07135, 5)]);
    expect(scoreOf("WL".repeat(50)).interval[1]).toBeGreaterThan(0.52);
    expect(scoreOf("W")).toMatchObject({ battles: 1, score: 1, interval: [0, 1] });
  });

  test("of a difference holds the truth too", () => {
    const trial = (random) =>
      difference(simulatedMatch({ score: 0.7 }, 400, random), simulatedMatch({ score: 0.6 }, 400, random));
    expectAbout95(shareOf(1000, (random) => holds(trial(random).interval, 0.1)));
  });

  test("of a rating holds the truth too", () => {
    const truths = [150, 0, -150];
    const trial = (random) =>
      rate(
        3,
        [
          [0, 1],
          [0, 2],
          [1, 2],
        ].map((between) => {
          const score = 1 / (1 + pow(10, (truths[between[1]] - truths[between[0]]) / 400));
          return { ...scoreOf(simulatedMatch({ score }, 200, random)), between };
        }),
      );
    expectAbout95(shareOf(1000, (random) => holds(trial(random)[0].interval, 150)));
  });
});

test("odds of ten to one are 400 Elo, and a clean sweep has a finite rating", () => {
  const [first, second] = rate(2, [{ between: [0, 1], battles: 1e9, score: 10 / 11, interval: [0.9, 0.92] }]);
  expect([first.rating, second.rating]).toEqual([expect.closeTo(200), expect.closeTo(-200)]);
  expect(rate(2, [{ ...scoreOf("W".repeat(50)), between: [0, 1] }])[0].rating).toBeCloseTo(400.9, 1);
});

describe("the sequential test", () => {
  // 500 trials of a 5% error stay under 7.5% all but once in 100.
  test.each([{}, { lopsided: 0.6 }])("keeps both error rates with %o", (kind) => {
    const wrong = (score, verdict) =>
      shareOf(500, (random) => simulatedTest({ ...kind, score }, 0.1, random) === verdict);
    expect(wrong(0.5, "better")).toBeLessThan(0.075);
    expect(wrong(0.4, "not better")).toBeLessThan(0.075);
  });

  test("is not rushed by a few pairs that are all alike", () => {
    expect(sequentialTest([10, 0, 0, 0, 0], {}).verdict).toBe("undecided");
    expect(sequentialTest([0, 0, 10, 0, 0], {}).verdict).toBe("undecided");
    expect(sequentialTest([0, 0, 60, 0, 0], {}).verdict).toBe("not better");
  });
});

test("a crossing is found on rising and falling curves, through noise", () => {
  const readings = (scores) =>
    scores.map((score, index) => ({ position: index / (scores.length - 1), score, battles: 10 }));
  expect(crossing(readings([0, 0.4, 1]), 0.7)).toBeCloseTo(0.75);
  expect(crossing(readings([1, 0.4, 0]), 0.7)).toBeCloseTo(0.25);
  expect(crossing(readings([0, 0.6, 0.4, 1]), 0.5)).toBeCloseTo(0.5);
  expect([0.1, 0.9].map((target) => crossing(readings([0.3, 0.6]), target))).toEqual([0, 1]);
});

test("a lucky reading beside many others does not hold the crossing", () => {
  const readings = [
    [0, 0, 40],
    [0.4, 0.3, 2000],
    [0.401, 0.55, 40],
    [0.6, 0.5, 40],
    [1, 1, 40],
  ];
  expect(
    crossing(
      readings.map(([position, score, battles]) => ({ position, score, battles })),
      0.35,
    ),
  ).toBeGreaterThan(0.43);
});
