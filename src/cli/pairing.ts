/** Which brains `check` and `test` try a situation with. Each brain is read once, for all of its situations. */
import { dirname, resolve } from "node:path";
import { type Fault, formatFault, InputError, Place, type Source, sortFaults } from "../brain/fault.js";
import { isMap } from "../brain/shape.js";
import { SharedBrain } from "../lab/shared-brain.js";
import { brainPath, readSource } from "../node/source.js";
import { groupBy } from "./group.js";
import type { Input } from "./inputs.js";

export class Pairing {
  /** By their full paths. */
  private readonly brains = new Map<string, SharedBrain>();
  /** The paths of the brains that were named in the command or, if none was, of those found in its folders. */
  private readonly given: string[];
  private readonly areNamed: boolean;

  constructor(inputs: readonly Input[]) {
    const brains = inputs.filter(({ kind }) => kind === "brain");
    const pathOf = ({ source }: Input): string => resolve(source.file as string);
    for (const input of brains) this.brains.set(pathOf(input), new SharedBrain(input.source));
    this.areNamed = brains.some(({ isNamed }) => isNamed);
    this.given = brains.filter(({ isNamed }) => isNamed === this.areNamed).map(pathOf);
  }

  /** Its own, unless only others were named; failing that, those given, the nearest first. */
  brainsFor(situation: Source): SharedBrain[] {
    const { given, areNamed } = this;
    const folder = dirname(situation.file as string);
    const own = this.readOwn(situation, folder);
    const beside = given.filter((path) => dirname(path) === resolve(folder));
    const others = beside.length > 0 ? beside : areNamed || given.length === 1 ? given : [];
    const paths = own && (!areNamed || given.includes(own)) ? [own] : others;
    return paths.map((path) => this.brains.get(path) as SharedBrain);
  }

  /** Returns the full path of the brain that a situation names in `brain:`. */
  private readOwn(situation: Source, folder: string): string | undefined {
    const name = isMap(situation.data) ? situation.data.brain : undefined;
    if (typeof name !== "string") return undefined;
    try {
      const file = brainPath(folder, name);
      if (!this.brains.has(resolve(file))) this.brains.set(resolve(file), new SharedBrain(readSource(file)));
      return resolve(file);
    } catch (error) {
      if (error instanceof InputError) throw error;
      throw new InputError([new Place(situation, ["brain"]).fault((error as Error).message)]);
    }
  }
}

/** A brain's fault is met in one situation after another, in words that differ only after its first sentence. */
export function distinct(faults: readonly Fault[]): Fault[] {
  const gist = (fault: Fault): string => formatFault({ ...fault, message: fault.message.split(/\. | \(in /)[0] });
  return sortFaults([...groupBy(faults, gist).values()].map(([first]) => first));
}
