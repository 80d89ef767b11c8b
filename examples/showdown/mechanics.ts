/** Rules of the game that the damage calculator leaves out: what a move changes, hazards, and end-of-turn HP. */
import type { BoostID } from "@pkmn/sim";
import { dex, effectiveness, listedAccuracy, type Move } from "./dex.js";
import type { Fighter, Stages } from "./fighter.js";
import type { Conditions, Scene } from "./seat.js";

/** Stat changes that the simulator keeps in code, not in the move's data. */
const CODED_STAGES: Readonly<Record<string, Stages>> = {
  bellydrum: { atk: 12 },
  curse: { atk: 1, def: 1, spe: -1 },
  takeheart: { spa: 1, spd: 1 },
  tidyup: { atk: 1, spe: 1 },
};

/** Shares of the user's full HP that a move costs. */
const HP_COSTS: Readonly<Record<string, number>> = {
  bellydrum: 1 / 2,
  clangoroussoul: 1 / 3,
  filletaway: 1 / 2,
  shedtail: 1 / 2,
  steelbeam: 1 / 2,
  substitute: 1 / 4,
};

/** Abilities that keep a status off. */
const GUARDS: Readonly<Record<string, readonly string[]>> = {
  brn: ["waterveil", "waterbubble", "thermalexchange"],
  par: ["limber"],
  psn: ["immunity", "pastelveil"],
  tox: ["immunity", "pastelveil"],
  slp: ["insomnia", "vitalspirit", "sweetveil"],
};
const ABSORBS: Readonly<Record<string, readonly string[]>> = {
  Electric: ["voltabsorb", "lightningrod", "motordrive"],
  Fire: ["flashfire", "wellbakedbody"],
  Grass: ["sapsipper"],
};

const HAZARD_LAYERS: Readonly<Record<string, number>> = {
  spikes: 3,
  toxicspikes: 2,
  stealthrock: 1,
  stickyweb: 1,
};

const LEAVES_BEHIND: Readonly<Record<string, string>> = { ceaselessedge: "spikes", stoneaxe: "stealthrock" };

function has(fighter: Fighter, ...abilities: readonly string[]): boolean {
  return abilities.includes(fighter.ability ?? "");
}

function grounded(fighter: Fighter): boolean {
  return !fighter.types.includes("Flying") && !has(fighter, "levitate") && fighter.item !== "airballoon";
}

function withStages(fighter: Fighter, changes: Stages | undefined | null): Fighter {
  if (!changes) return fighter;
  const stages = { ...fighter.stages };
  for (const [stat, change] of Object.entries(changes) as [BoostID, number][]) {
    if (change < 0 && fighter.item === "whiteherb") continue;
    stages[stat] = Math.max(-6, Math.min(6, (stages[stat] ?? 0) + (has(fighter, "contrary") ? -change : change)));
  }
  return { ...fighter, stages };
}

export function hazardLayers(conditions: Conditions): number {
  return Object.keys(HAZARD_LAYERS).reduce((sum, id) => sum + (conditions[id] ?? 0), 0);
}

/** Whether the move lays a hazard that the foe's side has room for. */
export function addsHazard({ id }: Move, { foe, conditions }: Scene): boolean {
  const hazard = LEAVES_BEHIND[id] ?? id;
  return foe !== undefined && (conditions[foe.team][hazard] ?? 0) < (HAZARD_LAYERS[hazard] ?? 0);
}

export function clearsHazards({ id }: Move): boolean {
  return ["defog", "mortalspin", "rapidspin", "tidyup"].includes(id);
}

export function addsScreen(user: Fighter, { id }: Move, { conditions, weather }: Scene): boolean {
  const isScreen = id === "reflect" || id === "lightscreen" || (id === "auroraveil" && weather === "Snow");
  return isScreen && !(id in conditions[user.team]);
}

