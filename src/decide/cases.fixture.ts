/** Random brains and battles for property tests. Each expression is made together with its meaning, written by hand. */
import fc from "fast-check";

/** By an expression's text, a function of the option. It throws where docs/brains.md says that there is an error. */
export const MEANINGS = new Map();

export function numeric(value) {
  const result = typeof value === "boolean" ? Number(value) : value;
  if (typeof result !== "number" || Number.isNaN(result)) throw new Error("not a number");
  return result;
}

export const truth = (value) => (Array.isArray(value) ? value.length > 0 : Boolean(value));
const plain = (value) =>
  value === undefined ? Number.NaN : String(value.id ?? (typeof value === "boolean" ? +value : value));
const equal = (a, b) => plain(a) === plain(b);

const term = (text, run) => ({ text, run });
const oneOf = (...values) => fc.constantFrom(...values);
const terms = (meanings) => oneOf(...Object.entries(meanings).map(([text, run]) => term(text, run)));
/** Takes pairs of a weight and an arbitrary. */
const mostly = (...pairs) => fc.oneof(...pairs.map(([weight, arbitrary]) => ({ weight, arbitrary })));
const some = (shape, requiredKeys = []) => fc.record(shape, { requiredKeys, noNullPrototype: true });

const living = (o) => o.state.units.filter((unit) => unit.alive);
const LISTS = terms({
  units: living,
  allies: (o) => living(o).filter((unit) => unit.team === o.self.team),
  foes: (o) => living(o).filter((unit) => unit.team !== o.self.team),
  fallen: (o) => o.state.units.filter((unit) => !unit.alive && unit.team === o.self.team),
  "target.friends": (o) => o.target?.friends ?? [],
});
const NUMBERS = {
  1: () => 1,
  2: () => 2,
  0.5: () => 0.5,
  "self.hp": (o) => o.self.hp,
  "action.power": (o) => o.action.power,
  "world.round": (o) => o.state.round,
  "params.zeal": (o) => o.params.zeal,
  "memory.uses": (o) => o.memory.uses,
  "memory.calls": (o) => o.memory.calls,
  "if(target, target.hits, 2)": (o) => (o.target ? (o.memory.hits[o.target.id] ?? 1) : 2),
  damage: (o) => o.option.damage,
  "if(target, target.hp, 3)": (o) => o.target?.hp ?? 3,
  "if(cell == cell, cell.cover, 1)": (o) => (o.cell === undefined ? 1 : o.cell % 3),
  "if(cell == cell, cell.height, 2)": (o) => (o.cell === undefined ? 2 : o.cell % 4),
  "self.isAngry": (o) => o.self.isAngry,
};
/** Absent, text or a unit, at least some of the time. */
const ODDITIES = {
  "target.hp": (o) => o.target?.hp,
  "target.mp": (o) => o.target?.mp,
  "target.rival.hp": (o) => o.target?.rival?.hp,
  "memory.lastTarget.hp": (o) => o.memory.lastTarget?.hp,
  "cell.height": (o) => (o.cell === undefined ? undefined : o.cell % 4),
  "self.mood": (o) => o.self.mood,
  "target.mood": (o) => o.target?.mood,
  "target.rival": (o) => o.target?.rival,
  "memory.lastAction": (o) => o.memory.lastAction,
};
const COMPARED = { '"calm"': () => "calm", '"2"': () => "2", action: (o) => o.action.id, self: (o) => o.self };

