/** Rule sets from a seed, so that a brain can be tuned on a family of games and not on one. */
import { refuseUnknownKeys } from "../../brain/nearest.js";
import { Random } from "../../index.js";
import type { ArmyScenarioData } from "./schema.js";

type KindData = NonNullable<ArmyScenarioData["kinds"]>[string];

export interface GenerateOptions {
  /** Gives the two sides different armies, and perhaps different goals. Default false. */
  readonly unevenSides?: boolean;
}

const HP = 20;

function between(random: Random, least: number, most: number): number {
  return Math.round((least + (most - least) * random.next()) * 100) / 100;
}

/** The stock kinds' roles, with numbers of their own: how deadly a blow is, how sure, and how far units go. */
function drawKinds(random: Random): Record<string, KindData> {
  const deadliness = between(random, 0.25, 0.55);
  const aim = between(random, 0.65, 1.05);
  const pace = 3 + random.below(3);
  const flurry = random.pick([1, 1, 2, 3]);
  const bowRange = random.pick([2, 2, 3, 4]);
  const vary = (value: number): number => Math.max(Math.round(value * between(random, 0.85, 1.15)), 1);
  const kind = (body: number, power: number, speed: number, own: KindData = {}): KindData => {
    const strikes = flurry * (own.strikes ?? 1);
    return {
      hp: vary(HP * body),
      movement: pace + speed,
      damage: vary((HP * deadliness * power) / strikes),
      chance: Math.min(between(random, aim - 0.1, aim + 0.1), 1),
      armour: 0,
      sight: pace + 2,
      ...own,
      strikes,
    };
  };
  return {
    lord: kind(1.5, 1.1, 0),
    soldier: kind(1.1, 1, 0),
    fencer: kind(0.85, 1.2, 1, { strikes: 2 }),
    knight: kind(1.3, 1, -1, { armour: flurry === 1 ? 2 : 0 }),
    rider: kind(1, 1, 3),
    archer: kind(0.8, 1, 0, { range: bowRange, minRange: random.pick([1, 2]) }),
    mage: kind(0.7, 0.85, 0, { spell: vary(HP * deadliness * 0.7), uses: 1 + random.below(3) }),
    cleric: kind(0.7, 0.4, 0, { healing: vary(HP * deadliness) }),
    ogre: kind(2.2, 1.4, 0),
  };
}

/** A scenario for `createArmyGame`. It has no map, so each battle's seed draws one. */
export function generateArmyScenario(seed: number, options: GenerateOptions = {}): ArmyScenarioData {
  refuseUnknownKeys("the options of generateArmyScenario", options, ["unevenSides"]);
  const { unevenSides } = options;
  const random = new Random(seed);
  const shape = random.pick(["square-4", "square-4", "square-8", "hex-odd-r", "hex-odd-r"] as const);
  const goal = random.pick(["rout", "rout", "leader", "seize", "hold"] as const);
  const meleeShare = between(random, 0.2, 1);
  const healers = random.pick([0, 0, 1, 1, 2]);
  const size = 5 + random.below(4);
  const hasOgre = shape.startsWith("square") && random.chance(0.3);
  const drawArmy = (count: number): string[] => {
    const army = [
      ...(goal === "leader" || goal === "seize" ? ["lord"] : []),
      ...(hasOgre ? ["ogre"] : []),
      ...Array<string>(healers).fill("cleric"),
    ];
    while (army.length < count)
      army.push(
        random.pick(
          random.chance(meleeShare) ? ["soldier", "fencer", "knight", "rider"] : ["archer", "archer", "mage"],
        ),
      );
    return army;
  };
  const red = drawArmy(size);
  const roughness = between(random, 0, 2);
  const some = (most: number): number => Math.round(between(random, 0, 1) * most * roughness * 100) / 100;
  const besiegers = unevenSides && random.chance(0.5) ? ["red"] : ["red", "blue"];
  return {
    turnwise: 1,
    game: "army",
    name: `Rule set ${seed}`,
    rules: { counters: random.chance(0.75), zones: random.chance(0.5), fog: random.chance(0.2) },
    shape,
    kinds: drawKinds(random),
    terrain: { forest: { defence: between(random, 0.1, 0.5) }, fort: { defence: between(random, 0.2, 0.6) } },
    landscape: {
      width: 13 + random.below(6),
      height: random.pick([8, 10, 12]),
      shares: { T: some(0.16), h: some(0.06), F: some(0.04), "^": some(0.07), "~": some(0.06), "*": some(0.03) },
    },
    armies: { red, blue: unevenSides ? drawArmy(size + random.pick([-1, 0, 1, 2])) : red },
    goals:
      goal === "seize"
        ? besiegers.map((team) => ({ kind: goal, team }))
        : goal === "hold"
          ? [{ kind: goal, rounds: 4 + random.below(4) }]
          : [],
  };
}
