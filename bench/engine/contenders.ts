/** The same utility AI and gambits in Turnwise and in each peer, each written as its own documents advise. */
import { LogicEngine } from "json-logic-engine";
import { BehaviourTree, State } from "mistreevous";
import { createAgent, defineGame, type Game, type Rule } from "turnwise";
import { GameEntity, GoalEvaluator, Think } from "yuka";
import { answer, type Fight, type Fighter, MOVES, type Move } from "./battles.js";

export type Contender = (fight: Fight) => number;

/** Three factors for each action; a condition and two factors; or the conditions alone, first match. */
export type Style = "utility" | "conditional" | "gambits";

/** How the game gives its options: by action, through the buffer, or as a new list of objects each turn. */
export type Listing = "by action" | "buffer" | "objects";

const ACTIONS = MOVES.map(({ id }, index) => ({ id, index }));

const LISTINGS: Record<Listing, Game<Fight, Fighter, Aimed>> = {
  "by action": { actionsOf: () => ACTIONS, targetsOf: (fight) => fight.foes },
  buffer: {
    options(fight, _, buffer) {
      for (const action of ACTIONS) for (const target of fight.foes) buffer.add(action, target);
      return buffer;
    },
  },
  objects: {
    options(fight) {
      const options: Aimed[] = [];
      for (const action of ACTIONS) for (const target of fight.foes) options.push({ action, target });
      return options;
    },
  },
};

/** `engine` may be the released one. */
export function turnwise(style: Style, listing: Listing, engine = { createAgent }): Contender {
  const game = defineGame<Fight, Fighter, Aimed>({
    ...LISTINGS[listing],
    units: (fight) => fight.units,
    facts: {
      unit: {
        hp: (unit) => unit.hp,
        maxHp: (unit) => unit.maxHp,
        mp: (unit) => unit.mp,
        maxMp: (unit) => unit.maxMp,
        attack: (unit) => unit.attack,
        defence: (unit) => unit.defence,
        speed: (unit) => unit.speed,
        threat: (unit) => unit.threat,
      },
    },
  });
  const rules = MOVES.map(({ id, expressions: [when, first, second], third: [third] }): Rule => {
    if (style === "utility") return { do: id, score: { first, second, third } };
    return style === "gambits" ? { do: id, when } : { do: id, when, score: { first, second } };
  });
  const agent = engine.createAgent(game, { pick: style === "gambits" ? "first" : "best", rules });
  return (fight) => {
    const decision = agent.decide(fight, fight.self);
    return decision.option ? answer(decision.action.index, decision.target) : -1;
  };
}

interface Aimed {
  readonly action: { readonly id: string; readonly index: number };
  readonly target: Fighter;
}

const variable = (name: string): object => ({ var: name });
const [hp, maxHp, mp, maxMp, attack, defence, speed, threat] = [
  "hp",
  "maxHp",
  "mp",
  "maxMp",
  "attack",
  "defence",
  "speed",
  "threat",
].map((name) => ({ own: variable(`self.${name}`), their: variable(`target.${name}`) }));
const over = (a: unknown, b: unknown): object => ({ "/": [a, b] });
const less = (a: unknown, b: unknown): object => ({ "-": [a, b] });
const [ownHealth, theirHealth] = [over(hp.own, maxHp.own), over(hp.their, maxHp.their)];
const weakened = less(1, { "*": [0.5, theirHealth] });

const LOGIC = [
  [{ "<": [theirHealth, 0.15] }, less(1, theirHealth), { min: [1, over(attack.own, hp.their)] }],
  [{ "<": [ownHealth, 0.25] }, less(1, ownHealth), theirHealth],
  [{ ">": [mp.their, 28] }, over(mp.their, maxMp.their), over(threat.their, 100)],
  [{ ">=": [mp.own, 18] }, over(mp.own, maxMp.own), weakened],
  [{ ">": [speed.their, { "+": [speed.own, 3] }] }, over(speed.their, 10), over(threat.their, 100)],
  [{ ">": [defence.their, attack.own] }, over(defence.their, 25), less(1, theirHealth)],
  [{ ">": [threat.their, 60] }, ownHealth, over(defence.own, { "+": [defence.own, attack.their] })],
  [{ ">": [hp.their, 0] }, over(attack.own, { "+": [attack.own, defence.their] }), weakened],
];

const THIRDS = [
  less(1, over(defence.their, 30)),
  less(1, over(mp.own, maxMp.own)),
  { min: [1, over(mp.their, 28)] },
  { min: [1, over(mp.own, 18)] },
  less(1, over(speed.own, 10)),
  over(attack.own, 25),
  over(threat.their, 100),
  over(attack.their, 25),
];

export function jsonLogic(style: Style): Contender {
  const [isUtility, isGambits] = [style === "utility", style === "gambits"];
  const engine = new LogicEngine();
  const rules = LOGIC.map((expressions, action) =>
    [...expressions, THIRDS[action]].map((logic) => engine.build(logic) as (data: unknown) => number),
  );
  return ({ self, foes }) => {
    const data = { self, target: self };
    let best = -1;
    let highest = 0;
    for (let action = 0; action < rules.length; action++) {
      const [when, first, second, third] = rules[action];
      for (const target of foes) {
        data.target = target;
        if (!isUtility && !when(data)) continue;
        if (isGambits) return answer(action, target);
        const score = first(data) * second(data) * (isUtility ? third(data) : 1);
        if (score > highest) [highest, best] = [score, answer(action, target)];
      }
    }
    return best;
  };
}

export function yuka(): Contender {
  class Owner extends GameEntity {
    fight!: Fight;
    chosen = -1;
  }
  class Evaluator extends GoalEvaluator<Owner> {
    private best = -1;

    constructor(
      private readonly move: Move,
      private readonly action: number,
    ) {
      super();
    }

    override calculateDesirability({ fight: { self, foes } }: Owner): number {
      let highest = 0;
      for (const target of foes) {
        const score = this.move.score(self, target) * this.move.third[1](self, target);
        if (score > highest) [highest, this.best] = [score, answer(this.action, target)];
      }
      return highest;
    }

    override setGoal(owner: Owner): void {
      owner.chosen = this.best;
    }
  }
  const owner = new Owner();
  const think = new Think(owner);
  // Yuka gives a tie to the last evaluator, and the others to the first.
  for (const [action, move] of [...MOVES.entries()].reverse()) think.addEvaluator(new Evaluator(move, action));
  return (fight) => {
    owner.fight = fight;
    think.arbitrate();
    return owner.chosen;
  };
}

export function mistreevous(): Contender {
  let fight: Fight;
  let target: Fighter | undefined;
  let chosen = -1;
  const tree = new BehaviourTree(
    `root { selector { ${MOVES.map((_, action) => `sequence { condition [finds, ${action}] action [does, ${action}] }`).join(" ")} } }`,
    {
      finds(action: number) {
        target = fight.foes.find((foe) => MOVES[action].when(fight.self, foe));
        return target !== undefined;
      },
      does(action: number) {
        chosen = answer(action, target as Fighter);
        return State.SUCCEEDED;
      },
    },
  );
  return (next) => {
    fight = next;
    tree.step();
    return chosen;
  };
}
