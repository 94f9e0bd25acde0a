/** @import {Json, Offer} from "../common/types.js" */
import { unlessRefused } from "../common/bridge.js";
import { button, fill, h } from "../common/element.js";
import { icon } from "../common/icons.js";
import { actionLabel } from "../common/menu.js";
import { oddsBar } from "../common/odds.js";
import { QUICK, hasQuick, openActions, quickAction, sceneOf, setAutopilot } from "./actions.js";
import { openPanel } from "./panel.js";
import { call, news, reachable, views, wordsAt } from "./relay.js";
import { SYSTEM, attempt, flagged, label, refusal, selected, viewedScene } from "./system.js";
import { formUnit } from "./units.js";
import { placesFreely } from "./watch.js";

const HOVER_WAIT = 120;

function actingToken() {
  const [token] = selected();
  if (!token) throw refusal("foundry.no_selection");
  return token;
}

export function registerControls() {
  /** @type {(name: string, key: string, deed: () => unknown) => void} */
  const bind = (name, key, deed) =>
    game.keybindings.register(SYSTEM, name, {
      name: label(`foundry.label.${name}`),
      editable: [{ key }],
      onDown: () => (attempt(deed), true),
    });
  for (const [name, { key }] of Object.entries(QUICK)) bind(name, key, () => quickAction(actingToken(), name));
  bind("actions", "KeyM", () => openActions(actingToken()));
  bind("end_turn", "KeyN", () => call(viewedScene(), "end_turn"));
  Hooks.on("renderTokenHUD", (hud, html) => addToHud(hud.document, html));
  Hooks.on("getSceneControlButtons", (controls) => addTools(controls.tokens.tools));
  Hooks.on("hoverToken", (token, hovered) => hover(hovered ? token : null));
  Hooks.on("canvasPan", () => hover(null));
  news.on("change", () => document.querySelectorAll(".htl-hud [data-autopilot]").forEach(showAutopilot));
}

/** @param {Element} toggle */
function showAutopilot(toggle) {
  const flown = views.get(String(canvas.scene?.id))?.autopilot.includes(String(toggle.getAttribute("data-autopilot")));
  toggle.classList.toggle("active", Boolean(flown));
  toggle.setAttribute("aria-pressed", String(Boolean(flown)));
}

/**
 * @param {TokenDocument | undefined} token
 * @param {HTMLElement} html
 */
function addToHud(token, html) {
  html.querySelector(".htl-hud")?.remove();
  if (!token?.actor) return;
  /** @type {(name: string, deed: (event: MouseEvent) => unknown, more?: Json) => HTMLElement} */
  const control = (name, deed, more) => {
    const tip = game.i18n.localize(label(`foundry.label.${name}`));
    const attributes = { class: "control-icon", "data-htl": name, "data-tooltip": tip, "aria-label": tip, ...more };
    // While a button of the HUD has the focus, Foundry hears no keys and the space bar presses it again.
    const onmousedown = (/** @type {Event} */ event) => event.preventDefault();
    return button(icon(name, "more"), (event) => attempt(() => deed(event)), { ...attributes, onmousedown });
  };
  const quick = Object.keys(QUICK).filter((name) => hasQuick(sceneOf(token), name));
  const autopilot =
    game.user.isGM &&
    control("autopilot", () => setAutopilot(sceneOf(token), String(token.id)), { "data-autopilot": token.id });
  if (autopilot) showAutopilot(autopilot);
  const buttons = quick.map((name) => control(name, (event) => quickAction(token, name, event.shiftKey)));
  html.append(
    h(
      "div",
      { class: "htl-hud" },
      buttons,
      control("actions", () => openActions(token)),
      autopilot,
    ),
  );
}

/** @param {Json} tools */
function addTools(tools) {
  /** @type {(name: string, icon: string, more: Json) => void} */
  const add = (name, icon, more) => {
    const [title, order] = [label(`foundry.label.${name}`), Object.keys(tools).length];
    tools[`htl-${name}`] = {
      name: `htl-${name}`,
      title,
      icon: `fa-solid ${icon}`,
      order,
      visible: game.user.isGM,
      ...more,
    };
  };
  add("panel", "fa-shield-halved", { button: true, onChange: () => attempt(openPanel) });
  add("unit", "fa-people-group", { button: true, onChange: () => attempt(() => formUnit(selected())) });
  add("free", "fa-hand", {
    toggle: true,
    active: placesFreely(game.user),
    onChange: (/** @type {Event} */ _, /** @type {boolean} */ free) => game.user.update(flagged({ free })),
  });
}

const tip = h("div", { class: "htl htl-tip", role: "tooltip" });
let hovering = 0;

/**
 * The odds of the selected token's likeliest attack on the one under the pointer.
 * @param {foundry.canvas.placeables.Token | null} token
 */
function hover(token) {
  clearTimeout(hovering);
  tip.remove();
  const [by] = selected();
  hovering = 0;
  if (!token || !by || by === token.document || !reachable()) return;
  const [scene, target] = [sceneOf(by), token.document.id];
  const mine = (hovering = window.setTimeout(async () => {
    const legal = await unlessRefused(call(scene, "legal", { by: by.id, target }));
    /** @type {Offer[]} */
    const attacks = ["strike", "shoot", "charge"].flatMap(
      (method) => legal?.actions.filter((/** @type {Offer} */ each) => each.method === method) ?? [],
    );
    const offer = attacks.find((each) => each.legal);
    const odds = offer && (await unlessRefused(call(scene, "odds", { method: offer.method, params: offer.params })));
    if (!offer || !odds || mine !== hovering) return;
    const { x, y } = canvas.clientCoordinatesFromCanvas({ x: token.center.x, y: token.center.y - token.h / 2 });
    Object.assign(tip.style, { left: `${x}px`, top: `${y}px` });
    document.body.append(fill(tip, h("b", {}, actionLabel(wordsAt(scene), offer)), oddsBar(wordsAt(scene), odds)));
  }, HOVER_WAIT));
}
