/** @import {Json} from "../../common/types.js" */
/** @import {Table} from "../table.js" */
import { textButton } from "../controls.js";
import { withTileWalls } from "./tiles.js";

const KINDS = ["walls", "zones", "lamps"];

/** Changes to the map. They are no part of the game's history, so they have an undo of their own. */
export class Drafting {
  /** @type {Json[]} */
  #reversals = [];
  /** @type {Promise<unknown>} each change is worked out from the map that the one before left */
  #turn = Promise.resolve();

  /** @param {Table} table */
  constructor(table) {
    this.table = table;
  }

  /** @param {{add?: Record<string, Json[]>, remove?: string[]}} wanted */
  apply(wanted) {
    this.#queue(async () => {
      const { map } = this.table;
      const { add, remove } = withTileWalls(map, wanted);
      const removed = KINDS.map((kind) => [
        kind,
        map[kind].filter((/** @type {Json} */ piece) => remove.includes(piece.id)),
      ]);
      if (!(await this.table.run("edit", { add, remove }))) return;
      this.#reversals.push({
        add: Object.fromEntries(removed),
        remove: Object.values(add).flatMap((pieces) => pieces.map((piece) => piece.id)),
      });
    });
  }

  takeBack() {
    this.#queue(async () => {
      const reversal = this.#reversals.at(-1);
      if (reversal && (await this.table.run("edit", reversal))) this.#reversals.pop();
    });
  }

  button() {
    return textButton("undo", this.table.words.say("ui.take_back"), () => this.takeBack());
  }

  /** @param {() => Promise<unknown>} change */
  #queue(change) {
    // Replies come in order, so once this read is answered the new map has arrived.
    this.#turn = this.#turn.then(change).then(() => this.table.peek("tracker"));
  }
}
