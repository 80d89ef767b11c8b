/** One Pokémon as a player sees it at one moment: all of its own, and of a foe only what has been shown. */
import type { Pokemon as Shown } from "@pkmn/client";
import type { BoostsTable, StatsExceptHPTable, StatsTable } from "@pkmn/sim";
import { dex, type Species } from "./dex.js";

export const TEAMS = ["p1", "p2"] as const;
export type Team = (typeof TEAMS)[number];
export type Stages = Readonly<Partial<BoostsTable>>;

export interface Fighter {
  readonly id: string;
  readonly name: string;
  readonly team: Team;
  readonly active: boolean;
  readonly species: Species;
  readonly level: number;
  readonly types: readonly string[];
  /** From 0 to 1. */
  readonly hp: number;
  readonly status: string;
  /** Turns spent asleep or badly poisoned. */
  readonly statusTurns: number;
  readonly stages: Stages;
  /** Ids of what wears off on leaving the field, such as `substitute` or `quarkdrivespe`. */
  readonly volatiles: readonly string[];
  readonly moves: readonly string[];
  /** The move it used last since it came in, or "". */
  readonly lastMove: string;
  readonly terastallized?: string;
  /** These three are absent while hidden. An item of "" is known to be none. */
  readonly stats?: StatsTable;
  readonly ability?: string;
  readonly item?: string;
}

/** A member of the player's team, as a request lists it. */
export interface Listed {
  readonly ident: string;
  readonly details: string;
  readonly condition: string;
  readonly active: boolean;
  readonly stats: StatsExceptHPTable;
  readonly moves: readonly string[];
  readonly ability: string;
  readonly item: string;
  readonly terastallized?: string;
  readonly reviving?: boolean;
}

/** Stellar is the one Tera type that leaves a Pokémon's types as they were. */
export function typesAfterTera(types: readonly string[], teraType: string | undefined): readonly string[] {
  return teraType && teraType !== "Stellar" ? [teraType] : types;
}

export function shownFighter(shown: Shown, team: Team): Fighter {
  const active = shown.isActive();
  // Illusion can lend one Pokémon's name to another.
  const namesake = shown.side.team.filter(({ name }) => name === shown.name).indexOf(shown);
  return {
    id: namesake > 0 ? `${shown.originalIdent} #${namesake + 1}` : shown.originalIdent,
    name: shown.name,
    team,
    active,
    species: dex.species.get(shown.speciesForme),
    level: shown.level,
    types: shown.types,
    hp: shown.fainted ? 0 : shown.hp / shown.maxhp,
    status: shown.status ?? "",
    statusTurns: shown.status === "slp" ? shown.statusState.sleepTurns : shown.statusState.toxicTurns,
    stages: { ...shown.boosts },
    volatiles: Object.entries(shown.volatiles).map(([id, { stat = "" }]) => id + stat),
    moves: shown.moves,
    lastMove: shown.movesUsedWhileActive.length > 0 ? shown.lastMove : "",
    terastallized: shown.terastallized,
    ability: shown.ability || undefined,
    item: shown.item || (shown.lastItem ? "" : undefined),
  };
}

/** The request is the truth about our own Pokémon. What happened on the field, stat stages and all, is in `shown`. */
export function ownFighter(listed: Listed, team: Team, shown: Shown | null): Fighter {
  const name = listed.ident.slice("p1: ".length);
  const [forme, ...details] = listed.details.split(", ");
  // "211/260", "211/260 par" or "0 fnt".
  const [health, status = ""] = listed.condition.split(" ");
  const [hp, maxHp = 1] = health.split("/").map(Number);
  const onField = listed.active && shown ? shownFighter(shown, team) : undefined;
  // Under our own Illusion the field shows another species.
  const undisguised = onField?.name === name ? onField : undefined;
  const species = undisguised?.species ?? dex.species.get(forme);
  return {
    id: listed.ident,
    name,
    team,
    active: listed.active,
    species,
    level: Number(details.find((detail) => /^L\d+$/.test(detail))?.slice(1) ?? 100),
    types: typesAfterTera(undisguised?.types ?? species.types, listed.terastallized),
    hp: hp / maxHp,
    status,
    statusTurns: onField?.statusTurns ?? 0,
    stages: onField?.stages ?? {},
    volatiles: onField?.volatiles ?? [],
    moves: listed.moves,
    lastMove: onField?.lastMove ?? "",
    terastallized: listed.terastallized || undefined,
    stats: { ...listed.stats, hp: maxHp },
    ability: listed.ability,
    item: listed.item,
  };
}
