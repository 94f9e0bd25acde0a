/** @import {App} from "./app.js" */
import { Bridge, readLink, Refused } from "../common/bridge.js";
import { fill, h } from "../common/element.js";
import { form } from "../common/forms.js";
import { icon } from "../common/icons.js";
import { chosenWords, masthead } from "./app.js";
import { closeDialogs } from "./dialogs/dialog.js";
import { gameScreen } from "./game.js";
import { lobby } from "./lobby.js";

const words = await chosenWords();
const screen = h("div", { class: "screen" });
const offline = h("p", { class: "offline", role: "status", hidden: true }, icon("clock"), words.say("ui.offline"));
document.body.append(screen, offline);

const link = readLink(location.href);
addEventListener("hashchange", () => readLink(location.href)?.key !== link?.key && location.reload());
if (link) sit(new Bridge(link.socket, { key: link.key }).connect());
else gate(words.say("ui.gate.no_key"));

/** @param {Bridge} bridge */
function sit(bridge) {
  /** @type {(() => void) | undefined} */
  let leave;
  let visits = 0;

  /** @param {App} app */
  async function route(app) {
    const visit = ++visits;
    const table = readLink(location.href)?.table ?? (app.seat.gm ? null : app.table);
    leave?.();
    closeDialogs();
    try {
      // Joining again stops the updates of the table that was left.
      if (app.seat.gm) await bridge.call("join", { ...bridge.seat, table });
      const shown = table ? await gameScreen(app, table) : { element: await lobby(app), leave: undefined };
      if (visit !== visits) return shown.leave?.();
      fill(screen, shown.element);
      leave = shown.leave;
    } catch (error) {
      if (!(error instanceof Refused)) throw error;
      if (error.reason === "bridge.offline") once(bridge, () => route(app));
      else gate(words.refusal(error), app.seat.gm && h("a", { href: app.hash(null) }, words.say("ui.lobby")));
    }
  }

  bridge.on("status", (status) => {
    offline.hidden = status !== "offline";
    if (status !== "refused") return;
    leave?.();
    closeDialogs();
    gate(words.refusal(bridge.fault));
  });
  once(bridge, ({ seat, table, shared_at }) => {
    const hash = (/** @type {string | null} */ to) =>
      `#${new URLSearchParams({ key: bridge.seat.key, ...(to ? { table: to } : { lobby: "" }) })}`;
    // A link that names nothing leads to the game last played, if there is one.
    if (!/[#&](table|lobby)\b/.test(location.hash)) history.replaceState(null, "", hash(table));
    const app = { bridge, words, seat, table, sharedAt: shared_at, hash };
    addEventListener("hashchange", () => route(app));
    route(app);
  });
}

/**
 * @param {Bridge} bridge
 * @param {(joined: any) => unknown} handler for the next time that it joins
 */
function once(bridge, handler) {
  const stop = bridge.on("joined", (joined) => (stop(), handler(joined)));
}

/**
 * In place of a table that cannot be shown: why, and a field for another link.
 * @param {string} reason
 * @param {import("../common/element.js").Leaf} [wayOut]
 */
function gate(reason, wayOut) {
  const input = h("input", {
    type: "url",
    required: true,
    placeholder: words.say("ui.gate.link"),
    "aria-label": words.say("ui.gate.link"),
  });
  const follow = async () => {
    if (!readLink(input.value)) throw new Refused({ reason: "link.invalid" });
    location.assign(input.value);
  };
  const content = [h("p", { role: "alert" }, reason), wayOut || form(words, words.say("ui.gate.join"), follow, input)];
  fill(screen, h("main", { class: "lobby gate" }, masthead(words), content));
}
