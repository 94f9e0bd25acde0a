/** @import {Child} from "../../common/element.js" */
/** @import {Words} from "../../common/words.js" */
import { button, fill, h } from "../../common/element.js";
import { form } from "../../common/forms.js";
import { iconButton, labelled } from "../controls.js";

const TOAST_TIME = 5000;
const MOST_TOASTS = 4;
const toasts = h("div", { class: "toasts", popover: "manual", role: "status" });

/**
 * @param {string} text
 * @param {"news" | "fault"} [tone]
 */
export function toast(text, tone = "news") {
  const note = h("p", { "data-tone": tone }, text);
  [...toasts.children].find((other) => other.textContent === text)?.remove();
  fill(toasts, [...toasts.children].slice(1 - MOST_TOASTS), note);
  // Shown anew, it rises above any open dialog.
  document.body.append(toasts);
  toasts.showPopover();
  setTimeout(() => note.remove(), TOAST_TIME + 30 * text.length);
}

/**
 * Tell the user if this fails.
 * @template T
 * @param {Words} words
 * @param {Promise<T>} work
 */
export const attempt = (words, work) => work.catch((error) => void toast(words.refusal(error), "fault"));

/**
 * @param {Words} words
 * @param {string} title
 * @param {(close: () => void) => Child} content
 * @param {{wide?: boolean, closed?: () => void}} [options]
 */
export function dialog(words, title, content, { wide, closed } = {}) {
  const element = h("dialog", { "aria-label": title, "data-wide": wide });
  const close = () => element.close();
  element.addEventListener("close", () => {
    if (element.open || element.hidden) return;
    element.remove();
    closed?.();
  });
  const body = h("div", { class: "dialog-body" }, content(close));
  fill(element, body, h("header", {}, h("h2", {}, title), iconButton("close", words.say("ui.close"), close)));
  document.body.append(element);
  element.showModal();
  return element;
}

export function closeDialogs() {
  document.querySelectorAll("dialog").forEach((element) => (element.open ? element.close() : element.remove()));
}

/**
 * Step out of the open dialogs while the user works on the map.
 * @template T
 * @param {() => Promise<T>} work
 */
export async function behindDialogs(work) {
  const open = [...document.querySelectorAll("dialog")].filter((element) => element.open);
  open.forEach((element) => Object.assign(element, { hidden: true }).close());
  const result = await work();
  open.forEach((element) => element.isConnected && Object.assign(element, { hidden: false }).showModal());
  return result;
}

/**
 * @template T
 * @param {Words} words
 * @param {string} title
 * @param {[value: T, label: string][]} options
 * @param {string} [text]
 * @returns {Promise<T | null>} null if dismissed
 */
export function choose(words, title, options, text) {
  return new Promise((resolve) => {
    const content = (/** @type {() => void} */ close) => [
      text && h("p", {}, text),
      h(
        "div",
        { class: "htl-choices" },
        options.map(([value, label]) => button(label, () => (resolve(value), close()))),
      ),
    ];
    dialog(words, title, content, { closed: () => resolve(null) });
  });
}

/**
 * @param {Words} words
 * @param {string} verb
 * @param {string} question
 */
export const confirmed = (words, verb, question) =>
  choose(
    words,
    verb,
    [
      [false, words.say("ui.cancel")],
      [true, verb],
    ],
    question,
  );

/**
 * A form in a dialog, which closes once `submit` succeeds.
 * @param {Words} words
 * @param {{title: string, label?: string, wide?: boolean}} look
 * @param {() => Promise<unknown>} submit
 * @param {...Child} content
 */
export function formDialog(words, { title, label = words.say("ui.save"), wide }, submit, ...content) {
  return dialog(words, title, (close) => form(words, label, () => submit().then(close), ...content), { wide });
}

/**
 * @param {Words} words
 * @param {string} title
 * @param {string} name to start from
 * @param {(name: string) => Promise<unknown>} submit
 */
export function askName(words, title, name, submit) {
  const input = h("input", { value: name, required: true, maxlength: 200 });
  formDialog(words, { title }, () => submit(input.value.trim()), labelled(words.label("field", "name"), input));
  input.select();
}

/**
 * @param {[label: string, content: () => Child][]} pages each is drawn when it is shown
 */
export function tabs(pages) {
  const page = h("div", { class: "page" });
  const show = (/** @type {number} */ shown) => {
    buttons.forEach((each, place) => each.setAttribute("aria-pressed", String(place === shown)));
    fill(page, pages[shown][1]());
  };
  const buttons = pages.map(([label], place) => button(label, () => show(place)));
  show(0);
  return [pages.length > 1 && h("nav", { class: "tabs" }, buttons), page];
}
