/** @import {Client, Json} from "../common/types.js" */
import { unlessRefused } from "../common/bridge.js";
import { button, fill, h, select } from "../common/element.js";
import { schemaFields } from "../common/fields.js";
import { form } from "../common/forms.js";
import { icon } from "../common/icons.js";
import { standingAnswers } from "../common/prompts.js";
import { autopilotBox, commandButtons } from "./actions.js";
import bundle from "./bundle.js";
import { connection, pairingForm } from "./connection.js";
import { host } from "./host.js";
import { call, clientAt, news, problemText, reachable } from "./relay.js";
import { SYSTEM, attempt, flagged, flagsOf, label, rulesetOf, say, selected, words } from "./system.js";
import { catalogueButtons } from "./units.js";
import { checkbox, labelled, openPane, pickPoint, section } from "./windows.js";

/** The GM's window: the bridge, the viewed scene, its fight and the catalogue. */
export async function openPanel() {
  const status = h("p", { role: "status" }, connection().text);
  const pairing = pairingForm();
  const pane = await openPane(
    "panel",
    game.system.title,
    async (pane) => {
      const { scene } = canvas;
      const client = scene && reachable() ? await unlessRefused(clientAt(scene)) : null;
      return [
        section("bridge", !reachable(), status, pairing),
        scene &&
          section(
            "scene",
            true,
            sceneFields(scene, () => pane.render()),
          ),
        scene && client && playSections(scene, client),
        scene && section("catalogue", false, catalogueButtons(scene)),
      ].flat();
    },
    520,
  );
  let seen = `${reachable()}/${canvas.scene?.id}`;
  const stop = news.on("change", () => {
    fill(status, connection().text);
    const earlier = seen;
    seen = `${reachable()}/${canvas.scene?.id}`;
    if (seen !== earlier) pane.render();
  });
  pane.addEventListener("close", stop);
}

/**
 * @param {Scene} scene
 * @param {() => unknown} redraw
 */
function sceneFields(scene, redraw) {
  const { light = "", square } = flagsOf(scene);
  /** @param {Event} event */
  const onchange = ({ target }) => {
    const { name, value } = /** @type {HTMLInputElement} */ (target);
    attempt(() => scene.update(flagged({ [name]: value })).then(redraw));
  };
  /** @type {[string, string][]} */
  const lights = ["bright", "dim", "dark"].map((level) => [level, words().label("value", level)]);
  const latest = host.latest(scene);
  return [
    h(
      "div",
      { class: "htl-fields", onchange },
      labelled(
        say("ruleset"),
        select(
          Object.keys(bundle.rulesets).map((name) => [name, name]),
          rulesetOf(scene),
          { name: "ruleset" },
        ),
      ),
      labelled(words().say("field.light"), select([["", say("from_scene")], ...lights], light, { name: "light" })),
      labelled(
        say(`square.${rulesetOf(scene)}`),
        h("input", {
          name: "square",
          type: "number",
          min: 0.01,
          step: "any",
          value: square,
          placeholder: latest?.scale.square,
        }),
      ),
    ),
    latest?.scale.guessed && h("p", { class: "htl-notes" }, say("scale.guessed", latest.scale)),
    ...(latest?.problems ?? []).map((/** @type {Json} */ problem) =>
      h("p", { class: "htl-fault" }, problemText(problem)),
    ),
  ];
}

/**
 * @param {Scene} scene
 * @param {Client} client
 */
function playSections(scene, client) {
  const { state, description } = client;
  const tokens = () => selected().map(({ id }) => id);
  /** @type {(method: string, fields: Json) => Json | null} */
  const paramsFor = (method, fields) => {
    if (description.methods[method].params.required?.some((/** @type {string} */ name) => name !== "tokens"))
      return null;
    return "by" in fields && method !== "roll"
      ? null
      : "tokens" in fields && tokens().length > 1
        ? { tokens: tokens() }
        : {};
  };
  const undo = button([icon("undo"), words().say("method.undo")], () => attempt(() => call(scene, "undo")), {
    "data-command": "undo",
  });
  const commands = commandButtons(scene, client, paramsFor);
  commands.append(undo);
  const sides = [...new Set(state.tokens.map((token) => token.side))].map((side) =>
    h(
      "fieldset",
      { "data-side": side },
      h("legend", {}, words().label("foundry.side", side)),
      autopilotBox(scene, client, side),
      standingAnswers(client, side),
    ),
  );
  const options = schemaFields(description.records.options, state.options, {
    words: client.words,
    pick: () => pickPoint(scene),
  });
  const save = () => call(scene, "edit", { options: options.read() });
  return [
    section("fight", true, commands),
    section("prompts", true, promptSettings(scene, state.settings)),
    section("sides", false, sides),
    section("options", false, form(client.words, say("save"), save, options.element)),
  ];
}

/**
 * @param {Scene} scene
 * @param {Json} settings
 */
function promptSettings(scene, settings) {
  const configure = (/** @type {Json} */ change) => attempt(() => call(scene, "configure", change));
  const timer = h("input", { name: "timer", type: "number", min: 1, max: 3600, value: settings.timer });
  timer.onchange = () => configure({ timer: timer.valueAsNumber || null });
  const switches = ["paused", "player_odds", "player_dice"].map((name) =>
    labelled(
      say(`setting.${name}`),
      checkbox(name, settings[name], (on) => configure({ [name]: on })),
    ),
  );
  const askGm = checkbox("askGm", game.settings.get(SYSTEM, "askGm"), (on) => game.settings.set(SYSTEM, "askGm", on));
  return h(
    "div",
    { class: "htl-fields" },
    labelled(say("setting.timer"), timer),
    switches,
    labelled(game.i18n.localize(label("foundry.label.ask_gm")), askGm),
  );
}
