/** Makes one attempt, in a process of its own, and prints what its refusal said and cost. */
import { EXCESSES } from "./excesses.js";

const [, attempt] = EXCESSES[process.argv[2]];
const call = attempt();
const before = process.cpuUsage();
let message = "It was accepted.";
try {
  call();
} catch (error) {
  message = (error as Error).message.slice(0, 1000);
}
const { user, system } = process.cpuUsage(before);
console.log(
  JSON.stringify({ message, seconds: (user + system) / 1e6, megabytes: process.resourceUsage().maxRSS / 1024 }),
);
