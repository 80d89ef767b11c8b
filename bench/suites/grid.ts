/** `turnwise/grid` against its peers. Each contest first checks that the answers agree. */
import { reportGrowth } from "../grid/growth.js";
import { raceProducts } from "../grid/layers.js";
import { graphOf, raceFloods, racePaths } from "../grid/movement.js";
import { raceViews } from "../grid/sight.js";
import { createTerrain } from "../grid/terrain.js";

for (const side of [32, 128, 512]) {
  const even = createTerrain("square-4", side, false);
  const weighted = createTerrain("square-4", side, true);
  const diagonal = createTerrain("square-8", side, false);
  const hex = createTerrain("hex-odd-r", side, true);
  const weightedGraph = graphOf(weighted);
  racePaths(even, graphOf(even));
  racePaths(weighted, weightedGraph);
  const diagonalGraph = graphOf(diagonal);
  racePaths(diagonal, diagonalGraph);
  raceFloods(weighted, weightedGraph);
  raceFloods(hex, graphOf(hex));
  raceFloods(diagonal, diagonalGraph);
  raceViews(hex);
  raceViews(diagonal);
  raceProducts(even);
}
reportGrowth();
