/** @import {Child} from "../common/element.js" */
/** @import {Point} from "../common/types.js" */
import { button, h } from "../common/element.js";
import { call } from "./relay.js";
import { notify, say } from "./system.js";

export const WINDOW_CLASSES = ["htl-window", "themed", "theme-dark"];

/** One of Foundry's windows, around elements that we build. */
class Pane extends foundry.applications.api.ApplicationV2 {
  static DEFAULT_OPTIONS = { classes: WINDOW_CLASSES, window: { resizable: true } };

  /** @type {(pane: Pane) => Child | Promise<Child>} */
  build = () => null;

  async _renderHTML() {
    return h("div", { class: "htl htl-pane" }, await this.build(this));
  }

  /**
   * @param {HTMLElement} result
   * @param {HTMLElement} content
   */
  _replaceHTML(result, content) {
    content.replaceChildren(result);
  }
}

/** @type {Map<string, Pane>} */
const panes = new Map();

/**
 * It takes the place of any open window of the same kind.
 * @param {string} kind
 * @param {string} title
 * @param {Pane["build"]} build called again at each `render`
 */
export async function openPane(kind, title, build, width = 420) {
  panes.get(kind)?.close({ animate: false });
  // Foundry would centre it, and it would then unfold past the foot of the screen.
  const position = { width, top: 0.05 * innerHeight };
  const pane = Object.assign(new Pane({ classes: [`htl-${kind}`], window: { title }, position }), { build });
  panes.set(kind, pane);
  return pane.render({ force: true });
}

/**
 * @param {string} title
 * @param {[value: any, label: string][]} options
 * @returns {Promise<any>} null if the window is closed
 */
export function choose(title, options) {
  return new Promise((resolve, reject) => {
    const choices = (/** @type {Pane} */ pane) => {
      pane.addEventListener("close", () => resolve(null));
      const buttons = options.map(([value, label]) => button(label, () => (resolve(value), pane.close())));
      return h("div", { class: "htl-buttons" }, buttons);
    };
    openPane("choice", title, choices).catch(reject);
  });
}

/** @type {Map<string, boolean>} */
const unfolded = new Map();

/**
 * A part of a window that folds away. It stays as the user left it.
 * @param {string} key
 * @param {boolean} open
 * @param {...Child} content
 */
export function section(key, open, ...content) {
  const summary = h("summary", { onclick: () => unfolded.set(key, !details.open) }, say(`section.${key}`));
  const details = h(
    "details",
    { open: unfolded.get(key) ?? open, "data-section": key },
    summary,
    h("div", {}, ...content),
  );
  return details;
}

/** @type {(label: string, input: HTMLElement) => HTMLElement} */
export const labelled = (label, input) =>
  input.matches("[type=checkbox]")
    ? h("label", { class: "htl-check" }, input, label)
    : h("label", { class: "htl-field" }, h("span", {}, label), input);

/**
 * @param {string} name
 * @param {boolean} checked
 * @param {(checked: boolean) => unknown} change
 */
export function checkbox(name, checked, change) {
  const box = h("input", { type: "checkbox", name, checked, onchange: () => change(box.checked) });
  return box;
}

/**
 * The next click on the map, in Foundry's pixels. Any other button, or Escape, gives null.
 * @returns {Promise<Point | null>}
 */
export function pickPixels(hint = say("pick")) {
  notify("info", hint);
  return new Promise((resolve) => {
    const picking = new AbortController();
    /** @type {(event: Event, point: Point | null) => void} */
    const finish = (event, point) => {
      event.stopImmediatePropagation();
      picking.abort();
      resolve(point);
    };
    const options = { capture: true, signal: picking.signal };
    addEventListener("keydown", (event) => event.key === "Escape" && finish(event, null), options);
    addEventListener(
      "pointerdown",
      (event) => {
        if (/** @type {Element} */ (event.target).id !== "board") return;
        const { x, y } = canvas.canvasCoordinatesFromClient({ x: event.clientX, y: event.clientY });
        finish(event, event.button ? null : [x, y]);
      },
      options,
    );
  });
}

/**
 * The same, in the ruleset's lengths.
 * @param {Scene} scene
 * @param {string | null} [token] on whose floor
 * @param {string} [hint]
 * @returns {Promise<Point | null>}
 */
export async function pickPoint(scene, token, hint) {
  const pixels = await pickPixels(hint);
  return pixels && (await call(scene, "locate", { pixels, token })).point;
}
