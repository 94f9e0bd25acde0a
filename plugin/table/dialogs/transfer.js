/** @import {Json, Point, Token} from "../../common/types.js" */
/** @import {Table} from "../table.js" */
import { randomId } from "../../common/bridge.js";
import { h, select } from "../../common/element.js";
import { unitOf } from "../../common/mirror.js";
import { nameOf } from "../board/pieces.js";
import { corners } from "../board/terrain.js";
import { checkbox, labelled } from "../controls.js";
import { distance } from "../tools/plane.js";
import { attempt, formDialog, toast } from "./dialog.js";

/** What belongs to one fight, and stays behind. */
const OF_THE_FIGHT = ["initiative", "actions", "acted", "reeling", "charged", "moved", "stride", "joined"];
const ABREAST = 5;
const SPACING = 1.6;

/**
 * Take characters to another map, with their wounds, ammunition and weapons.
 * @param {Table} table
 */
export async function transferDialog(table) {
  const { words, app, client } = table;
  const { games = [] } = (await attempt(words, app.bridge.call("games"))) ?? {};
  /** @type {Json[]} */
  const others = games.filter(
    (/** @type {Json} */ game) => game.ruleset === client.state.ruleset && game.table !== client.table,
  );
  if (!others.length) return toast(words.say("ui.transfer.nowhere"));
  const destination = select(
    others.map((game) => [game.table, game.name]),
    null,
  );
  const going = new Set(
    client.state.tokens.filter((token) => table.selectedUnits.includes(unitOf(token))).map((token) => token.id),
  );
  const boxes = client.state.tokens.map((token) =>
    checkbox(nameOf(words, token), going.has(token.id), (on) => going[on ? "add" : "delete"](token.id)),
  );
  const go = async () => {
    await send(
      table,
      client.state.tokens.filter((token) => going.has(token.id)),
      destination.value,
    );
    location.assign(app.hash(destination.value));
  };
  const look = { title: words.say("ui.transfer"), label: words.say("ui.transfer.go"), wide: true };
  formDialog(
    words,
    look,
    go,
    labelled(words.say("ui.transfer.to"), destination),
    h("div", { class: "htl-fields" }, boxes),
  );
}

/**
 * A character who has been there before is brought up to date where it stands. Nobody else is overwritten: a token
 * that has been taken anywhere carries a `character`, and only that makes two tokens the same.
 * @param {Table} table
 * @param {Token[]} tokens
 * @param {string} to
 */
async function send({ call, client }, tokens, to) {
  const [state, map, catalogue] = await Promise.all(
    ["state", "map", "catalogue"].map((read) => call(read, { table: to })),
  );
  const characters = tokens.map((token) => ({ ...token, character: token.character ?? randomId() }));
  await call("edit", { tokens: characters.map(({ id, character }) => ({ id, character })) });

  /** @type {Token[]} */
  const there = state.tokens;
  const taken = new Set([...there, ...state.doors, ...(state.units ?? [])].map((record) => record.id));
  const suffix = `-${randomId(2)}`;
  const free = (/** @type {string} */ id) => (taken.has(id) ? id + suffix : id);
  const spots = freeSpots(map, there);
  const arrivals = characters.map((/** @type {Token} */ token) => {
    const known = there.find((other) => other.character === token.character);
    const lasting = Object.fromEntries(Object.entries(token).filter(([field]) => !OF_THE_FIGHT.includes(field)));
    const unit = token.unit && { unit: known?.unit ?? free(token.unit) };
    return {
      ...lasting,
      ...unit,
      id: known?.id ?? free(token.id),
      name: token.name ?? token.id,
      at: known?.at ?? spots.next().value,
    };
  });
  const units = client.state.units
    ?.map((/** @type {Json} */ unit) => ({ ...unit, id: free(unit.id) }))
    .filter((/** @type {Json} */ unit) => arrivals.some((token) => token.unit === unit.id));
  const own = client.catalogue.weapons;
  const carried = tokens.flatMap((token) => token.profile.weapons).flatMap((id) => [id, ...(own[id].modes ?? [])]);
  const weapons = Object.fromEntries(carried.filter((id) => !(id in catalogue.weapons)).map((id) => [id, own[id]]));
  await call("edit", { table: to, weapons, tokens: arrivals, ...(units && { units }) });
}

/**
 * In ranks from the middle of a map, out of reach of those who are there.
 * @param {Json} map
 * @param {Token[]} there
 */
function* freeSpots(map, there) {
  const [[left, top], [right, bottom]] = corners(map, there);
  for (let place = 0; ; place += 1) {
    /** @type {Point} */
    const at = [
      (left + right) / 2 + SPACING * (place % ABREAST),
      (top + bottom) / 2 + SPACING * Math.floor(place / ABREAST),
    ];
    if (there.every((token) => distance(token.at, at) > token.size + SPACING)) yield at;
  }
}
