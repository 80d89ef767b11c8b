/** Finds every fault in a scenario: its shape, the names that it refers to, and skills that could do nothing. */
import { type Fault, Place, type Source, throwFaults } from "../../brain/fault.js";
import { unknownName } from "../../brain/nearest.js";
import { checkShape, MOST_FAULTS } from "../../brain/shape.js";
import { printable } from "../../grid/draw/printable.js";
import type { SkillKind } from "../../rpg/index.js";
import { type RpgScenarioData, type SkillData, scenarioSchema } from "./schema.js";

const MOST_PARTIES = 16;

const NEEDED_KEY: Partial<Record<SkillKind, keyof SkillData>> = {
  attack: "power",
  heal: "power",
  revive: "power",
  buff: "status",
  debuff: "status",
  inflict: "status",
  cure: "cures",
};

/** The entries of a map, without those that were too faulty to read. */
function entries<Value>(map: Record<string, Value> | undefined): [string, Value][] {
  return Object.entries(map ?? {}).filter(([, value]) => value !== undefined);
}

/** Names are drawn as they are, so none may hold what would move a terminal's cursor or turn a line round. */
function checkPrintable(value: unknown, place: Place, faults: Fault[]): void {
  const isPrintable = (text: string): boolean => printable(text) === text;
  const message = "a name may not hold a line break or another control character";
  if (typeof value === "string" && !isPrintable(value)) faults.push(place.fault(message));
  if (typeof value !== "object" || value === null) return;
  for (const [key, inner] of Object.entries(value)) {
    const here = place.at(Array.isArray(value) ? Number(key) : key);
    if (!isPrintable(key)) faults.push(here.fault(message, "key"));
    checkPrintable(inner, here, faults);
  }
}

export function checkScenario(source: Source): RpgScenarioData {
  const faults: Fault[] = [];
  const data = checkShape(scenarioSchema, source, faults);
  const root = new Place(source);
  checkPrintable(data, root, faults);
  const keys = (map: object | undefined): Set<string> => new Set(Object.keys(map ?? {}));
  const [statuses, skills, items, fighters] = [data.statuses, data.skills, data.items, data.fighters].map(keys);
  const elements = new Set(data.elements?.filter((name) => name !== undefined));
  const affinities = new Set([...elements, ...statuses]);

  const refer = (kind: string, known: Set<string>, place: Place, name?: string, spot?: "key"): void => {
    if (name === undefined || known.has(name) || faults.length >= MOST_FAULTS) return;
    faults.push(place.fault(unknownName(kind, name, known), spot));
  };
  const referAll = (kind: string, known: Set<string>, place: Place, names: readonly string[] = []): void => {
    for (const [index, name] of names.entries()) refer(kind, known, place.at(index), name);
  };

  for (const section of ["skills", "items"] as const) {
    for (const [id, skill] of entries(data[section])) {
      const place = root.at(section, id);
      refer("element", elements, place.at("element"), skill.element);
      refer("status", statuses, place.at("status"), skill.status);
      refer("status", statuses, place.at("needs"), skill.needs);
      referAll("status", statuses, place.at("cures"), skill.cures);
      const needed = NEEDED_KEY[skill.kind];
      if (needed && !(needed in skill))
        faults.push(place.fault(`the kind "${skill.kind}" needs the key "${needed}"`, "key"));
      if (skill.kind && skill.reach && (skill.kind === "revive") !== (skill.reach === "fallen"))
        faults.push(place.at("reach").fault('the kind "revive", and no other, has the reach "fallen"'));
      if (section === "items" && skills.has(id)) faults.push(place.fault(`a skill is named "${id}" too`, "key"));
    }
  }
  for (const [id, fighter] of entries(data.fighters)) {
    const place = root.at("fighters", id);
    if (data.skills) referAll("skill", skills, place.at("skills"), fighter.skills);
    // A faulty "mp" has been reported already.
    const mp = "mp" in fighter ? (fighter.mp ?? Infinity) : 0;
    for (const [index, name] of (fighter.skills ?? []).entries()) {
      const cost = (skills.has(name) && data.skills[name]?.cost) || 0;
      if (cost > mp) faults.push(place.at("skills", index).fault(`"${name}" costs ${cost} MP, but "${id}" has ${mp}`));
    }
    referAll("element", elements, place.at("weak"), fighter.weak);
    referAll("element or status", affinities, place.at("resists"), fighter.resists);
    referAll("element or status", affinities, place.at("immune"), fighter.immune);
  }
  for (const [name, party] of entries(data.parties)) {
    const place = root.at("parties", name);
    if (data.fighters) referAll("fighter", fighters, place.at("members"), party.members);
    for (const item of keys(party.items)) refer("item", items, place.at("items", item), item, "key");
  }
  const sides = keys(data.parties).size;
  if (data.parties && (sides < 2 || sides > MOST_PARTIES))
    faults.push(root.at("parties").fault(`expected from 2 to ${MOST_PARTIES} parties, but found ${sides}`, "key"));
  throwFaults(faults);
  return data;
}