const OPERATORS = {
  "+": (a, b) => a + b,
  "-": (a, b) => a - b,
  "*": (a, b) => a * b,
};
const ORDERS = { "<": (a, b) => a < b, "<=": (a, b) => a <= b, ">": (a, b) => a > b, ">=": (a, b) => a >= b };
const FUNCTIONS = [
  ["min", 2, Math.min],
  ["max", 3, Math.max],
  ["abs", 1, Math.abs],
  ["floor", 1, Math.floor],
  ["ceil", 1, Math.ceil],
  ["-", 1, (a) => -a],
  ["clamp", 3, (x, low, high) => Math.min(Math.max(x, low), high)],
  ["lerp", 3, (a, b, t) => (t >= 1 ? b : t <= 0 ? a : a + (b - a) * t)],
];
const OF_NUMBERS = {
  sum: (values) => numeric(values.reduce((a, b) => a + b, 0)),
  lowest: (values) => (values.length > 0 ? Math.min(...values) : undefined),
  highest: (values) => (values.length > 0 ? Math.max(...values) : undefined),
};
const OF_TESTS = {
  count: (all, test) => all.filter(test).length,
  any: (all, test) => all.some(test),
  all: (all, test) => all.every(test),
};

const infix = (table, operand, finish, right = operand) =>
  fc
    .tuple(oneOf(...Object.keys(table)), operand, right)
    .map(([sign, a, b]) =>
      term(`(${a.text} ${sign} ${b.text})`, (o) => finish(table[sign](numeric(a.run(o)), numeric(b.run(o))))),
    );

/** Mostly above 0, so that most options stay live. */
const positive = (number) =>
  mostly(
    [1, number],
    [
      5,
      number.map(({ text, run }) =>
        term(`(min(abs(${text}), 9) + 0.5)`, (o) => Math.min(Math.abs(numeric(run(o))), 9) + 0.5),
      ),
    ],
  );

const memo = new Map();
/** Numbers and conditions of up to this depth, which may read `it` and the defines. */
function grammar(depth, hasIt, hasDefines) {
  const key = `${depth} ${hasIt} ${hasDefines}`;
  if (memo.has(key)) return memo.get(key);
  const its = { "it.hp": (o) => o.it.hp, "it.isAngry": (o) => o.it.isAngry };
  const defines = { need: (o) => o.define("need"), layer: (o) => o.define("layer") };
  const atom = mostly(
    [500, terms(NUMBERS)],
    [1, terms(ODDITIES)],
    [hasIt ? 400 : 0, terms(its)],
    [hasDefines ? 100 : 0, terms(defines)],
  );
  const anything = fc.oneof(terms(ODDITIES), terms(COMPARED), atom);
  let result = { number: atom, test: fc.oneof(atom, terms(ODDITIES)) };
  if (depth > 0) {
    const { number, test } = grammar(depth - 1, hasIt, hasDefines);
    const inner = grammar(depth - 1, true, hasDefines);
    const list = hasIt ? fc.oneof(LISTS, terms({ "it.friends": (o) => o.it.friends })) : LISTS;
    const call = fc.tuple(oneOf(...FUNCTIONS), number, number, number).map(([[name, arity, apply], ...all]) => {
      const args = all.slice(0, arity);
      return term(`${name}(${args.map(({ text }) => text).join(", ")})`, (o) =>
        numeric(apply(...args.map(({ run }) => numeric(run(o))))),
      );
    });
    const choice = fc
      .tuple(test, number, number)
      .map(([when, a, b]) =>
        term(`if(${when.text}, ${a.text}, ${b.text})`, (o) => (truth(when.run(o)) ? a : b).run(o)),
      );
    const overNumbers = fc
      .tuple(oneOf("sum", "sum", "lowest", "highest"), mostly([1, list], [4, terms({ units: living })]), inner.number)
      .map(([name, units, body]) =>
        term(`${name}(${units.text}, ${body.text})`, (o) =>
          OF_NUMBERS[name](units.run(o).map((it) => numeric(body.run({ ...o, it })))),
        ),
      );
    const overTests = fc
      .tuple(oneOf(...Object.keys(OF_TESTS)), list, inner.test)
      .map(([name, units, body]) =>
        term(`${name}(${units.text}, ${body.text})`, (o) =>
          OF_TESTS[name](units.run(o), (it) => truth(body.run({ ...o, it }))),
        ),
      );
    const logic = fc
      .tuple(oneOf("and", "or", "or"), test, test)
      .map(([word, a, b]) =>
        term(`(${a.text} ${word} ${b.text})`, (o) =>
          word === "and" ? truth(a.run(o)) && truth(b.run(o)) : truth(a.run(o)) || truth(b.run(o)),
        ),
      );
    const equality = fc
      .tuple(oneOf("==", "!=", "!="), anything, anything)
      .map(([sign, a, b]) =>
        term(`(${a.text} ${sign} ${b.text})`, (o) => equal(a.run(o), b.run(o)) === (sign === "==")),
      );
    // Only some divisors may be 0.
    const divisor = mostly([20, positive(number)], [1, number]);
    const quotient = infix({ "/": (a, b) => a / b, "%": (a, b) => a % b }, number, numeric, divisor);
    const negation = test.map(({ text, run }) => term(`(not ${text})`, (o) => !truth(run(o))));
    const membership = list.map(({ text, run }) => term(`has(${text}, target)`, (o) => run(o).includes(o.target)));
    const size = list.map(({ text, run }) => term(`count(${text})`, (o) => run(o).length));
    result = {
      number: mostly(
        [6, atom],
        [5, infix(OPERATORS, number, numeric)],
        [2, quotient],
        [3, call],
        [2, choice],
        [1, overNumbers],
        [1, overTests],
        [1, size],
      ),
      test: mostly(
        [4, infix(ORDERS, number, Boolean)],
        [3, logic],
        [3, equality],
        [1, negation],
        [1, membership],
        [1, overTests],
        [2, test],
      ),
    };
  }
  memo.set(key, result);
  return result;
}

