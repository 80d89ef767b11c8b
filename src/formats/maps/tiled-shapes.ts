/** The outlines of Tiled's rectangles, ellipses, capsules, polygons and polylines. */
import { type Outline, rectangle, roundedRectangle } from "./outlines.js";
import type { TiledObject } from "./tiled-schema.js";

/** In the object's own coordinates, before it is moved or turned. A point and a text have none. */
export function outlineOf(object: TiledObject): Outline | undefined {
  const { width = 0, height = 0, polygon, polyline } = object;
  if (object.point || object.text) return undefined;
  const points = polygon ?? polyline;
  if (points) {
    const hasLength = points.some(({ x, y }) => x !== points[0].x || y !== points[0].y);
    return hasLength ? { points, isClosed: polygon !== undefined && points.length > 2 } : undefined;
  }
  if (width === 0 && height === 0) return undefined;
  if (object.ellipse) return roundedRectangle(width, height, { x: width / 2, y: height / 2 });
  const radius = Math.min(width, height) / 2;
  return object.capsule ? roundedRectangle(width, height, { x: radius, y: radius }) : rectangle(width, height);
}
