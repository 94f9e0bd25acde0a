/** @import {Board} from "../board/board.js" */
/** @import {Table} from "../table.js" */
import { randomId } from "../../common/bridge.js";
import { fill, h, select } from "../../common/element.js";
import { recordSchema, schemaFields } from "../../common/fields.js";
import { form, tableChoices } from "../../common/forms.js";
import { labelled, textButton } from "../controls.js";
import { dialog, tabs } from "./dialog.js";
import { BOOKKEEPING } from "./sheet.js";

/**
 * Change the game's weapons and sheets, or make new ones from them.
 * @param {Board} board
 */
export function catalogueDialog({ table }) {
  const { words } = table;
  const content = (/** @type {() => void} */ close) =>
    tabs(
      ["weapon", "profile"].map((family) => [words.say(`ui.catalogue.${family}s`), () => editor(table, family, close)]),
    );
  dialog(words, words.say("ui.catalogue"), content, { wide: true });
}

/**
 * @param {Table} table
 * @param {string} family
 * @param {() => void} close
 */
function editor(table, family, close) {
  const { words, client } = table;
  const list = `${family}s`;
  const entries = client.catalogue[list];
  const page = h("div");
  /** @type {(id: string, entry: import("../../common/types.js").Json) => void} */
  const show = (id, entry) => {
    const fields = schemaFields(recordSchema(client.description.records[list]), entry, {
      words,
      choices: tableChoices(client),
      omit: BOOKKEEPING,
    });
    fill(
      page,
      form(
        words,
        words.say("ui.save"),
        () => table.call("edit", { [list]: { [id]: fields.read() } }).then(close),
        fields.element,
      ),
    );
  };
  /** @type {[string, string][]} */
  const options = Object.keys(entries).map((id) => [id, words.label(family, id)]);
  const chosen = select(
    options.sort((one, other) => one[1].localeCompare(other[1])),
    null,
    { onchange: () => show(chosen.value, entries[chosen.value]) },
  );
  const copy = () => {
    const name = words.say("ui.copy.name", { name: words.label(family, chosen.value) });
    show(`${family}_${randomId(3)}`, { ...entries[chosen.value], name });
    page.querySelector("input")?.select();
  };
  show(chosen.value, entries[chosen.value]);
  return [
    h(
      "div",
      { class: "htl-row" },
      labelled(words.say(`ui.catalogue.${list}`), chosen),
      textButton("copy", words.say("ui.catalogue.copy"), copy),
    ),
    page,
  ];
}
