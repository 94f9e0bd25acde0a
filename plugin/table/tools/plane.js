/** @import {Json, Point} from "../../common/types.js" */

/** @type {(one: Point, other: Point) => number} */
export const distance = (one, other) => Math.hypot(one[0] - other[0], one[1] - other[1]);

/** @type {(point: Point, step: number) => Point} */
export const onGrid = ([x, y], step) => [Math.round(x / step) * step, Math.round(y / step) * step];

/** @type {(one: Point, other: Point) => Point[]} */
export const rectangle = (one, other) => [one, [other[0], one[1]], other, [one[0], other[1]]];

/** @type {(point: Point, wall: Json) => number} */
export function distanceToWall(point, { from, to }) {
  const [dx, dy] = [to[0] - from[0], to[1] - from[1]];
  const along = Math.max(
    0,
    Math.min(1, ((point[0] - from[0]) * dx + (point[1] - from[1]) * dy) / (dx * dx + dy * dy || 1)),
  );
  return distance(point, [from[0] + along * dx, from[1] + along * dy]);
}

/** @type {(polygon: Point[], point: Point) => boolean} */
export function contains(polygon, [x, y]) {
  const crossings = polygon.filter(([x1, y1], place) => {
    const [x2, y2] = polygon[(place + 1) % polygon.length];
    return y1 > y !== y2 > y && x < x1 + ((y - y1) * (x2 - x1)) / (y2 - y1);
  });
  return crossings.length % 2 === 1;
}

/**
 * @template T
 * @param {T[]} things
 * @param {(thing: T) => number} away
 * @param {number} reach
 */
export function nearest(things, away, reach) {
  return things.filter((thing) => away(thing) <= reach).sort((one, other) => away(one) - away(other))[0];
}
