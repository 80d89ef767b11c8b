/** docs/brains.md written out as plainly as possible, one option at a time, for the engine to be held against. */
import fc from "fast-check";

const sum = (values) => values.reduce((a, b) => a + b, 0);
const living = (s) => s.units.filter((unit) => unit.alive);

/** Expressions, each with the same thing by hand. */
const NUMBERS = {
  1: () => 1,
  0.5: () => 0.5,
  "self.hp / 5": (o) => o.self.hp / 5,
  "target.hp / 4": (o) => o.target.hp / 4,
  "action.power": (o) => o.action.power,
  "cell.cover": (o) => o.cell.cover,
  "abs(damage)": (o) => Math.abs(o.damage),
  "if(cell.cover > 0, target.hp, action.power)": (o) => (o.cell.cover > 0 ? o.target.hp : o.action.power),
  "count(units, it.hp > target.hp)": (o, s) => living(s).filter((unit) => unit.hp > o.target.hp).length,
  "sum(units, it.hp < cell.cover + damage)": (o, s) =>
    living(s).filter((unit) => unit.hp < o.cell.cover + o.damage).length,
};
const FACTORS = { ...NUMBERS, "damage / 2": (o) => o.damage / 2 };
const TESTS = {
  "self.hp > 1": (o) => o.self.hp > 1,
  "target.hp < 4": (o) => o.target.hp < 4,
  "damage >= 0 or cell.cover == 2": (o) => o.damage >= 0 || o.cell.cover === 2,
  "not action.power == 1 and target.hp > 1": (o) => o.action.power !== 1 && o.target.hp > 1,
};

function combine(method, score, o, s) {
  const parts = Object.values(score ?? {})
    .map((part) => ({
      k: NUMBERS[part.weight ?? 1](o, s),
      f: Math.max(0, part.score ? combine(part.combine ?? "product", part.score, o, s) : FACTORS[part.of](o, s)),
    }))
    .filter(({ k }) => k > 0);
  const total = sum(parts.map(({ k }) => k));
  if (method === "mean" && parts.length > 0) return sum(parts.map(({ f, k }) => f * k)) / total;
  return parts.reduce((product, { f, k }) => {
    const capped = Math.min(f, 1);
    if (method === "lerp") return product * (1 + (3 ** (k / total) - 1) * capped);
    return product * (method === "product" ? f ** k : capped + capped * (1 - capped) * (1 - 1 / parts.length));
  }, 1);
}

function groupBy(items, keyOf) {
  const groups = new Map();
  for (const item of items) groups.set(keyOf(item), [...(groups.get(keyOf(item)) ?? []), item]);
  return [...groups.values()];
}

function liveRows(brain, rule, s) {
  const find = (items, id) => items.find((item) => item.id === id);
  const self = s.units[0];
  const options = s.options.map((option, index) => {
    const [action, target, cell] = [
      find(s.actions, option.action),
      find(s.units, option.target),
      find(s.cells, option.cell),
    ];
    return { index, self, action, target, cell, damage: option.damage };
  });
  const aims = {
    self: (unit) => unit === self,
    ally: (unit) => unit.alive && unit.team === self.team,
    foe: (unit) => unit.alive && unit.team !== self.team,
    fallen: (unit) => !unit.alive && unit.team === self.team,
    undefined: (unit) => unit.alive,
  };
  const passing = options.filter(
    (o) =>
      [o.action.id, ...o.action.tags].includes(rule.do ?? rule.each) &&
      aims[rule.target](o.target) &&
      (rule.when ?? []).every((test) => TESTS[test](o)),
  );
  const liking = (o) => (rule.prefer ? -NUMBERS[rule.prefer.lowest](o, s) : 0);
  return passing
    .filter((o) => passing.every((other) => (rule.each && other.action !== o.action) || liking(other) <= liking(o)))
    .map((o) => {
      const strategy = brain.strategy[o.action.id] ?? (o.action.tags.includes("odd") ? brain.strategy.odd : 1);
      return {
        rule,
        o,
        probability: 0,
        score: strategy * NUMBERS[rule.weight ?? 1](o, s) * combine(rule.combine ?? "product", rule.score, o, s),
      };
    })
    .filter(({ score }) => score > 0);
}

const LEVELS = [
  (row) => row.rule.name + (row.rule.each ? row.o.action.id : ""),
  (row) => row.o.action,
  (row) => row.o.target,
  (row) => row.o.cell,
  (row) => row,
];

