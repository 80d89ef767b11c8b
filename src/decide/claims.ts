/** What a brain makes of each action: which rules claim it, and its strategy weight. Kept from one decision to the next. */
import { ANY_ACTION } from "../brain/brain.js";
import type { Program } from "./program.js";

/** A game may make up new ids for ever. */
const MOST_KEPT = 20_000;

export interface Claim {
  readonly id: string;
  readonly tags: readonly string[];
  /** A small number that stands for the id. Actions with one id are one action in the draw. */
  readonly key: number;
  readonly rules: readonly number[];
  readonly strategy: number;
  readonly isFallback: boolean;
}

export function hasTags({ tags }: Claim, others: readonly string[]): boolean {
  if (tags.length !== others.length) return false;
  for (let index = 0; index < tags.length; index++) if (tags[index] !== others[index]) return false;
  return true;
}

export class Claims {
  private readonly byId = new Map<string, Claim>();

  constructor(private readonly program: Program) {}

  get isFull(): boolean {
    return this.byId.size > MOST_KEPT;
  }

  of(id: string, tags: readonly string[]): Claim {
    const known = this.byId.get(id);
    if (known && hasTags(known, tags)) return known;
    const { model, rulesByAction } = this.program;
    const names = [id, ...tags, ANY_ACTION];
    const byTag = tags.flatMap((tag) => model.strategy?.get(tag)?.value ?? []);
    const claim = {
      id,
      tags: [...tags],
      key: known?.key ?? this.byId.size,
      rules: [...new Set(names.flatMap((name) => rulesByAction.get(name) ?? []))],
      strategy: model.strategy?.get(id)?.value ?? (byTag.length > 0 ? Math.max(...byTag) : 1),
      isFallback: model.fallback !== undefined && names.includes(model.fallback.value),
    };
    this.byId.set(id, claim);
    return claim;
  }
}
