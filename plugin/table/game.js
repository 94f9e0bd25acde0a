/** @import {App} from "./app.js" */
import { fill, h } from "../common/element.js";
import { emblem, languagePicker } from "./app.js";
import { Board } from "./board/board.js";
import { textButton } from "./controls.js";
import { armyDialog } from "./dialogs/army.js";
import { catalogueDialog } from "./dialogs/catalogue.js";
import { commandsDialog } from "./dialogs/commands.js";
import { dialog } from "./dialogs/dialog.js";
import { invitesDialog } from "./dialogs/invites.js";
import { settingsDialog } from "./dialogs/settings.js";
import { simulationDialog } from "./dialogs/simulation.js";
import { dockPanel } from "./panels/dock.js";
import { hotbar } from "./panels/hotbar.js";
import { logPanel } from "./panels/log.js";
import { questionsPanel } from "./panels/questions.js";
import { toolbar } from "./panels/toolbar.js";
import { trackerPanel } from "./panels/tracker.js";
import { Table } from "./table.js";

const HELP = ["select", "attack", "move", "aim", "several", "map", "keyboard", "escape"];

/**
 * @param {App} app
 * @param {string} id
 */
export async function gameScreen(app, id) {
  const table = new Table(app, id);
  await table.load().catch((error) => {
    table.close();
    throw error;
  });
  const board = new Board(table);
  const { rails, options } = toolbar(board);
  const log = logPanel(table);
  board.element.append(...rails);
  if (app.seat.gm) board.element.append(hotbar(table));
  const foot = h("div", { class: "foot" }, log.banner, options, dockPanel(board));
  const sidebar = h("aside", {}, questionsPanel(board), trackerPanel(board), log.element);
  return {
    element: h("main", { class: "game" }, topBar(board), board.element, foot, sidebar),
    leave: () => table.close(),
  };
}

/** @param {Board} board */
function topBar(board) {
  const { table } = board;
  const { app, words, mayRule } = table;
  const { gm, side, tokens } = app.seat;
  const title = h("h1");
  const name = () => (document.title = fill(title, table.client.state.name).textContent ?? "");
  table.on("state", name);
  name();
  /** @type {(icon: string, key: string, open: (board: Board) => unknown) => HTMLElement} */
  const opener = (icon, key, open) =>
    textButton(icon, words.say(key), () => open(board), { title: words.say(key), "aria-label": words.say(key) });
  const help = () =>
    dialog(words, words.say("ui.help"), () =>
      h(
        "ul",
        { class: "help" },
        HELP.map((topic) => h("li", {}, words.say(`ui.help.${topic}`))),
      ),
    );
  return h(
    "header",
    { class: "top-bar" },
    gm ? h("a", { href: app.hash(null), title: words.say("ui.lobby") }, emblem(), words.say("ui.lobby")) : emblem(),
    title,
    h("span", { class: "seat" }, gm ? words.say("ui.gm") : (side ?? words.word("name", tokens))),
    h(
      "nav",
      {},
      gm && opener("token", "ui.invites", invitesDialog),
      mayRule && table.client.description.reads.muster && opener("unit", "ui.armies", armyDialog),
      mayRule && [opener("sheet", "ui.catalogue", catalogueDialog), opener("act", "ui.rulings", commandsDialog)],
      gm && opener("simulate", "ui.simulate", simulationDialog),
      opener("settings", "ui.settings", settingsDialog),
      opener("question", "ui.help", help),
    ),
    languagePicker(words),
  );
}
