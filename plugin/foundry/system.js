/** @import {Json} from "../common/types.js" */
import { Refused } from "../common/bridge.js";
import { Words } from "../common/words.js";
import bundle from "./bundle.js";

export const SYSTEM = "hold-the-line";
/** The option that tags our own writes, which our hooks then leave alone. */
export const OURS = "holdTheLine";
/** @type {Record<string, string>} */
export const ACTOR_TYPES = { d6: "character", indoor: "model" };

/** @type {Words | undefined} */
let spoken;

/**
 * In this user's language, which Foundry knows from `i18nInit` on.
 * @param {Record<string, string>} [names] of tokens and units. A door has none but its id, which says nothing.
 */
export function words(names = {}) {
  if (!spoken) {
    const language = game.i18n.lang in bundle.messages ? game.i18n.lang : "en";
    const messages = Object.entries(bundle.messages[language]).map(([key, text]) => [key, text.replace(" {door}", "")]);
    spoken = new Words(Object.fromEntries(messages), language);
  }
  const door = spoken.say("foundry.door");
  return spoken.naming((family, id) => (family !== "name" ? null : names[id] === id ? door : names[id]));
}

/**
 * @param {string} key within `foundry.`
 * @param {Json} [values]
 */
export const say = (key, values) => words().say(`foundry.${key}`, values);

/**
 * The key of a message in Foundry's own language files, for what is registered before the language is known.
 * @param {string} key
 */
export const label = (key) => `HTL.${key.replaceAll(".", "_")}`;

/**
 * @param {{flags: object} | null | undefined} document
 * @returns {Json}
 */
export const flagsOf = (document) => /** @type {Json} */ (document?.flags)?.[SYSTEM] ?? {};

/**
 * @param {Json} ours
 * @returns {any}
 */
export const flagged = (ours) => ({ flags: { [SYSTEM]: ours } });

/** @param {Scene} scene */
export const rulesetOf = (scene) =>
  /** @type {string} */ (flagsOf(scene).ruleset || game.settings.get(SYSTEM, "ruleset"));

/** @param {Scene} scene */
export const combatOf = (scene) =>
  game.combats.find((combat) => combat.scene === scene && "tracker" in flagsOf(combat));

/**
 * An unlinked token shows its base actor's effects too, and so the wounds of any linked token of that actor.
 * @param {TokenDocument} token
 */
export const inheritedEffects = ({ actor, actorLink, baseActor }) =>
  actor && !actorLink ? actor.effects.filter(({ id }) => Boolean(baseActor?.effects.has(String(id)))) : [];

/** @type {(reason: string, values?: Json) => Refused} */
export const refusal = (reason, values = {}) =>
  new Refused({ ...values, reason }, words().say(`refusal.${reason}`, values));

export function viewedScene() {
  if (!canvas.scene) throw refusal("foundry.no_scene");
  return canvas.scene;
}

export const selected = () => (canvas.tokens?.controlled ?? []).map((token) => token.document);
export const targeted = () => [...game.user.targets].map((token) => token.document);

/**
 * Foundry reads a notification as HTML.
 * @param {"info" | "warn" | "error"} level
 * @param {string} text
 */
export const notify = (level, text) => void ui.notifications[level](foundry.utils.escapeHTML(text));

/**
 * For clicks and keys: a refusal is shown, and any other error is reported.
 * @param {() => unknown} deed
 */
export async function attempt(deed) {
  try {
    await deed();
  } catch (error) {
    if (error instanceof Refused) notify("warn", error.message);
    else reportError(error);
  }
}

export function registerSettings() {
  /** @type {(key: any, scope: "client" | "world", value: string | boolean, more?: Json) => void} */
  const register = (key, scope, value, more = {}) =>
    game.settings.register(SYSTEM, key, {
      scope,
      config: false,
      type: /** @type {any} */ (value.constructor),
      default: value,
      ...more,
    });
  const listed = (/** @type {string} */ key) => ({
    config: true,
    name: label(`foundry.label.${key}`),
    hint: label(`foundry.label.${key}.hint`),
  });
  // Any player can read a world's settings, so the link and its key stay in this browser.
  register("link", "client", "");
  register("confirm", "client", false, listed("confirm"));
  register("ruleset", "world", "d6", { ...listed("ruleset"), choices: { d6: "d6", indoor: "indoor" } });
  register("askGm", "world", false, listed("ask_gm"));
  register("world", "world", "");
  register("host", "world", "");
  register("macros", "world", false);
}
