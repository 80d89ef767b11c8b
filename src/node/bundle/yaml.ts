import { throwFaults } from "../../brain/fault.js";
import { readSource } from "../source.js";

export function readYaml(file: string): unknown {
  const { data, faults = [] } = readSource(file);
  throwFaults(faults);
  return data;
}
