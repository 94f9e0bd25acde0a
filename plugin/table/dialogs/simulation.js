/** @import {Json} from "../../common/types.js" */
/** @import {Board} from "../board/board.js" */
/** @import {Table} from "../table.js" */

import { fill, h, select } from "../../common/element.js";
import { resolved } from "../../common/fields.js";
import { form } from "../../common/forms.js";
import { labelled, section } from "../controls.js";
import { dialog } from "./dialog.js";

/**
 * Is this fight fair?
 * @param {Board} board
 */
export function simulationDialog({ table }) {
  const { words, app, client } = table;
  const { bridge } = app;
  const runs = h("input", { type: "number", required: true, min: 1, max: 10_000, value: 200 });
  const options = client.description.records.options;
  /** @type {[string, any[]][]} */
  const switches = Object.entries(options.properties).flatMap(([option, schema]) => {
    const { type, enum: values = type === "boolean" && [false, true] } = resolved(schema, options.$defs);
    return values ? [[option, values]] : [];
  });
  const compared = select(
    [
      ["", "—"],
      ...switches.map(([option]) => /** @type {[string, string]} */ ([option, words.label("field", option)])),
    ],
    "",
  );
  const progress = h("progress", { "aria-label": words.say("simulate.playing") });
  const result = h("div", { class: "page", "aria-live": "polite" });
  const stop = bridge.on("simulating", ({ done, total }) => Object.assign(progress, { max: total, value: done }));

  async function play() {
    const [option, values] = switches[compared.selectedIndex - 1] ?? [];
    progress.removeAttribute("value");
    fill(result, progress);
    const answer = await bridge
      .call("simulate", {
        table: client.table,
        runs: runs.valueAsNumber,
        ...(option && { compare: { option, values } }),
      })
      .finally(() => fill(result));
    const titled = (/** @type {Json} */ each) =>
      section(`${words.label("field", option)} — ${words.label("value", each.value)}`, report(table, each));
    fill(result, option ? answer.reports.map(titled) : report(table, answer));
  }
  const fields = h(
    "div",
    { class: "htl-fields" },
    labelled(words.say("ui.simulate.runs"), runs),
    labelled(words.say("ui.simulate.compare"), compared),
  );
  const about = h("p", { class: "htl-notes" }, words.say("ui.simulate.about"));
  dialog(words, words.say("ui.simulate"), () => [form(words, words.say("ui.simulate"), play, about, fields), result], {
    wide: true,
    closed: stop,
  });
}

/**
 * @param {Table} table
 * @param {Json} told
 */
function report(table, told) {
  const { words } = table;
  const tenths = (/** @type {number} */ value) => words.word("", Math.round(10 * value) / 10);
  /** @type {(label: string, estimate: Json, show: (value: number) => string, whole?: number, side?: string) => HTMLElement} */
  const row = (label, { mean, low, high }, show, whole, side) =>
    h(
      "tr",
      {},
      h("th", { scope: "row" }, label),
      h(
        "td",
        {},
        whole &&
          h("div", {
            class: "share",
            "data-livery": side && table.livery(side),
            style: { width: `${(100 * mean) / whole}%` },
          }),
      ),
      h("td", {}, h("b", {}, show(mean)), h("small", {}, ` (${show(low)} – ${show(high)})`)),
    );
  const percent = (/** @type {number} */ chance) => words.percent(chance);
  return h(
    "table",
    { class: "report" },
    h(
      "caption",
      {},
      words.say("simulate.caption", told),
      told.capped > 0 && ` · ${words.say("simulate.capped", told)} (${told.capped})`,
    ),
    Object.entries(told.win_rates).map(([side, rate]) =>
      row(words.say("simulate.wins", { side }), rate, percent, 1, side),
    ),
    row(words.say("simulate.draws"), told.draw_rate, percent, 1),
    Object.entries(told.losses).map(([side, lost]) =>
      row(
        words.say("simulate.losses", { side, strength: told.strength[side] }),
        lost,
        tenths,
        told.strength[side],
        side,
      ),
    ),
    row(words.say("simulate.length"), told.length, tenths),
  );
}
