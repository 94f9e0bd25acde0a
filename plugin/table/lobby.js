/** @import {App} from "./app.js" */
/** @import {Json} from "../common/types.js" */
import { button, fill, h, select } from "../common/element.js";
import { icon } from "../common/icons.js";
import { masthead } from "./app.js";
import { thumbnail } from "./board/terrain.js";
import { iconButton, labelled, section } from "./controls.js";
import { askName, attempt, confirmed, formDialog } from "./dialogs/dialog.js";
import { importFiles } from "./dialogs/importing.js";
import { chooseFiles, download } from "./files.js";

const BLANK_SIZE = [48, 32];

/** @type {(one: Json, other: Json) => number} */
const smallestFirst = (one, other) => one.scenario.tokens.length - other.scenario.tokens.length;

/** @param {App} app */
export async function lobby(app) {
  const { bridge, words } = app;
  const saved = h("div");
  const refresh = async () => fill(saved, savedGames(app, (await bridge.call("games")).games, refresh));
  const [{ examples }] = await Promise.all([bridge.call("examples"), refresh()]);
  /** @param {Json} scenario */
  const open = async (scenario) => location.assign(app.hash((await bridge.call("open", { scenario })).table));
  document.title = "Hold the Line";

  /** @param {Json} example */
  const exampleTile = ({ id, scenario }) => {
    const name = words.find(`example.${id}`) ?? scenario.name ?? id;
    const about = words.find(`example.${id}.about`);
    const content = [
      thumbnail(scenario),
      h("b", {}, name),
      h("em", {}, words.say(`ui.ruleset.${scenario.ruleset}`)),
      about && h("small", {}, about),
    ];
    return button(content, () => attempt(words, open({ ...scenario, name })), { class: "tile", "data-example": id });
  };
  /** @type {(name: string, key: string, onclick: () => unknown) => HTMLElement} */
  const startTile = (name, key, onclick) =>
    button([icon(name), h("b", {}, words.say(key)), h("small", {}, words.say(`${key}.about`))], onclick, {
      class: "tile plain",
    });
  const take = (/** @type {File[]} */ files) => void (files.length && attempt(words, importFiles(app, files, open)));

  const element = h(
    "main",
    {
      class: "lobby",
      ondragover: (/** @type {DragEvent} */ event) => event.preventDefault(),
      ondrop: (/** @type {DragEvent} */ event) => (
        event.preventDefault(),
        take([...(event.dataTransfer?.files ?? [])])
      ),
    },
    masthead(words),
    saved,
    section(words.say("ui.examples"), h("div", { class: "tiles" }, examples.sort(smallestFirst).map(exampleTile))),
    section(
      words.say("ui.own"),
      h(
        "div",
        { class: "tiles" },
        startTile("upload", "ui.import", () => chooseFiles({ multiple: true }).then(take)),
        startTile("junction", "ui.duel", () =>
          attempt(words, open({ name: words.say("ui.duel"), ruleset: "indoor", map: { size: BLANK_SIZE } })),
        ),
        startTile("map", "ui.blank", () => blankMap(app, open)),
      ),
    ),
  );
  return element;
}

/**
 * @param {App} app
 * @param {Json[]} games
 * @param {() => Promise<unknown>} refresh
 */
function savedGames({ bridge, words, hash }, games, refresh) {
  const when = new Intl.DateTimeFormat(words.language, { dateStyle: "medium", timeStyle: "short" });
  /** @param {Json} game */
  function row({ table, name, ruleset, played, fault }) {
    const change = (/** @type {string} */ method, /** @type {Json} */ params = {}) =>
      bridge.call(method, { table, ...params }).then(refresh);
    const rename = () => askName(words, words.say("ui.rename"), name, (name) => change("edit", { name }));
    const copy = () => attempt(words, change("copy", { name: words.say("ui.copy.name", { name }).slice(0, 200) }));
    const save = () =>
      attempt(
        words,
        bridge.call("export", { table }).then(({ game }) => download(`${name}.json`, game)),
      );
    const remove = async () =>
      (await confirmed(words, words.say("ui.delete"), words.say("ui.delete.sure", { name }))) &&
      attempt(words, change("delete"));
    const detail = fault
      ? words.refusal(fault)
      : `${words.say(`ui.ruleset.${ruleset}`)} · ${when.format(1000 * played)}`;
    return h(
      "li",
      {},
      h(
        "a",
        { href: !fault && hash(table) },
        icon(fault ? "incapacitated" : "start"),
        h("b", {}, name ?? table),
        h("small", {}, detail),
      ),
      !fault && [
        iconButton("edit", words.say("ui.rename"), rename),
        iconButton("copy", words.say("ui.copy"), copy),
        iconButton("download", words.say("ui.export"), save),
      ],
      iconButton("delete", words.say("ui.delete"), remove),
    );
  }
  return games.length > 0 && section(words.say("ui.continue"), h("ul", { class: "rows games" }, games.map(row)));
}

/**
 * @param {App} app
 * @param {(scenario: Json) => Promise<void>} open
 */
function blankMap({ words }, open) {
  const name = h("input", { required: true, maxlength: 200, value: words.say("ui.blank.name") });
  const ruleset = select(
    ["d6", "indoor"].map((each) => [each, words.say(`ui.ruleset.${each}`)]),
    "d6",
  );
  formDialog(
    words,
    { title: words.say("ui.blank"), label: words.say("ui.open") },
    () => open({ name: name.value, ruleset: ruleset.value, map: { size: BLANK_SIZE } }),
    labelled(words.label("field", "name"), name),
    labelled(words.say("ui.ruleset"), ruleset),
  );
}