function share(brain, rows, level, mass) {
  if (level === LEVELS.length) {
    rows[0].probability = mass;
    return;
  }
  const isOrdered = brain.pick === "first";
  const pick = level === 0 ? brain.pick : (rows[0].rule.aim ?? (isOrdered ? "best" : brain.pick));
  const highest = Math.max(...rows.map(({ score }) => score));
  const leader = rows.find(({ score }) => score === highest);
  const groups = groupBy(rows, LEVELS[level]);
  const weights = groups.map((group) => {
    const score = Math.max(...group.map((row) => row.score));
    if (brain.within && score < highest * (1 - brain.within) - 1e-12) return 0;
    if (pick === "best") return brain.within || group.includes(leader) ? 1 : 0;
    return pick === "weighted" ? score : Math.exp(brain.intelligence * (score - highest));
  });
  groups.forEach((group, index) => void share(brain, group, level + 1, (mass * weights[index]) / sum(weights)));
}

export function referenceRows(brain, situation) {
  const byRule = brain.rules.map((rule) => liveRows(brain, rule, situation)).filter((rows) => rows.length > 0);
  const ranked = [...byRule].sort((a, b) => b[0].rule.rank - a[0].rule.rank);
  let remaining = 1;
  if (brain.pick === "first") {
    for (const rows of ranked) {
      share(brain, rows, 1, remaining * rows[0].rule.chance);
      remaining *= 1 - rows[0].rule.chance;
    }
  } else if (ranked.length > 0) {
    share(brain, ranked.filter((rows) => rows[0].rule.rank === ranked[0][0].rule.rank).flat(), 0, 1);
  }
  return byRule
    .flat()
    .map(({ rule, o, score, probability }) => ({ rule: rule.name, option: o.index, score, probability }));
}

const oneOf = (...values) => fc.constantFrom(...values);
const some = (shape, requiredKeys = []) => fc.record(shape, { requiredKeys, noNullPrototype: true });
const number = oneOf(...Object.keys(NUMBERS));
const method = oneOf("product", "mean", "lerp", "compensated");
const leaf = some({ of: oneOf(...Object.keys(FACTORS)), weight: number }, ["of"]);
const score = some({
  a: leaf,
  b: leaf,
  c: some({ score: some({ d: leaf, e: leaf }), combine: method, weight: number }, ["score"]),
});
const claim = oneOf("odd", "any", "any", "a0", "a1");
const rule = fc.tuple(
  fc.oneof(some({ do: claim }, ["do"]), some({ each: claim }, ["each"])),
  some({
    target: oneOf("self", "ally", "foe", "foe", "fallen"),
    when: fc.array(oneOf(...Object.keys(TESTS)), { maxLength: 2 }),
    prefer: some({ lowest: number }, ["lowest"]),
    score,
    combine: method,
    weight: number,
    aim: oneOf("best", "weighted", "softmax"),
  }),
  oneOf(0, 0, 0, 1),
  oneOf(1, 0.6, 0),
);

export const brains = fc
  .tuple(
    oneOf("best", "weighted", "softmax", "first"),
    oneOf(0, 0, 0.3),
    oneOf(0, 0.5, 3),
    fc.array(rule, { maxLength: 5 }),
  )
  .map(([pick, within, intelligence, rules]) => ({
    pick,
    within,
    intelligence,
    strategy: { odd: 1.5, a3: 0, a1: 0.5 },
    fallback: "a0",
    rules: rules.map(([claims, keys, rank, chance], index) => ({
      name: `r${index}`,
      ...claims,
      ...keys,
      rank,
      ...(pick === "first" && { chance }),
      say: ["a", "b {target.hp}"],
    })),
  }));

const count = oneOf(1, 3, 5, 40);
const small = fc.integer({ min: 1, max: 6 });

/** Sizes either side of a block of 32, for actions, units, cells and options. */
export const situations = fc
  .tuple(count, count, count, oneOf(0, 4, 20, 32, 33, 150))
  .chain(([actions, units, cells, options]) => {
    const several = (item, length) => fc.array(item, { minLength: length, maxLength: length });
    const option = fc.tuple(fc.nat(actions - 1), fc.nat(units - 1), fc.nat(cells - 1), fc.integer({ min: -1, max: 3 }));
    return fc
      .tuple(several(small, units), several(option, options), fc.boolean())
      .map(([health, listed, isSorted]) => ({
        self: "u0",
        units: health.map((hp, index) => ({ id: `u${index}`, team: index % 2, hp, alive: index === 0 || hp !== 6 })),
        actions: Array.from({ length: actions }, (_, index) => ({
          id: `a${index}`,
          tags: index % 2 ? ["odd", "any"] : ["any"],
          power: index % 3,
        })),
        cells: Array.from({ length: cells }, (_, index) => ({ id: index * 7, cover: index % 3 })),
        options: (isSorted ? listed.sort((a, b) => a[0] - b[0]) : listed).map(([action, target, cell, damage]) => ({
          action: `a${action}`,
          target: `u${target}`,
          cell: cell * 7,
          damage,
        })),
        vocabulary: { actions: ["odd", "a1", "a3"], option: ["damage"] },
      }));
  });
