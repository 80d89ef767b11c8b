/** A board as a saved test keeps it, under `board`, so that the test can be shown without its game. */
import { SHAPES } from "turnwise/grid";
import * as v from "valibot";
import type { BoardPicture } from "../worker/picture.js";

const cell = v.pipe(v.number(), v.integer(), v.minValue(0));
const schema = v.object({
  shape: v.picklist(SHAPES),
  rows: v.pipe(v.array(v.pipe(v.string(), v.regex(/^[a-lA-L]+$/))), v.nonEmpty()),
  units: v.array(v.object({ id: v.union([v.string(), v.number()]), cell, cells: v.optional(v.array(cell)) })),
});

export function storedBoard({ shape, width, looks, units }: BoardPicture): object {
  return {
    shape,
    rows: looks.match(new RegExp(`.{${width}}`, "g")),
    units: units.map(({ cells, ...unit }) => ({ ...unit, cells: cells && cells.length > 1 ? cells : undefined })),
  };
}

/** A board that makes no sense is not drawn. The test needs none. */
export function readStoredBoard(data: unknown): BoardPicture | undefined {
  if (!v.is(schema, data) || data.rows.some(({ length }) => length !== data.rows[0].length)) return undefined;
  const { rows, ...rest } = data;
  return { ...rest, width: rows[0].length, height: rows.length, looks: rows.join("") };
}
