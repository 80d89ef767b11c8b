/** The battles and the AI that every contender in the engine suite is given. */
import { Random } from "turnwise";

export interface Fighter {
  id: number;
  team: number;
  hp: number;
  maxHp: number;
  mp: number;
  maxMp: number;
  attack: number;
  defence: number;
  speed: number;
  threat: number;
}

export interface Fight {
  readonly self: Fighter;
  readonly foes: readonly Fighter[];
  readonly units: readonly Fighter[];
}

/** An action and a target as one number, so that contenders can be compared without allocating. */
export function answer(action: number, target: Fighter): number {
  return action * 8 + target.id;
}

/** One fighter against four. With several `shapes`, fighters differ in their fields, as a real game's classes do. */
export function createFights(count: number, shapes: number): Fight[] {
  const random = new Random(20_270_102);
  const fighter = (id: number): Fighter => {
    const [maxHp, maxMp] = [40 + random.below(60), 10 + random.below(30)];
    const fields = { id, team: Math.min(id, 1), hp: 1 + random.below(maxHp), maxHp, mp: random.below(maxMp), maxMp };
    const stats = {
      attack: 5 + random.below(20),
      defence: 5 + random.below(20),
      speed: 1 + random.below(9),
      threat: random.below(100),
    };
    return JSON.parse(JSON.stringify({ [`kind${random.below(shapes)}`]: true, ...fields, ...stats }));
  };
  return Array.from({ length: count }, () => {
    const units = [0, 1, 2, 3, 4].map(fighter);
    return { self: units[0], foes: units.slice(1), units };
  });
}

type Test = (self: Fighter, target: Fighter) => boolean;
type Score = (self: Fighter, target: Fighter) => number;

export interface Move {
  readonly id: string;
  /** A condition and two factors, as expressions, and the same by hand. */
  readonly expressions: readonly [when: string, first: string, second: string];
  readonly when: Test;
  /** A third factor, for utility AI that has no conditions. */
  readonly third: readonly [expression: string, Score];
  readonly score: Score;
}

export const MOVES: readonly Move[] = [
  {
    id: "execute",
    expressions: ["target.hp / target.maxHp < 0.15", "1 - target.hp / target.maxHp", "min(1, self.attack / target.hp)"],
    third: ["1 - target.defence / 30", (_, target) => 1 - target.defence / 30],
    when: (_, target) => target.hp / target.maxHp < 0.15,
    score: (self, target) => (1 - target.hp / target.maxHp) * Math.min(1, self.attack / target.hp),
  },
  {
    id: "drain",
    expressions: ["self.hp / self.maxHp < 0.25", "1 - self.hp / self.maxHp", "target.hp / target.maxHp"],
    third: ["1 - self.mp / self.maxMp", (self) => 1 - self.mp / self.maxMp],
    when: (self) => self.hp / self.maxHp < 0.25,
    score: (self, target) => (1 - self.hp / self.maxHp) * (target.hp / target.maxHp),
  },
  {
    id: "silence",
    expressions: ["target.mp > 28", "target.mp / target.maxMp", "target.threat / 100"],
    third: ["min(1, target.mp / 28)", (_, target) => Math.min(1, target.mp / 28)],
    when: (_, target) => target.mp > 28,
    score: (_, target) => (target.mp / target.maxMp) * (target.threat / 100),
  },
  {
    id: "fireball",
    expressions: ["self.mp >= 18", "self.mp / self.maxMp", "1 - 0.5 * (target.hp / target.maxHp)"],
    third: ["min(1, self.mp / 18)", (self) => Math.min(1, self.mp / 18)],
    when: (self) => self.mp >= 18,
    score: (self, target) => (self.mp / self.maxMp) * (1 - 0.5 * (target.hp / target.maxHp)),
  },
  {
    id: "slow",
    expressions: ["target.speed > self.speed + 3", "target.speed / 10", "target.threat / 100"],
    third: ["1 - self.speed / 10", (self) => 1 - self.speed / 10],
    when: (self, target) => target.speed > self.speed + 3,
    score: (_, target) => (target.speed / 10) * (target.threat / 100),
  },
  {
    id: "pierce",
    expressions: ["target.defence > self.attack", "target.defence / 25", "1 - target.hp / target.maxHp"],
    third: ["self.attack / 25", (self) => self.attack / 25],
    when: (self, target) => target.defence > self.attack,
    score: (_, target) => (target.defence / 25) * (1 - target.hp / target.maxHp),
  },
  {
    id: "taunt",
    expressions: ["target.threat > 60", "self.hp / self.maxHp", "self.defence / (self.defence + target.attack)"],
    third: ["target.threat / 100", (_, target) => target.threat / 100],
    when: (_, target) => target.threat > 60,
    score: (self, target) => (self.hp / self.maxHp) * (self.defence / (self.defence + target.attack)),
  },
  {
    id: "strike",
    expressions: [
      "target.hp > 0",
      "self.attack / (self.attack + target.defence)",
      "1 - 0.5 * (target.hp / target.maxHp)",
    ],
    third: ["target.attack / 25", (_, target) => target.attack / 25],
    when: (_, target) => target.hp > 0,
    score: (self, target) => (self.attack / (self.attack + target.defence)) * (1 - 0.5 * (target.hp / target.maxHp)),
  },
];
