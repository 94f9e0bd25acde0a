/** @import {Json} from "../../common/types.js" */
/** @import {Board} from "../board/board.js" */
import { fill, h } from "../../common/element.js";
import { form } from "../../common/forms.js";
import { unitOf } from "../../common/mirror.js";
import { checkbox, section, textButton } from "../controls.js";
import { sideField } from "../tools/tokens.js";
import { dialog, tabs, toast } from "./dialog.js";

/**
 * Make and withdraw players' links.
 * @param {Board} board
 */
export function invitesDialog({ table }) {
  const { words, app, state } = table;
  const standing = h("div");
  /** @type {Map<string, string>} the bridge keeps no key, so only links made here can be shown */
  const links = new Map();

  /** @param {string} link */
  function linkField(link) {
    const input = h("input", {
      readonly: true,
      value: link,
      "aria-label": words.say("ui.invite.link"),
      onfocus: () => input.select(),
    });
    // The clipboard API is missing from pages served over plain HTTP, as on a local network.
    const copy = () => (input.select(), document.execCommand("copy") && toast(words.say("ui.invite.copied")));
    return [input, textButton("copy", words.say("ui.copy"), copy)];
  }

  async function draw() {
    const { invites = [] } = (await table.run("invites")) ?? {};
    const row = (/** @type {Json} */ { id, seat }) => {
      const link = links.get(id);
      const who = [seat.side, words.word("name", seat.tokens), seat.equal && words.say("ui.invite.is_equal")]
        .filter(Boolean)
        .join(" · ");
      const withdraw = textButton("delete", words.say("ui.invite.withdraw"), () =>
        table.run("withdraw", { invite: id }).then(draw),
      );
      return h("li", {}, h("b", {}, who), link && linkField(link), withdraw);
    };
    const once = links.size > 0 && h("p", { class: "htl-notes" }, words.say("ui.invite.once"));
    fill(
      standing,
      invites.length > 0 &&
        section(words.say("ui.invite.standing"), h("ul", { class: "rows" }, invites.map(row)), once),
    );
  }

  /** @param {Json} seat */
  async function invite(seat) {
    const { key, invite } = await table.call("invite", seat);
    links.set(invite, `${app.sharedAt ?? new URL(".", location.href)}#${new URLSearchParams({ key })}`);
    await draw();
  }

  const make = words.say("ui.invite.make");
  const forSide = () => {
    const side = sideField(table);
    let equal = false;
    return form(
      words,
      make,
      () => invite({ side: side.read(), equal }),
      side.element,
      checkbox(words.say("ui.invite.equal"), equal, (on) => (equal = on)),
    );
  };
  const forTokens = () => {
    const tokens = new Set();
    const box = (/** @type {string} */ id) =>
      checkbox(words.word("name", id), false, (on) => tokens[on ? "add" : "delete"](id));
    return form(
      words,
      make,
      () => invite({ tokens: [...tokens] }),
      h("div", { class: "htl-fields" }, [...new Set(state.tokens.map(unitOf))].map(box)),
    );
  };
  const local = !app.sharedAt && ["127.0.0.1", "localhost", "[::1]"].includes(location.hostname);
  const pages = tabs([
    [words.say("ui.invite.side"), forSide],
    [words.say("ui.invite.tokens"), forTokens],
  ]);
  draw();
  dialog(
    words,
    words.say("ui.invites"),
    () => [...pages, standing, local && h("p", { class: "htl-notes" }, words.say("ui.invite.local"))],
    { wide: true },
  );
}
