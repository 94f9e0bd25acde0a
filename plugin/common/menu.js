/** @import {Client, Json, Offer, Preview} from "./types.js" */
/** @import {Words} from "./words.js" */
import { unlessRefused } from "./bridge.js";
import { modifiers, notes } from "./cards.js";
import { button, fill, h } from "./element.js";
import { icon } from "./icons.js";
import { oddsBar } from "./odds.js";

/** The fields whose values are words of a family other than `value`. */
export const FAMILIES = /** @type {Record<string, string>} */ ({
  by: "name",
  also: "name",
  target: "name",
  door: "name",
  tokens: "name",
  unit: "name",
  joined: "name",
  weapon: "weapon",
  weapons: "weapon",
  modes: "weapon",
  profile: "profile",
  rules: "rule",
  grants: "condition",
  condition: "condition",
  conditions: "condition",
  skill: "skill",
});

/**
 * Such as "Shoot · Bolter · Through cover".
 * @param {Words} words
 * @param {{method: string, params: Json}} action
 */
export function actionLabel(words, { method, params }) {
  const details = Object.entries(params)
    .filter(
      ([field, value]) => !["by", "target", "auto"].includes(field) && value !== false && typeof value !== "object",
    )
    .map(([field, value]) =>
      value === true
        ? words.word("field", field)
        : (field === "also" ? "+ " : "") + words.word(FAMILIES[field] ?? "value", value),
    );
  return [params.auto ? words.say("ui.burst") : words.label("method", method), ...details].join(" · ");
}

/**
 * What an action would be before any roll.
 * @param {Words} words
 * @param {Preview} preview
 */
export const facts = (words, preview) => [notes(words, preview.notes), modifiers(words, preview.modifiers)];

/**
 * Each offer of `legal` as a button with its odds. The one under the pointer or the focus shows its facts, and one
 * that is ruled out says why.
 * @param {Client} client
 * @param {Offer[]} offers
 * @param {object} [hooks]
 * @param {(preview: Preview | null) => void} [hooks.show] draws the shapes on the map
 * @param {() => void} [hooks.done] an action was accepted
 * @param {(offer: Offer) => void} [hooks.adjust] opens an action's whole form, with the GM's overrule
 */
export function actionMenu(client, offers, { show, done, adjust } = {}) {
  const { call, words } = client;
  const details = h("div", { class: "htl-facts", "aria-live": "polite" });
  const fault = h("p", { class: "htl-fault", role: "alert" });
  let sending = false;
  /** @type {Offer | undefined} */
  let pointed;

  /** @param {Offer} offer */
  async function point(offer) {
    if (offer === pointed) return;
    pointed = offer;
    const preview = await unlessRefused(call("preview", { method: offer.method, params: offer.params }));
    if (offer !== pointed || !details.isConnected) return;
    fill(details, preview && facts(words, preview));
    show?.(preview);
  }

  /** @param {Offer} offer */
  async function send({ method, params }) {
    if (sending) return;
    sending = true;
    await call(method, params).then(done, (error) => fill(fault, words.refusal(error)));
    sending = false;
  }

  /** @param {Offer} offer */
  function row(offer) {
    const { method, params } = offer;
    const main = button(
      [icon(params.auto ? "burst" : method, "act"), h("b", {}, actionLabel(words, offer))],
      () => offer.legal && send(offer),
      { class: "htl-action", "data-method": method, "aria-disabled": !offer.legal && "true" },
    );
    if (!offer.legal) main.append(h("small", {}, words.refusal(offer.refusal)));
    else for (const type of ["pointerenter", "focus"]) main.addEventListener(type, () => point(offer));
    if (offer.legal && params.target) {
      unlessRefused(call("odds", { method, params })).then((odds) => odds && main.append(oddsBar(words, odds)));
    }
    const label = words.say("ui.adjust");
    const more =
      adjust && params.target && button(icon("settings"), () => adjust(offer), { title: label, "aria-label": label });
    return h("li", {}, main, more);
  }

  const legal = offers.filter((offer) => offer.legal);
  if (legal[0]?.params.target) point(legal[0]);
  const rows = [...legal, ...offers.filter((offer) => !offer.legal)].map(row);
  return h("div", { class: "htl-menu" }, h("ul", {}, rows), details, fault);
}
