/** States, buffs and debuffs, as the RPG kit's statuses: what each does to its bearer, read from its traits. */
import { type Battler, type Engine, type Entry, PARAMS, rowsOf, type StateData, type Trait } from "./engine.js";

export interface Status {
  /** A state's name, or such as `attack+` for a buff and `attack-` for a debuff. */
  readonly id: string;
  readonly state?: StateData;
  readonly turns: number;
  /** The share of its greatest HP that the bearer regains each turn. Below 0, it drains. */
  readonly regeneration: number;
  /** What multiplies the harm that the bearer does, and the harm that it takes. */
  readonly dealt: number;
  readonly taken: number;
  readonly stopsAll: boolean;
  readonly sealedTypes: readonly number[];
  readonly endsWhenHit: number;
  readonly isGuard: boolean;
  /** 1 if it helps its bearer, -1 if it hinders, and 0 if its traits do not say. */
  readonly sign: number;
}

const TRAIT = { element: 11, param: 21, exParam: 22, spParam: 23, sealType: 42, actionPlus: 61, flag: 62 } as const;
const EX_PARAM = { hit: 0, evasion: 1, critical: 2, magicEvasion: 4, reflection: 5, counter: 6, regeneration: 7 };
const SP_PARAM = { physicalDamage: 6, magicalDamage: 7 };
const GUARD_FLAG = 1;

/** What a state that never wears off is counted as. */
const WHOLE_BATTLE = 8;
const USUAL_BUFF_TURNS = 4;
const BUFF_STEP = 0.25;

/** By parameter id, how much of a change in it shows in the harm dealt, and in the harm taken. */
const DEALT_BY_PARAM = [0, 0, 0.8, 0, 0.6, 0, 0.15, 0];
const TAKEN_BY_PARAM = [-0.3, 0, 0, -0.5, 0, -0.3, 0, 0];

/** By how much a trait changes the harm that its bearer deals and takes. Half of all blows are taken to be magical. */
function changesOf({ code, dataId, value }: Trait): [dealt: number, taken: number] {
  if (code === TRAIT.param) return [(value - 1) * DEALT_BY_PARAM[dataId], (value - 1) * TAKEN_BY_PARAM[dataId]];
  if (code === TRAIT.element) return [0, (value - 1) / 5];
  if (code === TRAIT.actionPlus) return [value, 0];
  if (code === TRAIT.flag && dataId === GUARD_FLAG) return [0, -0.5];
  if (code === TRAIT.spParam && Object.values(SP_PARAM).includes(dataId)) return [0, (value - 1) / 2];
  if (code !== TRAIT.exParam) return [0, 0];
  if (dataId === EX_PARAM.hit || dataId === EX_PARAM.critical) return [value * 0.7, 0];
  const wards = [EX_PARAM.evasion, EX_PARAM.magicEvasion, EX_PARAM.reflection, EX_PARAM.counter];
  return [0, wards.includes(dataId) ? -value / 2 : 0];
}

function describe(id: string, traits: readonly Trait[], turns: number, state?: StateData): Status {
  const having = (code: number, dataId?: number): Trait[] =>
    traits.filter((trait) => trait.code === code && (dataId === undefined || trait.dataId === dataId));
  const product = (side: number): number =>
    traits.reduce((factor, trait) => factor * Math.max(1 + (changesOf(trait)[side] || 0), 0.1), 1);
  const [dealt, taken] = [product(0), product(1)];
  const regeneration = having(TRAIT.exParam, EX_PARAM.regeneration).reduce((sum, { value }) => sum + value, 0);
  const sealedTypes = having(TRAIT.sealType).map(({ dataId }) => dataId);
  // Restriction 1 is "attack an enemy", which leaves the bearer its plain blow. The others leave it nothing of use.
  const restriction = state?.restriction ?? 0;
  const hindrance = (restriction > 1 ? 10 : 0) + sealedTypes.length / 2;
  return {
    id,
    state,
    turns,
    regeneration,
    dealt: restriction === 1 ? dealt * 0.7 : dealt,
    taken,
    stopsAll: restriction > 1,
    sealedTypes,
    endsWhenHit: state?.removeByDamage ? state.chanceByDamage / 100 : 0,
    isGuard: having(TRAIT.flag, GUARD_FLAG).length > 0,
    sign: Math.sign((restriction === 1 ? dealt * 0.7 : dealt) - taken + regeneration * 5 - hindrance),
  };
}

/** Brains call things by name. Where a name is missing, reserved or taken, the number is added: `Fire #12`. */
export function namer(reserved: readonly string[] = []): (entry: Pick<Entry, "id" | "name">) => string {
  const taken = new Set(["", ...reserved]);
  return ({ id, name }) => {
    const unique = taken.has(name.trim()) ? `${name.trim()} #${id}`.trim() : name.trim();
    taken.add(unique);
    return unique;
  };
}

export class Statuses {
  private readonly byId = new Map<string, Status>();
  private readonly states: Status[] = [];
  private readonly buffs: Status[][];

  constructor(engine: Engine) {
    const nameOf = namer();
    for (const state of rowsOf(engine.$dataStates)) {
      const turns = state.autoRemovalTiming > 0 ? (state.minTurns + state.maxTurns) / 2 : WHOLE_BATTLE;
      this.states[state.id] = describe(nameOf(state), state.traits, turns, state);
    }
    // A buff can be stacked twice, so each step is a status: `attack+`, then `attack++`.
    this.buffs = PARAMS.map((name, dataId) =>
      ["--", "-", "", "+", "++"].map((mark) => {
        const value = 1 + (mark.startsWith("+") ? BUFF_STEP : -BUFF_STEP);
        return describe(name + mark, [{ code: TRAIT.param, dataId, value }], USUAL_BUFF_TURNS);
      }),
    );
    for (const status of [...this.buffs.flat(), ...this.states]) if (status) this.byId.set(status.id, status);
  }

  named(id: unknown): Status | undefined {
    return this.byId.get(id as string);
  }

  ofState(id: number): Status | undefined {
    return this.states[id];
  }

  /** `level` is from -2 to 2. */
  ofBuff(param: number, level: number): Status {
    return this.buffs[param][Math.max(-2, Math.min(level, 2)) + 2];
  }

  heldBy(battler: Battler): string[] {
    const ids = Array.from(battler.states()).flatMap((state) => this.states[state.id]?.id ?? []);
    for (let param = 0; param < PARAMS.length; param++) {
      const level = battler.buff(param);
      if (level) ids.push(this.ofBuff(param, Math.sign(level)).id);
      if (Math.abs(level) > 1) ids.push(this.ofBuff(param, level).id);
    }
    return ids;
  }
}
