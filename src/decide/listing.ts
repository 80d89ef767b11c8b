/** The three ways in which a game may list its options: as objects, through a buffer, or one action at a time. */
import type { AnyGame, Game, GameOption, ListedGame, OptionBuffer } from "./game.js";

export interface ByAction<State = unknown, Unit = unknown, Option extends GameOption<Unit> = GameOption<Unit>> {
  /** Called once as a decision starts. An action may turn out to have no options. */
  actionsOf(state: State, self: Unit): readonly Option["action"][];
  /** Adds the options of one of those actions. Called at most once for each, in any order. */
  addOptions(state: State, self: Unit, action: Option["action"], buffer: OptionBuffer<Unit, Option>): void;
}

/**
 * Makes a kit's `options`, which lists everything when it is called, but which the engine reads by action.
 * A user who wraps that function to filter it therefore gets the filtered list.
 */
export function listByAction<State, Unit, Option extends GameOption<Unit>>(
  byAction: ByAction<State, Unit, Option>,
): ListedGame<State, Unit, Option>["options"] {
  const options = (state: State, self: Unit, buffer: OptionBuffer<Unit, Option>): OptionBuffer<Unit, Option> => {
    for (const action of byAction.actionsOf(state, self)) byAction.addOptions(state, self, action, buffer);
    return buffer;
  };
  return Object.assign(options, { byAction });
}

/** A unit's options with none of a decision's work. It can be filled again and again. */
export class PlainOptions implements OptionBuffer<unknown, GameOption> {
  count = 0;
  private objects: readonly GameOption[] | undefined = undefined;
  /** The four arguments of each call of `add`. */
  private readonly parts: unknown[] = [];

  fill(game: AnyGame, state: unknown, unit: unknown): this {
    this.count = 0;
    const options = game.options ? game.options(state, unit, this) : this.addByAction(game, state, unit);
    this.objects = Array.isArray(options) ? options : undefined;
    this.count = this.objects?.length ?? this.count;
    return this;
  }

  add(action: unknown, target?: unknown, cell?: unknown, whole?: GameOption): void {
    const { parts } = this;
    const at = 4 * this.count++;
    parts[at] = action;
    parts[at + 1] = target;
    parts[at + 2] = cell;
    parts[at + 3] = whole;
  }

  at(index: number): GameOption {
    const { parts } = this;
    const at = 4 * index;
    const whole = this.objects ? this.objects[index] : (parts[at + 3] as GameOption | undefined);
    return whole ?? { action: parts[at], target: parts[at + 1], cell: parts[at + 2] };
  }

  private addByAction(game: AnyGame, state: unknown, unit: unknown): void {
    for (const action of game.actionsOf?.(state, unit) ?? [])
      for (const target of game.targetsOf?.(state, unit, action) ?? []) this.add(action, target ?? undefined);
  }
}

/** A unit's options as objects, whichever way the game gives them. */
export function listOptions<State, Unit, Option extends GameOption<Unit>>(
  game: Game<State, Unit, Option>,
  state: State,
  unit: Unit,
): readonly Option[] {
  const options = new PlainOptions().fill(game, state, unit);
  return Array.from({ length: options.count }, (_, index) => options.at(index) as Option);
}
