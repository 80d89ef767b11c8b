/** docs/brains.md written out as plainly as possible, one option at a time, for the engine to be held against. */
import { MEANINGS, numeric, truth } from "./cases.fixture.js";

const sum = (values) => values.reduce((a, b) => a + b, 0);
const read = (text, o) => (text === "layer" ? o.define(text) : MEANINGS.get(text)(o));

function amount(text, o) {
  const value = text === undefined ? 1 : numeric(read(text, o));
  if (value < 0 || value === Infinity) throw new Error("not an amount");
  return value;
}

function curved({ from = 0, to = 1, power = 1, step, logistic, bell, points }, x) {
  if (points) {
    const after = points.findIndex(([input]) => input > x);
    if (after <= 0) return points.at(after)[1];
    const [[x0, y0], [x1, y1]] = [points[after - 1], points[after]];
    return y0 + ((y1 - y0) * (x - x0)) / (x1 - x0);
  }
  const t = Math.min(Math.max((x - from) / (to - from), 0), 1);
  const s = (at) => 1 / (1 + Math.exp(-logistic * (at - 0.5)));
  if (logistic) return (s(t) - s(0)) / (s(1) - s(0));
  if (bell) return Math.exp(-(((t - 0.5) / bell) ** 2));
  return step === undefined ? t ** power : Number(t >= step);
}

function factorValue(factor, o) {
  if (typeof factor === "string") return numeric(read(factor, o));
  const value = factor.score ? combine(factor.combine ?? "product", factor.score, o) : numeric(read(factor.of, o));
  return factor.curve ? curved(factor.curve, value) : value;
}

function combine(method, score, o) {
  const factors = Object.values(score ?? {});
  // A factor that is just a define's name takes on its weight.
  const weightOf = (factor) => amount((factor === "layer" ? o.brain.define.layer : factor).weight, o);
  const weights = () => factors.map(weightOf).filter((k) => k > 0);
  let result = method === "mean" ? 0 : 1;
  for (const factor of factors) {
    const k = weightOf(factor);
    if (k === 0) continue;
    const f = Math.max(factorValue(factor, o), 0);
    const capped = Math.min(f, 1);
    if (method === "mean") result += (k * f) / sum(weights());
    else if (method === "lerp") result *= 1 + (3 ** (k / sum(weights())) - 1) * capped;
    else if (method === "compensated") result *= capped + capped * (1 - capped) * (1 - 1 / weights().length);
    else result = f === 0 ? 0 : result * f ** k;
    if (result === 0 && method !== "mean") return 0;
  }
  return method === "mean" && weights().length === 0 ? 1 : result;
}

const entryOf = (rule, action) => `${rule.name} ${rule.each ? action.id : ""}`;

/** The unit is the only one of its side that decides. `running` counts its last decisions that took this entry. */
function isRested({ cooldown = 0, limit }, turns, now, running) {
  const {
    side = Infinity,
    sideTurn = Infinity,
    battle = side,
    turn = sideTurn,
    inARow = Infinity,
  } = typeof limit === "number" ? { battle: limit } : (limit ?? {});
  const isCool = cooldown === 0 || turns.every((then) => now - then > cooldown);
  return isCool && running < inARow && turns.length < battle && turns.filter((then) => then === now).length < turn;
}

function groupBy(items, keyOf) {
  const groups = new Map();
  for (const item of items) groups.set(keyOf(item), [...(groups.get(keyOf(item)) ?? []), item]);
  return [...groups.values()];
}

const LEVELS = [
  (row) => entryOf(row.rule, row.o.action),
  (row) => row.o.action,
  (row) => row.o.target,
  (row) => row.o.cell,
  (row) => row,
];

/** One unit's turns under one brain. */
export class Reference {
  turn = 0;
  memory = { uses: 0, calls: 1, hits: {} };
  /** The entry of each decision, the last first. */
  entries = [];
  /** By entry, the turns on which it was used. */
  used = new Map();
  lastOfRank = new Map();

  constructor(public brain) {}

  /** The rows of the rules that the pick comes to, each with its score and its chance. It throws where the engine must. */
  rows(state) {
    const { brain } = this;
    const isOrdered = brain.pick === "first" || brain.pick === "cycle";
    const all = [];
    let left = 1;
    for (const rules of groupBy(brain.rules, ({ rank }) => rank).sort((a, b) => b[0].rank - a[0].rank)) {
      const start = brain.pick === "cycle" ? rules.indexOf(this.lastOfRank.get(rules[0].rank)) + 1 : 0;
      for (const rule of [...rules.slice(start), ...rules.slice(0, start)]) {
        const rows = left > 0 ? this.liveRows(rule, state) : [];
        all.push(...rows);
        if (!isOrdered || rows.length === 0) continue;
        this.share(rows, 1, left * rule.chance);
        left *= 1 - rule.chance;
      }
      if (!isOrdered && all.length > 0) {
        this.share(all, 0, 1);
        break;
      }
    }
    return all.map(({ rule, o, score, probability }) => ({ rule: rule.name, option: o.index, score, probability }));
  }

