/** What an option will do, to whom, with what chance, and what that is worth. Both kits are built on it. */
export { Blows, Fight, type Health, type Outcome } from "./fight.js";
export { Forecast } from "./forecast.js";
export { battleWorth, defaultWorth, resourcePrice, type Stake, worthAt } from "./worth.js";