const written = (arbitrary) => arbitrary.map(({ text, run }) => MEANINGS.set(text, run) && text);

const method = oneOf("product", "mean", "lerp", "compensated");
const curve = oneOf(
  { to: 8 },
  { from: 12, to: 0, power: 2 },
  { to: 4, step: 0.1 },
  { to: 6, logistic: 5 },
  { to: 9, bell: 0.4 },
  {
    points: [
      [0, 0.5],
      [2, 2],
      [9, 0.25],
    ],
  },
);

function factors(hasDefines) {
  const { number } = grammar(2, false, hasDefines);
  const weight = written(
    mostly(
      [
        8,
        terms({
          2: () => 2,
          0.5: () => 0.5,
          "params.zeal": NUMBERS["params.zeal"],
          "action.power": NUMBERS["action.power"],
        }),
      ],
      [1, terms({ 0: () => 0 })],
      [3, positive(grammar(1, false, false).number)],
    ),
  );
  const of = written(positive(number));
  const leaf = fc.oneof(of, some({ of, weight, curve, say: oneOf("this {target}") }, ["of"]));
  const group = some({ score: some({ d: leaf, e: leaf }), combine: method, weight, curve }, ["score"]);
  return { weight, group, score: some({ a: leaf, b: leaf, c: group, ...(hasDefines && { layer: oneOf("layer") }) }) };
}

const { weight, score } = factors(true);
const claim = oneOf("odd", "any", "any", "*", "a0", "a1");
const rule = fc.tuple(
  fc.oneof(some({ do: claim }, ["do"]), some({ each: claim }, ["each"])),
  some({
    target: oneOf("self", "ally", "ally", "foe", "foe", "foe", "fallen"),
    when: fc.array(written(grammar(2, false, true).test), { maxLength: 2 }),
    prefer: oneOf("lowest", "highest").chain((end) => some({ [end]: written(grammar(1, false, true).number) }, [end])),
    score,
    combine: method,
    weight,
    aim: oneOf("best", "weighted", "softmax", "first"),
    cooldown: oneOf(0, 0, 1, 2),
    limit: oneOf(3, 2, { turn: 1 }, { inARow: 1 }, { inARow: 2 }, { side: 2 }, { sideTurn: 1 }),
    set: oneOf(
      { uses: { of: "memory.uses + 1" } },
      { calls: { of: "memory.calls + 1" } },
      { hits: { of: "target.hits + 1" } },
    ),
  }),
  oneOf(0, 0, 0, 1),
  oneOf(1, 1, 0.6, 0),
);

