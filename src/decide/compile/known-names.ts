/** The difficulties, personalities and params of all a game's brains. A unit's own may be meant for any of them. */
import type { BrainModel } from "../../brain/model.js";
import { unknownName } from "../../brain/nearest.js";

export type NameKind = "difficulty" | "personality" | "param";

const byGame = new WeakMap<object, KnownNames>();

export class KnownNames {
  private readonly names = { difficulty: new Set<string>(), personality: new Set<string>(), param: new Set<string>() };

  static of(game: object): KnownNames {
    if (!byGame.has(game)) byGame.set(game, new KnownNames());
    return byGame.get(game) as KnownNames;
  }

  learn({ difficulty, personality, params }: BrainModel): void {
    for (const [kind, named] of Object.entries({ difficulty, personality, param: params }))
      for (const name of named?.keys() ?? []) this.names[kind as NameKind].add(name);
    for (const overlay of [...(difficulty?.values() ?? []), ...(personality?.values() ?? [])]) this.learn(overlay);
  }

  /** Where no brain has any name of that kind, it is no slip for one. `others` reads the brains not loaded yet. */
  check(kind: NameKind, name: string, others: () => readonly BrainModel[]): void {
    const known = this.names[kind];
    if (known.size === 0 || known.has(name)) return;
    for (const model of others()) this.learn(model);
    if (!known.has(name))
      throw new TypeError(`In the game's "${kind === "param" ? "params" : kind}": ${unknownName(kind, name, known)}`);
  }
}
