import { createCoverGame } from "turnwise/games";

export default createCoverGame({ size: { width: 32, height: 32 }, unitsPerSide: 8 });