  commit(state, { rule: name, option }) {
    const rule = this.brain.rules.find((it) => it.name === name);
    this.turn = this.turnIn(state);
    this.round = state.round;
    if (option) Object.assign(this.memory, { lastAction: option.action.id, lastTargetId: option.target?.id });
    const entry = rule && entryOf(rule, option.action);
    this.entries.unshift(entry);
    if (!rule) return;
    this.used.set(entry, [...(this.used.get(entry) ?? []), this.turn]);
    this.lastOfRank.set(rule.rank, rule);
    if (rule.set?.uses) this.memory.uses++;
    if (rule.set?.calls) this.memory.calls++;
    if (rule.set?.hits) this.memory.hits[option.target.id] = (this.memory.hits[option.target.id] ?? 1) + 1;
  }

  turnIn(state) {
    return state.round === this.round ? this.turn : this.turn + 1;
  }

  liveRows(rule, state) {
    const { brain } = this;
    const [self] = state.units;
    const memory = { ...this.memory, lastTarget: state.units.find(({ id }) => id === this.memory.lastTargetId) };
    const options = state.options.map((option, index) => {
      const define = (name) =>
        name === "need" ? read(brain.define.need, o) : Math.max(factorValue(brain.define.layer, o), 0);
      const o = { ...option, option, index, self, state, brain, params: brain.params, memory, define };
      return o;
    });
    const aims = {
      self: (unit) => unit === self,
      ally: (unit) => unit?.alive && unit.team === self.team,
      foe: (unit) => unit?.alive && unit.team !== self.team,
      fallen: (unit) => unit && !unit.alive && unit.team === self.team,
      undefined: (unit) => unit?.alive ?? true,
    };
    const passing = options.filter(
      (o) =>
        [o.action.id, ...o.action.tags, "*"].includes(rule.do ?? rule.each) &&
        aims[rule.target](o.target) &&
        isRested(
          rule,
          this.used.get(entryOf(rule, o.action)) ?? [],
          this.turnIn(state),
          [...this.entries, null].findIndex((entry) => entry !== entryOf(rule, o.action)),
        ) &&
        (rule.when ?? []).every((test) => truth(read(test, o))),
    );
    const { lowest, highest } = rule.prefer ?? {};
    const likings = passing.map((o) => (rule.prefer ? (lowest ? -1 : 1) * numeric(read(lowest ?? highest, o)) : 0));
    return passing
      .filter((o, at) =>
        passing.every((it, other) => (rule.each && it.action !== o.action) || likings[other] <= likings[at]),
      )
      .map((o) => {
        const strategy = brain.strategy[o.action.id] ?? (o.action.tags.includes("odd") ? brain.strategy.odd : 1);
        const weight = amount(rule.weight, o);
        const value = weight > 0 ? combine(rule.combine ?? "product", rule.score, o) : 0;
        const score = strategy > 0 ? strategy * weight * value : 0;
        if (score === Infinity) throw new Error("infinite");
        return { rule, o, score, probability: 0 };
      })
      .filter(({ score }) => score > 0);
  }

  share(rows, level, mass) {
    const { pick, within, intelligence } = this.brain;
    const aim = level === 0 ? pick : (rows[0].rule.aim ?? (pick === "first" || pick === "cycle" ? "best" : pick));
    if (level === LEVELS.length || aim === "first") {
      rows[0].probability = mass;
      return;
    }
    const highest = Math.max(...rows.map(({ score }) => score));
    const leader = rows.find(({ score }) => score === highest);
    const groups = groupBy(rows, LEVELS[level]);
    const weights = groups.map((group) => {
      const score = Math.max(...group.map((row) => row.score));
      if (within && score < highest * (1 - within) * (1 - 1e-12)) return 0;
      if (aim === "best") return within || group.includes(leader) ? 1 : 0;
      return aim === "weighted" ? score : Math.exp(intelligence * (score - highest));
    });
    groups.forEach((group, index) => void this.share(group, level + 1, (mass * weights[index]) / sum(weights)));
  }
}