/** The share of full HP lost to hazards on coming in. */
function hazardDamage(fighter: Fighter, { conditions }: Scene): number {
  if (fighter.item === "heavydutyboots" || has(fighter, "magicguard")) return 0;
  const { stealthrock = 0, spikes = 0 } = conditions[fighter.team];
  const underfoot = grounded(fighter) ? [0, 1 / 8, 1 / 6, 1 / 4][Math.min(spikes, 3)] : 0;
  return underfoot + (stealthrock > 0 ? effectiveness("Rock", fighter.types) / 8 : 0);
}

/** A benched Pokémon as it would stand after coming in. */
export function onEntry(fighter: Fighter, scene: Scene): Fighter {
  const webbed = scene.conditions[fighter.team].stickyweb && grounded(fighter) && fighter.item !== "heavydutyboots";
  const hurt = { ...fighter, hp: Math.max(0, fighter.hp - hazardDamage(fighter, scene)) };
  return withStages(hurt, webbed ? { spe: -1 } : undefined);
}

/** The share of full HP gained at the end of this turn; negative for a loss. */
export function upkeep(fighter: Fighter, { weather, terrain }: Scene): number {
  const { status, volatiles, types } = fighter;
  const poisoned = status === "psn" || status === "tox";
  let gain = fighter.item === "leftovers" ? 1 / 16 : 0;
  if (terrain === "Grassy" && grounded(fighter)) gain += 1 / 16;
  if (poisoned && has(fighter, "poisonheal")) return gain + 1 / 8;
  if (has(fighter, "magicguard")) return gain;
  if (status === "brn") gain -= 1 / 16;
  if (poisoned) gain -= status === "psn" ? 1 / 8 : (fighter.statusTurns + 1) / 16;
  if (volatiles.includes("leechseed")) gain -= 1 / 8;
  if (volatiles.includes("saltcure")) gain -= types.includes("Water") || types.includes("Steel") ? 1 / 4 : 1 / 8;
  if (weather === "Sand" && dex.getImmunity("sandstorm", [...types])) gain -= 1 / 16;
  return gain;
}

/** The most that one hit can take, while a Substitute, a Disguise or a Focus Sash is in the way. */
export function damageCap(fighter: Fighter, move: Move): number {
  if (move.multihit) return Infinity;
  if (fighter.volatiles.includes("substitute") && !move.flags.bypasssub) return Math.min(1 / 4, fighter.hp / 2);
  if (fighter.species.id === "mimikyu") return 1 / 8;
  if (fighter.species.id === "eiscue" && move.category === "Physical") return 0.01;
  return fighter.hp === 1 && (fighter.item === "focussash" || has(fighter, "sturdy")) ? 0.95 : Infinity;
}

export function hitChance(user: Fighter, move: Move, { weather }: Scene): number {
  const inRain = weather === "Rain" && ["thunder", "hurricane", "bleakwindstorm"].includes(move.id);
  const inSnow = weather === "Snow" && move.id === "blizzard";
  const poisonsSurely = move.id === "toxic" && user.types.includes("Poison");
  if (move.accuracy === true || inRain || inSnow || poisonsSurely || has(user, "noguard")) return 1;
  const hustle = has(user, "hustle") && move.category === "Physical" ? 0.8 : 1;
  return Math.min(1, listedAccuracy(move) * hustle * (has(user, "compoundeyes") ? 1.3 : 1));
}

export function priorityOf(user: Fighter, move: Move, { terrain }: Scene): number {
  if (has(user, "triage") && move.flags.heal) return move.priority + 3;
  const quickened =
    (has(user, "prankster") && move.category === "Status") ||
    (has(user, "galewings") && move.type === "Flying" && user.hp === 1) ||
    (move.id === "grassyglide" && terrain === "Grassy");
  return move.priority + Number(quickened);
}

/** Whether the move spends a second turn charging, recharging or waiting to land. */
export function takesTwoTurns(user: Fighter, move: Move, { weather }: Scene): boolean {
  const charged = user.item === "powerherb" || (weather === "Sun" && move.id.startsWith("solar"));
  return Boolean(move.flags.recharge || move.flags.futuremove || (move.flags.charge && !charged));
}

