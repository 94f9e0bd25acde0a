// The board, the token HUD, the tools, the chat and the combat tracker, as plain elements.
import { instances } from "./applications.js";
import { Hooks, element, strict } from "./core.js";
import { tokenHistory } from "./documents.js";

const part = (id) => document.getElementById(id);
const placeables = new WeakMap();
const view = { scale: 1, x: 0, y: 0 };
let hovered = null;

export const canvas = strict("canvas", {
  scene: null,
  tokens: strict("canvas.tokens", { controlled: [] }),
  clientCoordinatesFromCanvas: ({ x, y }) => ({ x: (x - view.x) * view.scale, y: (y - view.y) * view.scale }),
  canvasCoordinatesFromClient: ({ x, y }) => ({ x: x / view.scale + view.x, y: y / view.scale + view.y }),
});

export const notifications = strict("ui.notifications", {});
for (const level of ["info", "warn", "error"]) {
  notifications[level] = (innerHTML) => part("notifications").prepend(element("li", { className: level, innerHTML }));
}

function placeable(document) {
  const drawn = {
    document,
    get center() {
      return document.getCenterPoint(document._source);
    },
    get h() {
      return document.height * document.parent.grid.size;
    },
  };
  if (!placeables.has(document)) placeables.set(document, strict("Token", drawn));
  return placeables.get(document);
}

function at(node, point, width, height = width) {
  const { x, y } = canvas.clientCoordinatesFromCanvas(point);
  Object.assign(node.style, {
    left: `${x}px`,
    top: `${y}px`,
    width: `${width * view.scale}px`,
    height: `${height * view.scale}px`,
  });
  return node;
}

export function viewScene(scene, corner) {
  const { sceneX, sceneY } = scene.getDimensions();
  Object.assign(
    view,
    corner ?? { x: sceneX - 100, y: sceneY - 100, scale: Math.min(1000 / scene.width, 700 / scene.height) },
  );
  canvas.scene = scene;
  canvas.tokens.controlled = [];
  game.user.targets.clear();
  part("pieces").replaceChildren();
  drawBoard();
  drawTracker();
  Hooks.callAll("canvasReady", canvas);
}

function select(token, adding) {
  if (token.isOwner)
    canvas.tokens.controlled = [...new Set([...(adding ? canvas.tokens.controlled : []), placeable(token)])];
  part("hud").replaceChildren();
  drawTokens();
}

function openHud(token) {
  if (!token.isOwner) return;
  select(token);
  const palette = CONFIG.statusEffects.map(({ id, img }) =>
    element("img", {
      src: img,
      className: "effect-control",
      data: { statusId: id },
      onclick: () => token.actor.toggleStatusEffect(id),
    }),
  );
  const hud = element(
    "form",
    { id: "token-hud" },
    element("div", { className: "col left" }),
    element("div", { className: "col right" }, ...palette),
  );
  part("hud").append(at(hud, token._source, placeable(token).h));
  Hooks.callAll("renderTokenHUD", strict("TokenHUD", { document: token }), hud);
}

function tokenNode(token) {
  const hover = (on) => {
    hovered = on ? token : null;
    Hooks.callAll("hoverToken", placeable(token), on);
  };
  return element("div", {
    className: "token",
    data: { token: token.id },
    onclick: (event) => select(token, event.shiftKey),
    oncontextmenu: (event) => (event.preventDefault(), openHud(token)),
    ondblclick: () => token.actor.sheet.render({ force: true }),
    onpointerenter: () => hover(true),
    onpointerleave: () => hover(false),
  });
}

function drawTokens() {
  const tokens = canvas.scene.tokens.filter((token) => game.user.isGM || !token.hidden);
  for (const node of part("pieces").querySelectorAll(".token"))
    if (!tokens.some(({ id }) => id === node.dataset.token)) node.remove();
  for (const token of tokens) {
    const node =
      part("pieces").querySelector(`[data-token="${token.id}"]`) ?? part("pieces").appendChild(tokenNode(token));
    const markers =
      token.actor?.effects.map(({ img, statuses }) =>
        element("img", { src: img, data: { condition: [...statuses][0] } }),
      ) ?? [];
    at(node, token._source, placeable(token).h).replaceChildren(element("span", {}, token.name), ...markers);
    node.dataset.disposition = token.disposition;
    node.classList.toggle("controlled", canvas.tokens.controlled.includes(placeable(token)));
    node.classList.toggle("targeted", game.user.targets.has(placeable(token)));
  }
}

