/** @import {Point} from "../../common/types.js" */
/** @import {Board, Tool} from "../board/board.js" */
/** @import {Table} from "../table.js" */
import { randomId } from "../../common/bridge.js";
import { h, select } from "../../common/element.js";
import { ghost } from "../board/shapes.js";
import { checkbox, labelled } from "../controls.js";
import { rounded } from "./play.js";

/**
 * A choice of the sides on the table, or the name of a new one.
 * @param {Table} table
 * @param {{fresh?: boolean}} [options] whether a new side comes first while there are not two
 */
export function sideField(table, { fresh } = {}) {
  const { words, state, sides } = table;
  const name = h("input", { required: true, maxlength: 200, "aria-label": words.say("ui.side.new") });
  name.value = state.seat.side ?? words.say(sides.length ? "ui.side.second" : "ui.side.first");
  const known = state.seat.side ? sides.includes(state.seat.side) : !fresh || sides.length > 1;
  /** @type {[string, string][]} */
  const options = [
    ...sides.map((side) => /** @type {[string, string]} */ ([side, side])),
    ["", words.say("ui.side.new")],
  ];
  const show = () => (name.hidden = name.disabled = list.value !== "");
  /** @type {HTMLSelectElement} */
  const list = select(options, known ? state.seat.side : "", { hidden: !sides.length, onchange: show });
  show();
  // "Orks" typed for "orks" must not found a third side.
  const typed = () =>
    table.sides.find((side) => side.toLowerCase() === name.value.trim().toLowerCase()) ?? name.value.trim();
  return {
    element: labelled(words.say("ui.side"), h("span", { class: "htl-row" }, list, name)),
    read: () => list.value || typed(),
  };
}

/**
 * Add a token from the catalogue at each click.
 * @param {Board} board
 * @returns {Tool}
 */
export function tokenTool({ table }) {
  const { words, client } = table;
  /** @type {[string, string][]} */
  const profiles = Object.keys(client.catalogue.profiles).map((id) => [id, words.label("profile", id)]);
  const profile = select(
    profiles.sort((one, other) => one[1].localeCompare(other[1])),
    null,
  );
  const side = sideField(table);
  let hidden = false;
  return {
    name: "token",
    options: [
      labelled(words.say("ui.sheet"), profile),
      side.element,
      checkbox(words.label("condition", "hidden"), hidden, (now) => (hidden = now)),
    ],
    click({ at }) {
      const title = words.label("profile", profile.value);
      let number = 1;
      while (table.state.tokens.some((token) => token.name === `${title} ${number}`)) number += 1;
      const size = client.catalogue.profiles[profile.value].base ?? 1;
      const token = {
        id: `${profile.value}-${randomId(3)}`,
        name: `${title} ${number}`,
        profile: profile.value,
        size,
        hidden,
      };
      table.run("edit", { tokens: [{ ...token, side: side.read(), at: rounded(at) }] });
    },
  };
}

/**
 * Put tokens anywhere, whatever the rules say.
 * @param {Board} board
 * @returns {Tool}
 */
export function placeTool(board) {
  const { table } = board;
  /** @type {(target: string, at: Point) => unknown} */
  const put = (target, at) => (board.sketch(), table.run("place", { target, at: rounded(at) }));
  return {
    name: "place",
    click: ({ token, at }) => (token ? table.select([token]) : table.selected[0] && put(table.selected[0], at)),
    grab: ({ token }) =>
      token ? { move: (at) => board.sketch(ghost(table, token, at)), drop: (at) => put(token, at) } : undefined,
    cancel: () => board.sketch(),
  };
}