/** Whether the move's whole job is to raise its user's stats. */
export function setsUp(move: Move): boolean {
  return move.id in CODED_STAGES || (move.target === "self" && Boolean(move.boosts));
}

/** Whether the move works only on the user's first turn out. */
export function isOpener(move: Move): boolean {
  return move.id === "fakeout" || move.id === "firstimpression";
}

/** The share of full HP that the user pays, given the damage it deals as a share of its own full HP. */
export function recoil(user: Fighter, move: Move, dealt: number): number {
  if (move.selfdestruct) return user.hp;
  const cost = HP_COSTS[move.id] ?? 0;
  if (dealt === 0 || has(user, "magicguard")) return cost;
  const rebound = move.recoil && !has(user, "rockhead") ? (dealt * move.recoil[0]) / move.recoil[1] : 0;
  return cost + rebound + (user.item === "lifeorb" && !has(user, "sheerforce") ? 1 / 10 : 0);
}

/** The share of full HP that the user regains, with `dealt` as for `recoil`. */
export function healing(user: Fighter, move: Move, dealt: number): number {
  if (user.volatiles.includes("healblock")) return 0;
  if (move.drain) return (dealt * move.drain[0]) / move.drain[1];
  if (move.id === "rest") return 1;
  return move.flags.heal && !move.slotCondition && !move.selfdestruct ? 1 / 2 : 0;
}

/** Whether a support move aimed at the foe gets through to it. */
function reaches(user: Fighter, move: Move, foe: Fighter): boolean {
  const blocked =
    has(foe, "goodasgold", ...(ABSORBS[move.type] ?? [])) ||
    (has(foe, "magicbounce") && move.flags.reflectable) ||
    (has(user, "prankster") && foe.types.includes("Dark")) ||
    (foe.volatiles.includes("substitute") && !move.flags.bypasssub) ||
    ((move.flags.powder || move.id === "leechseed") && foe.types.includes("Grass")) ||
    (move.id === "thunderwave" && foe.types.includes("Ground"));
  return !blocked;
}

function canCatch(foe: Fighter, status: string, { terrain, foes }: Scene): boolean {
  if (foe.status || has(foe, "comatose", "purifyingsalt", ...(GUARDS[status] ?? []))) return false;
  if (grounded(foe) && (terrain === "Misty" || (terrain === "Electric" && status === "slp"))) return false;
  // The format lets only one of a team be put to sleep at a time.
  if (status === "slp") return !foes.some((other) => other.hp > 0 && other.status === "slp");
  return dex.getImmunity(status === "tox" ? "psn" : status, [...foe.types]);
}

/** Both Pokémon once the move's certain effects on stats and status have landed. HP is left as it was. */
export function afterMove(user: Fighter, move: Move, foe: Fighter, scene: Scene): [user: Fighter, foe: Fighter] {
  const certain = has(user, "sheerforce") ? undefined : move.secondaries?.find(({ chance }) => chance === 100);
  const onSelf = move.target === "self";
  const own = CODED_STAGES[move.id] ?? (onSelf ? move.boosts : (move.self ?? move.selfBoost ?? certain?.self)?.boosts);
  const changed = withStages(user, own);
  if (move.id === "rest") return [{ ...user, status: user.item === "chestoberry" ? "" : "slp", statusTurns: 0 }, foe];
  if (move.id === "haze" || move.id === "clearsmog") return [changed, { ...foe, stages: {} }];
  if (onSelf || (move.category === "Status" && !reaches(user, move, foe))) return [changed, foe];

  let struck = withStages(foe, move.id === "strengthsap" ? { atk: -1 } : (move.boosts ?? certain?.boosts));
  const status = move.status ?? certain?.status;
  if (status && canCatch(foe, status, scene)) struck = { ...struck, status, statusTurns: 0 };
  const volatile = move.volatileStatus ?? certain?.volatileStatus;
  if (volatile === "leechseed" || volatile === "saltcure")
    struck = { ...struck, volatiles: [...foe.volatiles, volatile] };
  return [changed, struck];
}
