/** @import {Client, Json, Offer} from "../common/types.js" */
import { button, h } from "../common/element.js";
import { commandForm } from "../common/forms.js";
import { icon } from "../common/icons.js";
import { actionMenu } from "../common/menu.js";
import { unitOf } from "../common/mirror.js";
import { standingAnswers } from "../common/prompts.js";
import bundle from "./bundle.js";
import { call, clientAt, wordsAt } from "./relay.js";
import { SYSTEM, attempt, refusal, rulesetOf, say, selected, targeted } from "./system.js";
import { checkbox, labelled, openPane, pickPixels, pickPoint, section } from "./windows.js";

/**
 * The actions that have a button on the HUD and a key.
 * @type {Record<string, {method: string, key: string, params?: Json}>}
 */
export const QUICK = {
  shoot: { method: "shoot", key: "KeyG" },
  burst: { method: "shoot", key: "KeyB", params: { auto: true } },
  strike: { method: "strike", key: "KeyX" },
  charge: { method: "charge", key: "KeyH" },
  reload: { method: "reload", key: "KeyL" },
};
/** The bridge sends this one itself. */
const UNLISTED = ["tick"];

/** @param {TokenDocument} token */
export const sceneOf = (token) => /** @type {Scene} */ (token.parent);

/** @type {(scene: Scene, method: string) => Json | undefined} */
const fieldsOf = (scene, method) => bundle.rulesets[rulesetOf(scene)].description.methods[method]?.params.properties;

/**
 * Whether the scene's ruleset has this quick action.
 * @param {Scene} scene
 * @param {string} name
 */
export function hasQuick(scene, name) {
  const { method, params = {} } = QUICK[name];
  const fields = fieldsOf(scene, method);
  return Boolean(fields && Object.keys(params).every((field) => field in fields));
}

/** @param {TokenDocument} token */
function targetOf(token) {
  const others = targeted().filter((other) => other !== token);
  if (others.length > 1 && rulesetOf(sceneOf(token)) === "d6") throw refusal("foundry.targets");
  return others[0]?.id ?? undefined;
}

/**
 * A burst with no target is aimed at a point.
 * @param {TokenDocument} token
 * @param {string} name
 * @param {boolean} [confirm] show the box before the roll
 */
export async function quickAction(token, name, confirm = false) {
  const [scene, { method, params }] = [sceneOf(token), QUICK[name]];
  if (!hasQuick(scene, name)) throw refusal("method.unknown", { method: name });
  const aimed = "target" in (fieldsOf(scene, method) ?? {});
  const target = aimed
    ? (targetOf(token) ?? (name === "burst" ? await pickPoint(scene, token.id) : undefined))
    : undefined;
  if (target === null) return;
  if (aimed && !target) throw refusal("foundry.no_target");
  const whole = { by: token.id, target, ...params };
  const boxed = aimed && confirm !== game.settings.get(SYSTEM, "confirm");
  await (boxed ? openCommand(scene, method, whole) : call(scene, method, whole));
}

/**
 * Any command's form, with its facts, its odds and the GM's overrule.
 * @param {Scene} scene
 * @param {string} method
 * @param {Json} params
 */
export async function openCommand(scene, method, params) {
  const client = await clientAt(scene);
  const pick = () => pickPoint(scene, scene.tokens.has(params.by) ? params.by : null);
  return openPane("command", client.words.label("method", method), (pane) =>
    commandForm(client, method, params, { pick, done: () => pane.close() }),
  );
}

/**
 * A button for each command that this user may send.
 * @param {Scene} scene
 * @param {Client} client
 * @param {(method: string, fields: Json) => Json | null} paramsFor null leaves a command out
 */
export function commandButtons(scene, { description, words }, paramsFor) {
  const buttons = Object.entries(description.methods).map(([method, { gm, params: schema }]) => {
    const params = (game.user.isGM || !gm) && !UNLISTED.includes(method) && paramsFor(method, schema.properties);
    const open = () => attempt(() => openCommand(scene, method, params || {}));
    return params && button([icon(method, "act"), words.label("method", method)], open, { "data-command": method });
  });
  return h("div", { class: "htl-buttons" }, buttons);
}

