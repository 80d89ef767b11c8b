/**
 * The exact distribution of two units' HP after they have traded blows. It is a table with a row for each way that
 * things can stand, and each blow splits every row into a hit and a miss. The tables are reused, so nothing is allocated.
 */

export interface Health {
  readonly hp: number;
  readonly maxHp: number;
}

/** One way that an action may turn out, for a game whose rules `Blows` cannot describe. Damage below 0 heals. */
export interface Outcome {
  readonly chance: number;
  /** The HP that the target loses. */
  readonly damage: number;
  /** The HP that the attacker loses. Default 0. */
  readonly damageTaken?: number;
}

/** What one side of a fight strikes with. Keep one and fill it in again for each fight. */
export class Blows {
  /** The HP that each hit takes. Below 0, it heals. */
  amount = 0;
  chance = 1;
  strikes = 1;
  /** The share of hits that take `criticalAmount` instead. */
  criticalChance = 0;
  criticalAmount = 0;
  /** The share of the HP taken that the striker gets, rounded down. Below 0, it is recoil. */
  drain = 0;
  /** What each of the other side's hits takes once one of these has landed; below 0 where they slow nobody. */
  slowsTo = -1;
  /** Hits shrink with the HP that the striker loses in the fight, as a squad's do. */
  scalesWithHp = false;
  /** A counter with this strikes before the attacker, unless the attacker has it too. */
  firstStrike = false;
  /** So many strikes come in a row before the other side has its turn. */
  inARow = 1;
  /** The whole exchange is fought so many times over. The side that asks for more has its way. */
  rounds = 1;
}

// A row: its chance, the attacker's HP, the target's HP, and a bit for each side that has been slowed.
const [CHANCE, ATTACKER, TARGET, SLOWED, ROW] = [0, 1, 2, 3, 4];
type Side = typeof ATTACKER | typeof TARGET;
const MOST_ROWS = 1 << 16;
const HASH_BITS = 12;
/** Ten blows of 0.1 must kill a unit with 1 HP, however the sums round. */
const ROUNDING = 1e-9;
/** Further rounds are not fought once the chance that both still stand is under this. */
const NEGLIGIBLE = 1e-7;

function clampHp(hp: number, maxHp: number): number {
  return hp < ROUNDING ? 0 : Math.min(hp, maxHp);
}

export class Fight {
  /** The number of rows. Two rows may be alike. */
  size = 0;
  private rows: Float64Array = new Float64Array(64 * ROW);
  private earlier: Float64Array = new Float64Array(64 * ROW);
  /** By hash, the row that last had it. It is never cleared: an entry counts only if that row agrees. */
  private readonly rowByHash = new Int32Array(1 << HASH_BITS);
  /** By side. */
  private readonly maxHp = new Float64Array(ROW);
  private readonly startHp = new Float64Array(ROW);

  chanceOf(row: number): number {
    return this.rows[row * ROW + CHANCE];
  }

  attackerHp(row: number): number {
    return this.rows[row * ROW + ATTACKER];
  }

  targetHp(row: number): number {
    return this.rows[row * ROW + TARGET];
  }

  /** That the target has fallen. */
  get killChance(): number {
    return this.fallChance(TARGET);
  }

  /** That the attacker has fallen. */
  get deathChance(): number {
    return this.fallChance(ATTACKER);
  }

  begin(attacker: Health, target: Health): this {
    this.seat(ATTACKER, attacker);
    this.seat(TARGET, target);
    this.size = 0;
    this.add(1, attacker.hp, target.hp, 0);
    return this;
  }

  /** Another attacker takes on what is left of the target. */
  nextAttacker(attacker: Health): this {
    return this.replace(ATTACKER, attacker);
  }

  /** What is left of the attacker takes on another target. */
  nextTarget(target: Health): this {
    return this.replace(TARGET, target);
  }

  /** The two sides strike in turn, the attacker first, until one falls or both have used their strikes. */
  exchange(blows: Blows, counter?: Blows): this {
    const rounds = Math.max(blows.rounds, counter?.rounds ?? 1);
    const isCounterFirst = counter?.firstStrike === true && !blows.firstStrike;
    for (let round = 0; round < rounds; round++) {
      if (round > 0 && this.killChance + this.deathChance > 1 - NEGLIGIBLE) break;
      let left = blows.strikes;
      let countersLeft = counter?.strikes ?? 0;
      for (let isCounter = isCounterFirst; left > 0 || countersLeft > 0; isCounter = !isCounter) {
        if (!isCounter)
          for (let n = blows.inARow; n > 0 && left > 0; n--, left--) this.strike(ATTACKER, blows, counter);
        else if (counter)
          for (let n = counter.inARow; n > 0 && countersLeft > 0; n--, countersLeft--)
            this.strike(TARGET, counter, blows);
      }
    }
    return this;
  }

  /** In place of `exchange`. Any chance that the outcomes leave over is the chance that nothing happens. */
  apply(outcomes: readonly Outcome[]): this {
    const end = this.turnOver();
    const { earlier, maxHp } = this;
    for (let at = 0; at < end; at += ROW) {
      const [attacker, target] = [earlier[at + ATTACKER], earlier[at + TARGET]];
      let rest = 1;
      if (attacker > 0 && target > 0) {
        for (const { chance, damage, damageTaken = 0 } of outcomes) {
          rest -= chance;
          const attackerAfter = clampHp(attacker - damageTaken, maxHp[ATTACKER]);
          this.add(earlier[at] * chance, attackerAfter, clampHp(target - damage, maxHp[TARGET]), 0);
        }
      }
      if (rest > ROUNDING) this.add(earlier[at] * rest, attacker, target, 0);
    }
    return this;
  }

