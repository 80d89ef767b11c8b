import type { Factor } from "../brain/brain.js";
import { type Fault, InputError, toSource } from "../brain/fault.js";
import { readBrainFile } from "../brain/read.js";
import type { Agent } from "../decide/agent.js";
import type { Column } from "../decide/columns/column.js";
import { Program } from "../decide/compile/program.js";
import type { GameOption } from "../decide/game.js";

function compile(factor: Factor, program: Program, faults: Fault[]): Column | undefined {
  faults.length = 0;
  try {
    const model = readBrainFile(toSource({ define: { factor } }), faults).model.define?.get("factor");
    const column = model && program.factors.factor("factor", model, true).value;
    return faults.length > 0 ? undefined : column;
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
  const { brain, setting, frame: own } = agent.using(state, unit, ({ program }) => program);
  const faults: Fault[] = [];
  // A program of its own, so that the agent's does not grow with every question.
  const program = new Program({ ...brain, rules: [] }, setting, own.binding, faults, false);
  const columns = factors.map((factor) => compile(factor, program, faults));
  const { frame } = program;
  frame.begin(state, unit, own.mind);
  return columns.map((column) =>
    Array.from({ length: frame.table.count }, (_, option) => {
      const value = column ? column.numberOrNaN(frame, option) : Number.NaN;
      return Number.isNaN(value) ? undefined : value;
    }),
  );
}
