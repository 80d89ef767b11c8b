import type { Factor } from "../brain/brain.js";
import { type Fault, InputError, toSource } from "../brain/fault.js";
import { readBrainFile } from "../brain/read.js";
import type { Agent } from "../decide/agent.js";
import { ProgramCompiler } from "../decide/compile/program.js";
import { numberOrNaN } from "../decide/failure.js";
import type { GameOption } from "../decide/game.js";
import type { Node } from "../decide/program.js";
import { Turn } from "../decide/turn.js";

function compile(factor: Factor, { factors }: ProgramCompiler, faults: Fault[]): Node | undefined {
  faults.length = 0;
  try {
    const model = readBrainFile(toSource({ define: { factor } }), faults).model.define?.get("factor");
    const node = model && factors.factor("factor", model, "plain define").value;
    return faults.length > 0 ? undefined : node;
  } catch (error) {
    if (error instanceof InputError) return undefined;
    throw error;
  }
}

/**
 * For each factor, its value for each of the unit's options, read with the agent's own defines, params and memory.
 * A value is `undefined` where it is not a number, cannot be worked out, or the factor has a fault.
 */
export function evaluateFactors<State, Unit, Option extends GameOption<Unit>>(
  agent: Agent<State, Unit, Option>,
  state: State,
  unit: Unit,
  factors: readonly Factor[],
): (number | undefined)[][] {
  return agent.read(state, unit, ({ binding, params, memory }, { model }) => {
    const faults: Fault[] = [];
    // A program of its own, since the agent's never changes.
    const compiler = new ProgramCompiler({ ...model, rules: [] }, binding, faults);
    const nodes = factors.map((factor) => compile(factor, compiler, faults));
    const turn = new Turn(compiler.finish());
    turn.reset(params);
    turn.begin(state, unit, binding.keyOf(unit), memory);
    turn.options.begin(state, turn.self);
    turn.options.listAll();
    return nodes.map((node) =>
      Array.from({ length: turn.options.count }, (_, option) => {
        const value = node ? numberOrNaN(node, turn, option) : Number.NaN;
        return Number.isNaN(value) ? undefined : value;
      }),
    );
  });
}