/**
 * All that a token may do now, against its target or by itself.
 * @param {TokenDocument} token
 * @param {string} [target] a token or a door
 */
export async function openActions(token, target = targetOf(token)) {
  const [scene, by] = [sceneOf(token), token.id];
  const [client, own, aimed] = await Promise.all([
    clientAt(scene),
    call(scene, "legal", { by }),
    target && call(scene, "legal", { by, target }),
  ]);
  const chores = own.actions.filter((/** @type {Offer} */ { params }) => !params.target);
  /** @type {Offer[]} */
  const offers = [...(aimed ? aimed.actions : []), ...chores];
  const me = client.state.tokens.find(({ id }) => id === by);
  const unit = me ? unitOf(me) : String(by);
  const adjust = (/** @type {Offer} */ { method, params }) => attempt(() => openCommand(scene, method, params));
  const tokens = [...new Set([by, ...selected().map(({ id }) => id)])];
  /** @type {(method: string, fields: Json) => Json | null} */
  const paramsFor = (method, fields) => {
    if ("by" in fields) return { by: unit, target };
    if (method === "end_turn") return {};
    return "target" in fields ? { target: by } : "tokens" in fields && method !== "start" ? { tokens } : null;
  };
  const walk = async () => {
    const to = await pickPoint(scene, by);
    if (to) await call(scene, "move", { by: unit, to });
  };
  const title = [token.name, target && client.words.word("name", target)].filter(Boolean).join(" → ");
  return openPane("actions", title, (pane) => [
    !target && h("p", { class: "htl-notes" }, say("no_target")),
    actionMenu(client, offers, { adjust, done: () => pane.close() }),
    h(
      "div",
      { class: "htl-buttons" },
      button([icon("move"), say("walk")], () => attempt(() => pane.close().then(walk)), { "data-command": "walk" }),
      client.state.doors.length > 0 &&
        button([icon("door"), say("aim_at_door")], () => attempt(() => pane.close().then(() => aimAtDoor(token))), {
          "data-command": "door",
        }),
    ),
    section("commands", false, commandButtons(scene, client, paramsFor)),
    section("standing", false, standingAnswers(client, unit), game.user.isGM && autopilotBox(scene, client, unit)),
  ]);
}

/**
 * Foundry cannot target a door, and keeps a click on a locked one to itself.
 * @param {TokenDocument} token
 */
async function aimAtDoor(token) {
  const click = await pickPixels();
  if (!click) return;
  const away = (/** @type {WallDocument} */ { c }) =>
    Math.hypot((c[0] + c[2]) / 2 - click[0], (c[1] + c[3]) / 2 - click[1]);
  const doors = sceneOf(token).walls.filter(({ door }) => door === CONST.WALL_DOOR_TYPES.DOOR);
  const [nearest] = doors.sort((one, other) => away(one) - away(other));
  if (nearest) await openActions(token, String(nearest.id));
}

/**
 * Hand a token, a unit or a side to the autopilot, or take it back.
 * @param {Scene} scene
 * @param {string} id
 * @param {boolean} [on] by default, the opposite of now
 */
export async function setAutopilot(scene, id, on) {
  const { settings, tokens } = await call(scene, "state");
  const token = tokens.find((/** @type {Json} */ each) => each.id === id);
  const name = token ? unitOf(token) : id;
  const others = settings.autopilot.filter((/** @type {string} */ each) => each !== name);
  const flying = on ?? others.length === settings.autopilot.length;
  await call(scene, "configure", { autopilot: flying ? [...others, name] : others });
}

/** @type {(scene: Scene, client: Client, id: string) => HTMLElement} */
export const autopilotBox = (scene, { state }, id) =>
  labelled(
    wordsAt(scene).say("foundry.autopilot"),
    checkbox("autopilot", state.settings.autopilot.includes(id), (on) => attempt(() => setAutopilot(scene, id, on))),
  );
