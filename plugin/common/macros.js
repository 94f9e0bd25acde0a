/** @import {Call, GameEvent, Json} from "./types.js" */
import { Refused } from "./bridge.js";

/**
 * What a table gives to macros.
 *
 * @typedef {object} Host
 * @property {Call} call
 * @property {() => string[]} selected the ids of the selected tokens
 * @property {() => string[]} targets the ids of the targeted tokens
 * @property {(handler: (event: GameEvent) => void) => () => void} listen hears every event, until its result is called
 * @property {() => import("./words.js").Words} words
 * @property {(text: string) => void} notify shows plain text to this user
 * @property {(title: string, options: [value: any, label: string][]) => Promise<any>} choose gives null if dismissed
 */

/**
 * The `holdTheLine` object of docs/macros.md. Any name that is not one of its own is a protocol method.
 * @param {Host} host
 * @returns {Record<string, (...parts: any[]) => any>}
 */
export function macroApi(host) {
  /** @type {(ids: string[], reason: string) => string[]} */
  const some = (ids, reason) => {
    if (!ids.length) throw new Refused({ reason }, host.words().say(`refusal.${reason}`));
    return ids;
  };
  const own = {
    selected: ({ required = false } = {}) => (required ? some(host.selected(), "macro.select") : host.selected()),
    targets: ({ required = false } = {}) => (required ? some(host.targets(), "macro.target") : host.targets()),
    /** @type {(type: string, handler: (event: GameEvent) => void) => () => void} */
    on: (type, handler) => host.listen((event) => [event.type, "*"].includes(type) && handler(event)),
    /** @type {(key: string, values?: Json) => string} */
    say: (key, values) => host.words().say(key, values),
    /** @type {(text: unknown) => void} */
    notify: (text) => host.notify(String(text)),
    /** @type {(title: string, values: any[]) => Promise<any>} */
    choose: (title, values) =>
      host.choose(
        title,
        values.map((value) => [value, host.words().label("value", value)]),
      ),
  };
  return new Proxy(own, {
    // `await` and `JSON.stringify` look for these two, and must not be taken for calls.
    get: (target, name) =>
      typeof name === "symbol" || name in target || ["then", "toJSON"].includes(name)
        ? Reflect.get(target, name)
        : (/** @type {Json} */ params) => host.call(name, params),
  });
}

/**
 * @param {string} source the body of an async function
 * @param {ReturnType<typeof macroApi>} holdTheLine
 */
export async function runMacro(source, holdTheLine) {
  return new Function("holdTheLine", `"use strict"; return (async () => {${source}\n})();`)(holdTheLine);
}