export const brains = fc
  .tuple(
    oneOf("best", "weighted", "softmax", "first", "cycle"),
    oneOf(0, 0, 0.3),
    oneOf(0, 0.5, 3),
    oneOf(0.5, 1, 3),
    some({ need: written(grammar(2, false, false).number), layer: factors(false).group }, ["need", "layer"]),
    fc.array(rule, { minLength: 3, maxLength: 6 }),
  )
  .map(([pick, within, intelligence, zeal, define, rules]) => ({
    pick,
    within,
    intelligence,
    params: { zeal },
    memory: { uses: 0, calls: { value: 1, shared: true }, hits: { value: 1, perTarget: true } },
    define,
    strategy: { odd: 1.5, a3: 0, a1: 0.5 },
    fallback: "a0",
    rules: rules.map(([claims, keys, rank, chance], index) => ({
      name: `r${index}`,
      ...claims,
      ...keys,
      // Only an option with a target can be remembered for one.
      ...(keys.set?.hits && { target: keys.target ?? "foe" }),
      rank,
      ...((pick === "first" || pick === "cycle") && { chance }),
      say: ["a", "b {target.hp}"],
    })),
  }));

const unit = some(
  {
    hp: fc.integer({ min: 1, max: 7 }),
    isAngry: fc.boolean(),
    mp: fc.nat(3),
    mood: oneOf("calm", "2"),
    rival: fc.nat(40),
  },
  ["hp", "isAngry"],
);
const several = (item, length) => fc.array(item, { minLength: length, maxLength: length });

/** One decision's state. The first unit decides. Options come by action or shuffled, with or without targets and cells. */
export const states = fc
  .tuple(
    oneOf(2, 3, 5, 20),
    oneOf(2, 4, 6, 40),
    oneOf(0, 0, 3, 40),
    oneOf(0, 8, 12, 20, 20, 33, 33, 33, 60, 60, 60, 60, 90, 90, 90),
  )
  .chain(([actionCount, unitCount, cellCount, optionCount]) => {
    const option = fc.tuple(fc.nat(999), fc.nat(999), fc.nat(999), fc.integer({ min: -1, max: 4 }));
    return fc
      .tuple(several(unit, unitCount), several(option, optionCount), fc.boolean(), fc.nat(3))
      .map(([fields, listed, isSorted, round]) => {
        const units = fields.map((own, at) => ({
          ...own,
          id: `u${at}`,
          team: at % 2,
          alive: at === 0 || own.hp !== 7,
        }));
        for (const it of units)
          Object.assign(it, {
            rival: it.rival === undefined ? undefined : units[it.rival % unitCount],
            friends: units.slice(it.hp % 3, it.hp),
          });
        const actions = Array.from({ length: actionCount }, (_, at) => ({
          id: `a${at}`,
          tags: at % 2 ? ["odd", "any"] : ["any"],
          power: (at + 1) % 4,
        }));
        const options = listed.map(([action, target, cell, damage]) => ({
          action: actions[action % actionCount],
          target: target % 11 === 10 ? undefined : units[target % unitCount],
          cell: cellCount > 0 && cell % 13 !== 12 ? 7 * (cell % cellCount) : undefined,
          damage,
        }));
        if (isSorted) options.sort((a, b) => actions.indexOf(a.action) - actions.indexOf(b.action));
        return { units, actions, options, round, isSorted };
      });
  });

/** A brain, the states of one unit's turns, and a seed. */
export const cases = fc.tuple(brains, several(states, 4), fc.nat());

const fields = (...names) => Object.fromEntries(names.map((name) => [name, (subject) => subject[name]]));

/** All of a game for those states but its options. */
export const binding = {
  units: (state) => state.units,
  turn: (state) => state.round,
  facts: {
    unit: fields("hp", "mp", "mood", "isAngry", "rival", "friends"),
    action: fields("power"),
    world: fields("round"),
    cell: {
      cover: { values: () => Float64Array.from({ length: 300 }, (_, cell) => cell % 3) },
      height: (cell) => cell % 4,
    },
    option: { damage: ({ state, index }) => state.options[index].damage },
  },
};
