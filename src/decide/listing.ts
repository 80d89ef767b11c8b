/** The three ways in which a game may list its options: as objects, through a buffer, or one action at a time. */
import type { AnyGame, Game, GameOption, ListedGame, OptionBuffer } from "./game.js";

export interface ByAction<State = unknown, Unit = unknown, Option extends GameOption<Unit> = GameOption<Unit>> {
  /** Called once as a decision starts. An action may turn out to have no options. */
  actionsOf(state: State, self: Unit): readonly Option["action"][];
  /** Adds the options of one of those actions. They are asked for in any order, and some never. */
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

/** How a game lists by action, if it does: a kit's own way, or else by `actionsOf` and `targetsOf`. */
export function byActionOf(game: AnyGame): ByAction | undefined {
  return game.options ? (game.options as { byAction?: ByAction }).byAction : byTargets(game);
}

function byTargets(game: AnyGame): ByAction {
  return {
    actionsOf: (state, self) => game.actionsOf?.(state, self) as unknown[],
    addOptions: (state, self, action, buffer) => addTargets(action, game.targetsOf?.(state, self, action), buffer),
  };
}

function addTargets(action: unknown, targets: unknown, buffer: OptionBuffer<unknown, GameOption>): void {
  const list = asArray(targets, "targetsOf");
  for (let index = 0; index < list.length; index++) buffer.add(action, list[index] ?? undefined);
}

export function asArray(value: unknown, name: string): readonly unknown[] {
  if (Array.isArray(value)) return value;
  throw new TypeError(`The game's "${name}" must return an array.`);
}

/** A unit's options with none of a decision's work. It can be filled again and again. */
export class PlainOptions implements OptionBuffer<unknown, GameOption> {
  count = 0;
  private objects: readonly GameOption[] | undefined = undefined;
  /** The four arguments of each call of `add`. */
  private readonly parts: unknown[] = [];

  fill(game: AnyGame, state: unknown, unit: unknown): this {
    this.count = 0;
    const options = (game.options ?? listByAction(byTargets(game))).call(game, state, unit, this);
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