  /** The target loses `damage` more wherever it has been hurt, and elsewhere with this chance, as from a push. */
  followHits(damage: number, chanceIfUnhurt: number): this {
    const end = this.turnOver();
    const { earlier } = this;
    for (let at = 0; at < end; at += ROW) {
      const [attacker, target] = [earlier[at + ATTACKER], earlier[at + TARGET]];
      const chance = target < this.startHp[TARGET] ? 1 : chanceIfUnhurt;
      this.add(earlier[at] * chance, attacker, clampHp(target - damage, this.maxHp[TARGET]), 0);
      this.add(earlier[at] * (1 - chance), attacker, target, 0);
    }
    return this;
  }

  private seat(side: Side, { hp, maxHp }: Health): void {
    this.startHp[side] = hp;
    this.maxHp[side] = Math.max(hp, maxHp);
  }

  private replace(side: Side, unit: Health): this {
    this.seat(side, unit);
    const end = this.turnOver();
    const { earlier } = this;
    for (let at = 0; at < end; at += ROW) {
      earlier[at + side] = unit.hp;
      this.add(earlier[at], earlier[at + ATTACKER], earlier[at + TARGET], 0);
    }
    return this;
  }

  private fallChance(side: Side): number {
    const { rows } = this;
    let chance = 0;
    for (let at = 0; at < this.size * ROW; at += ROW) if (rows[at + side] <= 0) chance += rows[at];
    return Math.min(chance, 1);
  }

  /** One blow by `side`. `other` is what the other side strikes with, which may have slowed it. */
  private strike(side: Side, blows: Blows, other: Blows | undefined): void {
    const end = this.turnOver();
    const { earlier } = this;
    const { chance, criticalChance } = blows;
    for (let at = 0; at < end; at += ROW) {
      const before = earlier[at];
      const slowed = earlier[at + SLOWED];
      const isOver = earlier[at + ATTACKER] <= 0 || earlier[at + TARGET] <= 0;
      this.add(isOver ? before : before * (1 - chance), earlier[at + ATTACKER], earlier[at + TARGET], slowed);
      if (isOver) continue;
      let scale = blows.scalesWithHp ? earlier[at + side] / this.startHp[side] : 1;
      const amount = other !== undefined && (slowed & side) !== 0 ? other.slowsTo : blows.amount;
      this.land(at, side, blows, before * chance * (1 - criticalChance), amount * scale);
      if (criticalChance === 0) continue;
      if (amount !== blows.amount) scale *= amount / blows.amount;
      this.land(at, side, blows, before * chance * criticalChance, blows.criticalAmount * scale);
    }
  }

  /** Adds the row in which a hit by `side` has landed on the earlier row `at`. */
  private land(at: number, side: Side, blows: Blows, chance: number, amount: number): void {
    const { earlier, maxHp } = this;
    const struck = ATTACKER + TARGET - side;
    const struckHp = clampHp(earlier[at + struck] - amount, maxHp[struck]);
    const drained = Math.trunc((earlier[at + struck] - struckHp) * blows.drain);
    const strikerHp = clampHp(earlier[at + side] + drained, maxHp[side]);
    const slowed = earlier[at + SLOWED] | (blows.slowsTo >= 0 ? struck : 0);
    if (side === ATTACKER) this.add(chance, strikerHp, struckHp, slowed);
    else this.add(chance, struckHp, strikerHp, slowed);
  }

  /** Makes the rows the earlier ones, starts an empty table, and returns where the earlier rows end. */
  private turnOver(): number {
    const { rows, size } = this;
    this.rows = this.earlier;
    this.earlier = rows;
    this.size = 0;
    return size * ROW;
  }

  private add(chance: number, attacker: number, target: number, slowed: number): void {
    if (chance <= 0) return;
    const hash =
      (Math.imul(attacker * 64 + slowed, 0x9e3779b1) + Math.imul(target * 64, 0x85ebca6b)) >>> (32 - HASH_BITS);
    let { rows } = this;
    let at = this.rowByHash[hash] * ROW;
    const end = this.size * ROW;
    if (at < end && rows[at + ATTACKER] === attacker && rows[at + TARGET] === target && rows[at + SLOWED] === slowed) {
      rows[at] += chance;
      return;
    }
    if (end === rows.length) rows = this.grow();
    this.rowByHash[hash] = this.size++;
    at = end;
    rows[at] = chance;
    rows[at + ATTACKER] = attacker;
    rows[at + TARGET] = target;
    rows[at + SLOWED] = slowed;
  }

  private grow(): Float64Array {
    if (this.size >= MOST_ROWS)
      throw new RangeError(`A fight can end in over ${MOST_ROWS} ways. Give it fewer strikes, or give its outcomes.`);
    const rows = new Float64Array(2 * this.rows.length);
    rows.set(this.rows);
    this.rows = rows;
    return rows;
  }
}
