/** Random expressions over the brawl's facts: mostly grammatical, and with no regard for types. */
import type { Random } from "turnwise";
import { COMPARISONS, FUNCTIONS } from "turnwise/inspect";

const LISTS = ["allies", "foes", "units", "fallen", "self.traits", "action.tags"];
const NUMBERS = "0 1 2 0.5 1e308 1e-320 self.hp target.hp target.maxHp it.hp damage action.power cell.cover world.turn";
const OTHERS = `true false "" 'frail' self target it action cell world params memory self.team target.name action.id
  health shelter params.caution memory.phase memory.grudge memory.lastAttacker memory.lastAttacker.hp self.toString`;
const LEAVES = [...`${NUMBERS} ${NUMBERS} ${NUMBERS} ${OTHERS}`.split(/\s+/), ...LISTS];
const OPERATORS = ["+", "-", "*", "/", "%", "and", "or", "&&", "||", ...COMPARISONS];

export function writeExpression(random: Random, depth = random.below(5)): string {
  if (depth === 0) return random.pick(LEAVES);
  const inner = (): string => writeExpression(random, random.below(depth));
  const call = (): string => {
    const [name, signature] = random.pick([...FUNCTIONS]);
    const args = signature.split(",").map((arg) => (arg.startsWith("list") ? random.pick(LISTS) : inner()));
    return `${name}(${args.slice(0, random.chance(0.1) ? -1 : undefined).join(", ")})`;
  };
  return random.pick([
    call,
    call,
    () => `(${inner()} ${random.pick(OPERATORS)} ${inner()})`,
    () => `${inner()} ${random.pick(OPERATORS)} ${inner()}`,
    () => `${random.pick(["-", "!", "not "])}(${inner()})`,
    () => `${random.pick([inner, () => `if(${inner()}, self, target)`])()}.${random.pick(["hp", "team", "traits"])}`,
  ])();
}
