/** @import {GameEvent, Modifier, Phrase, Roll} from "./types.js" */
/** @import {Words} from "./words.js" */
import { h } from "./element.js";
import { icon } from "./icons.js";
import { capitalised } from "./words.js";

/**
 * One action's events, with each die and each modifier. It is plain markup with no handlers, so it survives being
 * stored as a chat message.
 * @param {Words} words
 * @param {GameEvent[]} events
 */
export function card(words, events) {
  return h(
    "article",
    { class: "htl-card" },
    events.map((event) => entry(words, event)),
  );
}

/**
 * @param {Words} words
 * @param {GameEvent} event
 */
export const sentence = (words, event) => capitalised(words.say(event.says, event));

/**
 * @param {Words} words
 * @param {GameEvent} event
 */
function entry(words, event) {
  const failed = event.hit === false || event.dodged === false || event.passed === false || event.level === "none";
  const harmed = !failed && Boolean(event.level || event.casualties);
  return h(
    "section",
    { class: "htl-event", "data-event": event.type, "data-tone": harmed ? "harm" : failed ? "miss" : null },
    h(
      "p",
      { class: "htl-says" },
      icon(
        harmed ? (event.level ?? "dead") : (event.mode ?? event.condition ?? event.type),
        event.type,
        event.rolls.length ? "roll" : "marker",
      ),
      h("span", {}, sentence(words, event), event.secret && h("em", { class: "htl-secret" }, words.say("ui.secret"))),
    ),
    event.rolls.map((roll) =>
      rolled(
        words,
        roll,
        event.rolls.some((other) => other.roll === roll.roll && other.by !== roll.by),
      ),
    ),
    notes(words, event.notes),
  );
}

/**
 * @param {Words} words
 * @param {Roll} roll
 * @param {boolean} contested others make the same roll, so it goes by its roller's name
 */
function rolled(words, roll, contested) {
  const { faces, need } = roll;
  const dice = faces.map((face, place) => {
    const wild = roll.wild && (place === 0 || place >= faces.length - roll.further);
    const fate = roll.dropped.includes(place) ? "dropped" : need !== null && face < need ? "failed" : null;
    const title = [wild && words.say("ui.die.wild"), fate && words.say(`ui.die.${fate}`)].filter(Boolean).join(", ");
    return h("span", { class: "htl-die", "data-wild": wild, "data-fate": fate, title: title || null }, face);
  });
  const note = roll.note && words.phrase(roll.note);
  const detail = [roll.code, need !== null && `${need}+`, note, roll.typed && words.say("ui.die.typed")].filter(
    Boolean,
  );
  return h(
    "div",
    { class: "htl-roll" },
    h(
      "span",
      { class: "htl-roll-name", title: words.word("name", roll.by) },
      contested ? words.word("name", roll.by) : words.label("roll", roll.roll),
      h("small", {}, detail.join(" · ")),
    ),
    h("span", { class: "htl-dice" }, dice),
    roll.total !== null && h("b", { class: "htl-total" }, roll.total),
    modifiers(words, roll.modifiers),
  );
}

/**
 * @param {Words} words
 * @param {Modifier[]} list
 */
export function modifiers(words, list) {
  const item = (/** @type {Modifier} */ { reason, dice, label }) =>
    h("li", {}, h("b", {}, `${dice < 0 ? "−" : "+"}${Math.abs(dice)}D`), " ", label ?? words.word("modifier", reason));
  return list.length > 0 && h("ul", { class: "htl-modifiers" }, list.map(item));
}

/**
 * @param {Words} words
 * @param {Phrase[]} list
 */
export function notes(words, list) {
  return (
    list.length > 0 &&
    h(
      "ul",
      { class: "htl-notes" },
      list.map((note) => h("li", {}, capitalised(words.phrase(note)))),
    )
  );
}
