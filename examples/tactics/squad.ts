import { createAgent } from "turnwise";
import { createSharedLayer } from "turnwise/grid";
import { coverBrain, coverFromGrid, defineTactics, HALF_COVER, type Order, type Sighting } from "turnwise/tactics";
import { grid, level, rules } from "./enemy.js";
import { Trooper } from "./my-game.js";

const cover = coverFromGrid(grid).setEdge(grid.cellAt(4, 3), 0, HALF_COVER); // a low wall to the east
cover.setObstacle(grid.cellAt(9, 5), HALF_COVER); // a crate, which shields the cells beside it
cover.setGround(grid.cellAt(0, 5), HALF_COVER); // a forest, which shields from every side
const hazards = createSharedLayer(grid).write("fire", [[grid.cellAt(3, 1), 2]]); // the HP lost by stopping there
const orders: Order<Trooper>[] = [];
let sightings: Sighting[] = [];

const game = defineTactics({
  ...rules,
  cover: () => cover,
  hazards: () => hazards.map,
  orders: () => orders,
  fog: { sight: 9, sightings: () => sightings },
});

level.troopers.push(new Trooper("Blip", "aliens", 1, 3));
sightings = game.look(level);
const aliens = createAgent(game, coverBrain);
for (const alien of level.troopers.filter(({ side }) => side === "aliens")) orders.push(aliens.decide(level, alien));
for (const { unit, option } of orders) console.log(unit.id, option && game.path(level, unit, option.cell));
