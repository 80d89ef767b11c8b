/** For a host that reads files itself, and passes only text. */

import { optional } from "valibot";
import { type Source, toSource } from "../brain/fault.js";
import { unknownName } from "../brain/nearest.js";
import { fields, flag, readShape, text, wholeFrom } from "../brain/shape.js";
import { requireKind } from "../formats/kind.js";
import { parseYaml } from "../formats/yaml.js";
import { Decider, type DeciderOptions } from "../lab/decider.js";
import { rpgBrains } from "../rpg/index.js";
import { armyBrain, coverBrain, hexBrain } from "../tactics/index.js";

const STOCK_BRAINS = new Map<string, unknown>(
  Object.entries({ ...rpgBrains, army: armyBrain, cover: coverBrain, hex: hexBrain }),
);

const optionsSchema = fields({
  seed: optional(wholeFrom(0)),
  difficulty: optional(text),
  personality: optional(text),
  remember: optional(flag),
  brief: optional(flag),
  lookahead: optional(flag),
});

/** A brain from YAML or JSON, or a stock brain from its name. `files` has the texts of the brains that it `extends`, by name. */
export function parseBrain(written: string, files: Readonly<Record<string, string>> = {}): Source {
  const texts = new Map(Object.entries(files).map(([name, content]) => [name.replace(/^\.\//, ""), content]));
  const parse = (content: string, file: string): Source => requireKind("brain", parseYaml(content, { file, resolve }));
  function resolve(name: string): Source {
    const content = texts.get(name.replace(/^\.\//, ""));
    if (STOCK_BRAINS.has(name)) return toSource(STOCK_BRAINS.get(name));
    if (content !== undefined) return parse(content, name);
    throw new Error(unknownName("stock brain or file", name, [...STOCK_BRAINS.keys(), ...texts.keys()]));
  }
  return /^[\w./-]+$/.test(written) ? resolve(written) : parse(written, "brain");
}

/** The function takes a situation as JSON, and gives as JSON what `turnwise decide` answers to such a line. */
export function createDecider(brain: string | object, options: DeciderOptions = {}): (situation: string) => string {
  const source = typeof brain === "string" ? parseBrain(brain) : toSource(brain);
  const decider = new Decider(source, readShape(optionsSchema, { ...toSource(options), file: "the options" }));
  let count = 0;
  return (situation) => {
    if (typeof situation !== "string")
      throw new TypeError("A decider takes a situation as JSON text. Use JSON.stringify.");
    return JSON.stringify(decider.answer(situation, "situation", ++count));
  };
}
