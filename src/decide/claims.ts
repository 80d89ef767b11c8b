/** What a brain makes of each action: which rules claim it, and its strategy weight. Kept from one decision to the next. */
import { ANY_ACTION } from "../brain/brain.js";
import type { Binding } from "./binding.js";
import type { Program } from "./program.js";

/** A game may make up new ids for ever. */
const MOST_KEPT = 20_000;

export interface Claim {
  readonly id: string;
  /** The id as the game gives it, which may be a number. */
  readonly givenId: unknown;
  readonly tags: readonly string[];
  /** A small number that stands for the id. Actions with one id are one action in the draw. */
  readonly key: number;
  readonly rules: readonly number[];
  readonly strategy: number;
  readonly isFallback: boolean;
}

export function isClaimFor(claim: Claim, action: unknown, binding: Binding): boolean {
  if (action === undefined || action === null || claim.givenId !== binding.actionId(action)) return false;
  const tags = binding.actionTags(action);
  const { length } = claim.tags;
  if (tags === undefined || tags === null) return length === 0;
  if (!Array.isArray(tags) || tags.length !== length) return false;
  for (let index = 0; index < length; index++) if (tags[index] !== claim.tags[index]) return false;
  return true;
}

export class Claims {
  private readonly byId = new Map<string, Claim>();

  constructor(private readonly program: Program) {}

  get isFull(): boolean {
    return this.byId.size > MOST_KEPT;
  }

  of(action: unknown): Claim {
    const { model, rulesByAction, binding } = this.program;
    const id = binding.idOfAction(action);
    const known = this.byId.get(id);
    if (known && isClaimFor(known, action, binding)) return known;
    const tags = binding.tagsOf(action);
    const names = [id, ...tags, ANY_ACTION];
    const byTag = tags.flatMap((tag) => model.strategy?.get(tag)?.value ?? []);
    const claim = {
      id,
      givenId: binding.actionId(action),
      tags: [...tags],
      key: known?.key ?? this.byId.size,
      rules: [...new Set(names.flatMap((name) => rulesByAction.get(name) ?? []))],
      strategy: model.strategy?.get(id)?.value ?? (byTag.length > 0 ? Math.max(...byTag) : 1),
      isFallback: model.fallback ? names.includes(model.fallback.value) : false,
    };
    this.byId.set(id, claim);
    return claim;
  }
}
