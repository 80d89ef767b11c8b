/**
 * The arithmetic behind the facts: how hard two Pokémon hit each other and who is faster, now and after a choice.
 * Nothing here says what is good. The brain does that.
 */
import { Calculator, NO_DAMAGE, type Range } from "./calculator.js";
import type { Choice } from "./choices.js";
import { dex, type Move } from "./dex.js";
import { type Fighter, typesAfterTera } from "./fighter.js";
import { highest } from "./highest.js";
import * as rules from "./mechanics.js";
import { remembered } from "./remembered.js";
import type { Scene } from "./seat.js";
import { commonest, possibleLoadouts } from "./sets.js";

/** One of ours facing the foe. Damage is the middle roll, as a share of the defender's full HP. */
export interface Matchup {
  /** Our hardest attack, and our hardest with priority. */
  readonly damage: number;
  readonly quickDamage: number;
  /** The same two of the foe's, averaged over the sets that it may have. */
  readonly threat: number;
  readonly quickThreat: number;
  readonly speed: number;
  readonly foeSpeed: number;
}

/** One choice, if its move hits. */
export interface Preview {
  /** Ours on the field, as it stands before anyone moves. */
  readonly fighter: Fighter;
  /** False where there is no move, no foe, or an attack that the foe is immune to. */
  readonly connects: boolean;
  readonly range: Range;
  /** The damage as a share of the user's own full HP, for recoil and draining. */
  readonly dealt: number;
  /** Both Pokémon with the move's effects on stats and status. */
  readonly after: Fighter;
  readonly foeAfter?: Fighter;
}

const middle = ({ min, max }: Range): number => (min + max) / 2;
const mean = (values: readonly number[]): number => values.reduce((sum, value) => sum + value, 0) / values.length;

function attacksAmong(ids: readonly string[]): Move[] {
  return ids.map((id) => dex.moves.get(id)).filter((move) => move.exists && move.category !== "Status");
}

const forecasts = new WeakMap<Scene, Forecast>();

export function forecastOf(scene: Scene): Forecast {
  return remembered(forecasts, scene, () => new Forecast(scene));
}

class Forecast {
  /** The foe on the field, with its likeliest ability and item where it has shown none. */
  private readonly foe?: Fighter;
  private readonly foeAttacks: readonly (readonly Move[])[] = [];
  private readonly calculator: Calculator;
  private readonly previews = new Map<Choice, Preview>();
  private readonly standing = new Map<Fighter, Fighter>();
  private readonly terastallized = new Map<Fighter, Fighter>();
  private readonly matchups = new Map<Fighter, Matchup>();
  private readonly nextMatchups = new Map<Choice, Matchup>();
  private aimed?: readonly (Move | undefined)[];

  constructor(private readonly scene: Scene) {
    this.calculator = new Calculator(scene);
    const { foe } = scene;
    if (!foe) return;
    const loadouts = possibleLoadouts(foe);
    const ability = commonest(loadouts.map((loadout) => loadout.ability));
    this.foe = { ...foe, ability, item: commonest(loadouts.map((loadout) => loadout.item)) };
    this.foeAttacks = loadouts.map(({ moves, item }) =>
      attacksAmong(item.startsWith("choice") && foe.lastMove ? [foe.lastMove] : moves).filter(
        (move) => !(rules.isOpener(move) && foe.lastMove),
      ),
    );
  }

  /** How one of ours would face the foe, after any hazards on its way in. */
  matchup(ours: Fighter): Matchup {
    return remembered(this.matchups, ours, () => this.compare(this.onField(ours), this.foe, this.usable(ours)));
  }

  /** The matchup on the turn after the choice. */
  next(choice: Choice): Matchup {
    const { move } = choice.action;
    if (!move) return this.matchup(choice.fighter);
    return remembered(this.nextMatchups, choice, () => {
      const { after, foeAfter } = this.preview(choice);
      const locked = after.item?.startsWith("choice") || move.self?.volatileStatus === "lockedmove";
      const attacks = locked ? [move] : this.usable(choice.fighter);
      return this.compare(
        after,
        foeAfter,
        attacks.filter((attack) => !rules.isOpener(attack)),
      );
    });
  }

