/**
 * A board of stamped tiles. The tiles are zones on a 2" grid, and their walls follow from them.
 * @import {Json, Point} from "../../common/types.js"
 */
import { distanceToWall } from "./plane.js";

export const CELL = 2;
export const TILE = "tile-";
const EDGE = "edge-";
const STEPS = [
  [1, 0],
  [0, 1],
  [-1, 0],
  [0, -1],
];

/**
 * The walls of a map's tiles. Corridors run into each other, and into a room that they meet head on; a door takes
 * the place of a wall.
 * @param {Json[]} zones
 * @param {Json[]} doors
 */
function wallsOf(zones, doors) {
  /** @type {Map<string, Json>} */
  const cells = new Map();
  for (const zone of zones.filter((each) => each.id?.startsWith(TILE))) {
    const [[left, top], , [right, bottom]] = zone.polygon;
    for (let x = left; x < right; x += CELL) for (let y = top; y < bottom; y += CELL) cells.set(`${x},${y}`, zone);
  }
  /** @type {Map<string, Json>} */
  const walls = new Map();
  for (const [cell, zone] of cells) {
    const [x, y] = cell.split(",").map(Number);
    for (const [dx, dy] of STEPS) {
      const along = (/** @type {number} */ steps) => cells.get(`${x + steps * dx * CELL},${y + steps * dy * CELL}`);
      const [behind, next, beyond] = [-1, 1, 2].map((steps) => along(steps));
      const headOn =
        zone.kind === "corridor" ? next?.kind === "corridor" || behind : next?.kind === "corridor" && beyond;
      if (next === zone || (next && headOn)) continue;
      const from = [x + (dx > 0 ? CELL : 0), y + (dy > 0 ? CELL : 0)];
      const to = [from[0] + (dx ? 0 : CELL), from[1] + (dy ? 0 : CELL)];
      const middle = /** @type {Point} */ ([(from[0] + to[0]) / 2, (from[1] + to[1]) / 2]);
      const id = `${EDGE}${middle.join("-")}`;
      if (!doors.some((door) => distanceToWall(middle, door) < 0.01)) walls.set(id, { id, from, to });
    }
  }
  return walls;
}

/**
 * A change to the map, with the walls that it adds to the tiles or takes from them.
 * @param {Json} map
 * @param {{add?: Record<string, Json[]>, remove?: string[]}} change
 */
export function withTileWalls(map, { add = {}, remove = [] }) {
  /** @type {(kind: string) => Json[]} */
  const after = (kind) => [
    ...map[kind].filter((/** @type {Json} */ piece) => !remove.includes(piece.id)),
    ...(add[kind] ?? []),
  ];
  const isDoor = (/** @type {Json} */ wall) => wall.door;
  const [were, are] = [
    wallsOf(map.zones, map.walls.filter(isDoor)),
    wallsOf(after("zones"), after("walls").filter(isDoor)),
  ];
  return {
    add: { ...add, walls: [...(add.walls ?? []), ...[...are.values()].filter((wall) => !were.has(wall.id))] },
    remove: [...remove, ...[...were.keys()].filter((id) => !are.has(id))],
  };
}
