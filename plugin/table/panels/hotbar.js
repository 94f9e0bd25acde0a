/** @import {Json} from "../../common/types.js" */
/** @import {Table} from "../table.js" */
import { button, fill, h, select } from "../../common/element.js";
import { form } from "../../common/forms.js";
import { icon } from "../../common/icons.js";
import { macroApi, runMacro } from "../../common/macros.js";
import { iconButton, labelled, textButton } from "../controls.js";
import { attempt, choose, confirmed, dialog, toast } from "../dialogs/dialog.js";

/** @typedef {{name: string, icon: string, source: string, own?: boolean}} Macro */

const KEYS = 9;

/**
 * @param {Table} table
 * @returns {Promise<Macro[]>}
 */
async function readyMacros({ state, words }) {
  /** @type {Json[]} */
  const index = await (await fetch("macros/index.json")).json();
  return Promise.all(
    index
      .filter(({ ruleset = state.ruleset }) => ruleset === state.ruleset)
      .map(async ({ id, icon }) => ({
        name: words.say(`macro.${id}`),
        icon,
        source: await (await fetch(`macros/${id}.js`)).text(),
      })),
  );
}

/**
 * The GM's macros: the ready set, then their own.
 * @param {Table} table
 */
export function hotbar(table) {
  const { words, app } = table;
  const element = h("nav", { class: "rail hotbar", "aria-label": words.say("ui.macros") });
  const holdTheLine = macroApi({
    call: table.call,
    selected: () => table.selected,
    targets: () => (table.target ? [table.target] : []),
    listen: (handler) => table.client.on("event", handler),
    words: () => words,
    notify: toast,
    choose: (title, options) => choose(words, title, options),
  });
  const ready = readyMacros(table);
  /** @type {Macro[]} */
  let macros = [];
  const run = (/** @type {string} */ source) => attempt(words, runMacro(source, holdTheLine));

  async function draw() {
    const { entries } = await app.bridge.call("kept", { shelf: "macro" });
    macros = [
      ...(await ready),
      ...Object.entries(entries).map(([name, { source }]) => ({ name, icon: "macro", source, own: true })),
    ];
    const slot = (/** @type {Macro} */ macro, /** @type {number} */ place) =>
      button(
        [icon(macro.icon), macro.own && macro.name, place < KEYS && h("kbd", {}, place + 1)],
        () => run(macro.source),
        {
          title: macro.name,
          "aria-label": macro.name,
        },
      );
    fill(element, macros.map(slot), iconButton("edit", words.say("ui.macros"), edit));
  }

  function edit() {
    const name = h("input", { required: true, maxlength: 200 });
    const source = h("textarea", {
      rows: 12,
      spellcheck: "false",
      required: true,
      placeholder: "const [by] = holdTheLine.selected();",
    });
    const keep = (/** @type {Json | null} */ content) =>
      app.bridge.call("keep", { shelf: "macro", name: name.value.trim(), content }).then(draw);
    const from = select(
      [
        ["", words.say("ui.macro.new")],
        ...macros.map((macro) => /** @type {[string, string]} */ ([macro.name, macro.name])),
      ],
      "",
      {
        onchange() {
          const macro = macros[from.selectedIndex - 1];
          name.value = !macro ? "" : macro.own ? macro.name : words.say("ui.copy.name", macro);
          source.value = macro?.source ?? "";
        },
      },
    );
    const content = (/** @type {() => void} */ close) => {
      const remove = async () =>
        name.value &&
        (await confirmed(words, words.say("ui.delete"), words.say("ui.delete.sure", { name: name.value }))) &&
        attempt(words, keep(null).then(close));
      return form(
        words,
        words.say("ui.save"),
        () => keep({ source: source.value }).then(close),
        h(
          "div",
          { class: "htl-row" },
          labelled(words.say("ui.macro.from"), from),
          labelled(words.label("field", "name"), name),
        ),
        labelled(words.say("ui.macro.source"), source),
        h(
          "div",
          { class: "chips" },
          textButton("start", words.say("ui.macro.run"), () => run(source.value)),
          textButton("delete", words.say("ui.delete"), remove),
        ),
      );
    };
    dialog(words, words.say("ui.macros"), content, { wide: true });
  }

  // By the key's place, as a French keyboard gives digits only with Shift.
  table.onKey(({ code, ctrlKey, metaKey, altKey }) => {
    const macro = macros[Number(/^Digit([1-9])$/.exec(code)?.[1]) - 1];
    if (macro && !ctrlKey && !metaKey && !altKey) run(macro.source);
  });
  attempt(words, draw());
  return element;
}