  preview(choice: Choice): Preview {
    return remembered(this.previews, choice, () => {
      const { foe } = this;
      const { move } = choice.action;
      const fighter = this.onField(choice.fighter, choice.tera);
      const unchanged = { fighter, connects: false, range: NO_DAMAGE, dealt: 0, after: fighter, foeAfter: foe };
      if (!foe || !move) return unchanged;
      const range = this.firstHit(fighter, move, foe);
      if (move.category !== "Status" && range.max === 0) return unchanged;
      const dealt = (Math.min(middle(range), foe.hp) * this.calculator.maxHp(foe)) / this.calculator.maxHp(fighter);
      const [after, foeAfter] = rules.afterMove(fighter, move, foe, this.scene);
      return { fighter, connects: true, range, dealt, after, foeAfter };
    });
  }

  /** What `ours` takes this turn from the attack that hits the Pokémon now on the field hardest. */
  incoming(ours: Fighter, foe = this.foe): number {
    const { self } = this.scene;
    const present = this.foe;
    if (!foe || !present) return 0;
    this.aimed ??= this.foeAttacks.map((attacks) => highest(attacks, (move) => this.average(present, move, self)));
    return mean(this.aimed.map((move) => (move ? middle(this.firstHit(foe, move, ours)) : 0)));
  }

  private firstHit(attacker: Fighter, move: Move, defender: Fighter): Range {
    const { min, max } = this.calculator.damage(attacker, move, defender);
    const cap = rules.damageCap(defender, move);
    return { min: Math.min(min, cap), max: Math.min(max, cap) };
  }

  private onField(ours: Fighter, tera?: string): Fighter {
    if (!tera) return ours.active ? ours : remembered(this.standing, ours, () => rules.onEntry(ours, this.scene));
    return remembered(this.terastallized, ours, () => {
      return { ...ours, terastallized: tera, types: typesAfterTera(ours.types, tera) };
    });
  }

  private usable(ours: Fighter): Move[] {
    if (!ours.active) return attacksAmong(ours.moves);
    const { choices, failed } = this.scene;
    const offered = choices.flatMap(({ action, tera }) => (action.move && !tera ? [action.id] : []));
    return attacksAmong(offered.filter((id) => !failed.includes(id)));
  }

  /** Damage a turn, over many uses. */
  private average(attacker: Fighter, move: Move, defender: Fighter): number {
    const turns = rules.takesTwoTurns(attacker, move, this.scene) ? 2 : 1;
    return (
      (middle(this.calculator.damage(attacker, move, defender)) * rules.hitChance(attacker, move, this.scene)) / turns
    );
  }

  private compare(ours: Fighter, foe: Fighter | undefined, attacks: readonly Move[]): Matchup {
    const speed = this.calculator.speed(ours);
    if (!foe) return { damage: 0, quickDamage: 0, threat: 0, quickThreat: 0, speed, foeSpeed: 0 };
    const most = (attacker: Fighter, moves: readonly Move[], defender: Fighter, lowestPriority: number): number => {
      let damage = 0;
      for (const move of moves) {
        if (rules.priorityOf(attacker, move, this.scene) < lowestPriority) continue;
        damage = Math.max(damage, this.average(attacker, move, defender));
      }
      return damage;
    };
    return {
      damage: most(ours, attacks, foe, -Infinity),
      quickDamage: most(ours, attacks, foe, 1),
      threat: mean(this.foeAttacks.map((moves) => most(foe, moves, ours, -Infinity))),
      quickThreat: mean(this.foeAttacks.map((moves) => most(foe, moves, ours, 1))),
      speed,
      foeSpeed: this.calculator.speed(foe),
    };
  }
}