function drawBoard() {
  const pen = part("board").getContext("2d");
  pen.reset();
  pen.setTransform(view.scale, 0, 0, view.scale, -view.x * view.scale, -view.y * view.scale);
  pen.lineWidth = 3 / view.scale;
  const doors = [];
  for (const wall of canvas.scene.walls) {
    const [x0, y0, x1, y1] = wall.c;
    pen.strokeStyle = wall.door ? "#69f" : "#aaa";
    pen.stroke(new Path2D(`M${x0} ${y0}L${x1} ${y1}`));
    if (wall.door !== 1) continue;
    const control = element("button", {
      className: "door",
      data: { door: wall.id, ds: wall.ds },
      onclick: () => wall.update({ ds: 1 - wall.ds }),
    });
    doors.push(at(control, { x: (x0 + x1) / 2 - 20, y: (y0 + y1) / 2 - 20 }, 40));
  }
  part("doors").replaceChildren(...doors);
  drawTokens();
}

function drawMessage(message) {
  const earlier = part("chat").querySelector(`[data-message-id="${message.id}"]`);
  if (!game.messages.has(message.id) || !message.visible) return earlier?.remove();
  const content = element("div", { className: "message-content", innerHTML: message.content });
  const html = element(
    "li",
    { className: "chat-message", data: { messageId: message.id } },
    element("header", {}, message.speaker.alias ?? ""),
    content,
  );
  Hooks.callAll("renderChatMessageHTML", message, html, {});
  if (earlier) earlier.replaceWith(html);
  else part("chat").append(html);
  html.scrollIntoView();
}

function drawTracker() {
  const combats = game.combats.filter((combat) => combat.scene === canvas.scene);
  const viewed = combats.find((combat) => combat.active) ?? combats[0];
  const rows = (viewed?.turns ?? []).map((combatant, place) => {
    const name = element("div", { className: "token-name" }, element("strong", {}, combatant.name));
    const className = ["combatant", place === viewed.turn && "active", combatant.defeated && "defeated"]
      .filter(Boolean)
      .join(" ");
    const hidden = combatant.hidden && !game.user.isGM;
    return hidden
      ? ""
      : element("li", { className, data: { combatantId: combatant.id } }, name, String(combatant.initiative ?? ""));
  });
  const buttons = (viewed ? ["startCombat", "previousTurn", "nextTurn", "nextRound", "endCombat"] : []).map((action) =>
    element("button", { data: { action }, onclick: () => viewed[action]() }, action),
  );
  part("combat").replaceChildren(
    element("ol", { className: "combat-tracker" }, ...rows),
    element("nav", {}, ...buttons),
  );
  Hooks.callAll("renderCombatTracker", strict("CombatTracker", { viewed }), part("combat"));
}

function drawTools() {
  const tools = {};
  Hooks.callAll("getSceneControlButtons", strict("controls", { tokens: strict("controls.tokens", { tools }) }));
  for (const tool of Object.values(tools).filter(({ visible }) => visible)) {
    const onclick = (event) => tool.onChange(event, (tool.active = tool.button || !tool.active));
    part("tools").append(element("button", { data: { tool: tool.name }, onclick }, game.i18n.localize(tool.title)));
  }
}

const STEPS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

function press({ code, ctrlKey, target }, bindings) {
  if (target.matches("input, select, textarea, form button")) return;
  if (ctrlKey && code === "KeyZ") {
    const [token, earlier] = tokenHistory.pop() ?? [];
    token?.update(earlier, { isUndo: true });
  }
  if (code === "KeyT" && hovered) {
    const had = game.user.targets.has(placeable(hovered));
    game.user.targets.clear();
    if (!had) game.user.targets.add(placeable(hovered));
    drawTokens();
  }
  for (const { document } of code in STEPS ? canvas.tokens.controlled : []) {
    const [x, y] = STEPS[code].map((step) => step * canvas.scene.grid.size);
    document.update({ x: document._source.x + x, y: document._source.y + y });
  }
  bindings.find(({ editable }) => editable.some(({ key }) => key === code))?.onDown();
}

export function showScreen(bindings) {
  addEventListener("keydown", (event) => press(event, bindings));
  drawTools();
  game.messages.contents.forEach(drawMessage);
  if (game.scenes.active) viewScene(game.scenes.active);
}

export function redraw(document) {
  if (document.documentName === "ChatMessage") return drawMessage(document);
  for (const sheet of instances) if ("document" in sheet && sheet.document.id === document.id) sheet.render();
  if (!canvas.scene) return;
  if (document.documentName.startsWith("Combat")) drawTracker();
  else if (["Wall", "Scene"].includes(document.documentName)) drawBoard();
  else drawTokens();
}
