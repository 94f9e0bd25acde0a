/** @import {Child} from "../../common/element.js" */
/** @import {Json} from "../../common/types.js" */
/** @import {Board} from "../board/board.js" */
/** @import {Table} from "../table.js" */
import { h, select } from "../../common/element.js";
import { schemaFields } from "../../common/fields.js";
import { form } from "../../common/forms.js";
import { standingAnswers } from "../../common/prompts.js";
import { checkbox, labelled, section, textButton } from "../controls.js";
import { chooseFiles, dataUri } from "../files.js";
import { pickPoint } from "./commands.js";
import { attempt, confirmed, dialog, tabs } from "./dialog.js";
import { changedFields } from "./sheet.js";
import { shelfOf } from "./shelf.js";

const PICTURE_WIDTH = 48;

/** @type {(table: Table, id: string) => boolean} */
export const flies = (table, id) => table.state.settings.autopilot.includes(id);

/** @type {(table: Table, id: string, on: boolean) => Promise<unknown>} */
export function setAutopilot(table, id, on) {
  const others = table.client.state.settings.autopilot.filter((/** @type {string} */ each) => each !== id);
  return table.run("configure", { autopilot: on ? [...others, id] : others });
}

/** @param {Board} board */
export function settingsDialog(board) {
  const { table } = board;
  const { words } = table;
  const content = (/** @type {() => void} */ close) => {
    /** @type {[string, () => Child][]} */
    const rulings = [
      [words.say("ui.settings.table"), () => tablePage(table)],
      [words.say("ui.map"), () => mapPage(board, close)],
      [words.say("ui.settings.rules"), () => rulesPage(board, close)],
    ];
    return tabs([...(table.mayRule ? rulings : []), [words.say("ui.standing"), () => answersPage(table)]]);
  };
  dialog(words, words.say("ui.settings"), content, { wide: true });
}

/** @param {Table} table */
function tablePage(table) {
  const { words, state, sides } = table;
  const { settings } = state;
  const flag = (/** @type {string} */ name) =>
    checkbox(words.say(`ui.settings.${name}`), settings[name], (on) => table.run("configure", { [name]: on }));
  const timer = h("input", {
    type: "number",
    min: 1,
    max: 3600,
    value: settings.timer,
    placeholder: words.say("ui.settings.timer.none"),
    onchange: () => table.run("configure", { timer: timer.valueAsNumber || null }),
  });
  return [
    h(
      "div",
      {},
      checkbox(words.say("ui.settings.fog"), state.fog, (fog) => table.run("edit", { fog })),
      flag("player_odds"),
      flag("player_dice"),
    ),
    labelled(words.say("ui.settings.timer"), timer),
    section(
      words.say("ui.autopilot"),
      h("p", { class: "htl-notes" }, words.say("ui.autopilot.about")),
      h(
        "div",
        { class: "htl-fields" },
        [...new Set([...sides, ...settings.autopilot])].map((id) =>
          checkbox(words.word("name", id), flies(table, id), (on) => setAutopilot(table, id, on)),
        ),
      ),
    ),
  ];
}

/**
 * @param {Board} board
 * @param {() => void} close
 */
function mapPage(board, close) {
  const { table } = board;
  const { words, state, map } = table;
  const name = h("input", { required: true, maxlength: 200, value: state.name });
  const light = select(
    ["bright", "dim", "dark"].map((each) => [each, words.label("value", each)]),
    map.light,
  );
  const [width, height] = [0, 1].map((axis) =>
    h("input", { type: "number", min: 1, step: "any", value: map.size?.[axis] }),
  );
  const size = () => (width.value || height.value ? [width.valueAsNumber, height.valueAsNumber] : null);
  const edit = (/** @type {Json} */ fields) => table.call("edit", fields).then(close);

  /** @param {File} file stretched over the map, which takes its shape if it has no size */
  async function lay(file) {
    const picture = await createImageBitmap(file).catch(() =>
      Promise.reject(new Error(words.say("ui.picture.unreadable"))),
    );
    const shape = [PICTURE_WIDTH, (PICTURE_WIDTH * picture.height) / picture.width];
    await edit({ map: { background: await dataUri(file), size: size() ?? shape } });
  }
  const choosePicture = () =>
    chooseFiles({ accept: "image/png,image/jpeg,image/webp,image/gif" }).then(([file]) => attempt(words, lay(file)));

  const entries = (/** @type {Json} */ { entry_points = null }) =>
    "entry_points" in state.options && { options: { entry_points } };
  const boardNow = () => ({
    map: { size: null, ...table.map, background: table.background },
    entry_points: state.options.entry_points,
  });
  /** @type {(kept: Json, name: string) => Promise<unknown>} */
  const useBoard = async (kept, name) =>
    (!table.map.walls.length ||
      (await confirmed(words, words.say("ui.replace"), words.say("ui.board.sure", { name })))) &&
    attempt(words, edit({ map: kept.map, ...entries(kept) }));

  return [
    form(
      words,
      words.say("ui.save"),
      () => edit({ name: name.value, map: { light: light.value, size: size() } }),
      h(
        "div",
        { class: "htl-fields" },
        labelled(words.label("field", "name"), name),
        labelled(words.label("field", "light"), light),
        labelled(words.say("ui.map.width"), width),
        labelled(words.say("ui.map.height"), height),
      ),
      h(
        "div",
        { class: "chips" },
        textButton("upload", words.say("ui.map.picture"), choosePicture),
        table.background &&
          textButton("delete", words.say("ui.map.picture.remove"), () =>
            attempt(words, edit({ map: { background: null } })),
          ),
      ),
    ),
    state.seat.gm && section(words.say("ui.boards"), shelfOf(table, "board", boardNow, useBoard)),
  ];
}

/**
 * @param {Board} board
 * @param {() => void} close
 */
function rulesPage(board, close) {
  const { words, client, call } = board.table;
  const { options } = client.state;
  const fields = schemaFields(client.description.records.options, options, { words, pick: () => pickPoint(board) });
  return form(
    words,
    words.say("ui.save"),
    () => call("edit", { options: changedFields(options, fields.read()) }).then(close),
    fields.element,
  );
}

/** @param {Table} table */
function answersPage({ words, client, state, sides }) {
  const { gm, side, tokens } = state.seat;
  const subjects = gm ? [null, ...sides] : [...(side ? [side] : []), ...tokens];
  return [
    h("p", { class: "htl-notes" }, words.say("ui.standing.about")),
    tabs(
      subjects.map((to) => [to ? words.word("name", to) : words.say("ui.everyone"), () => standingAnswers(client, to)]),
    ).filter((part) => part !== false),
  ];
}
