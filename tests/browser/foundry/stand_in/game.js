// Loads the system from its manifest, and starts it in Foundry's order.
import { ApplicationV2, DialogV2, DocumentSheetV2, RegionConfig, WallConfig } from "./applications.js";
import { GENERATION, Hooks, LANGUAGE, USER_ID, element, server, strict, utils } from "./core.js";
import { CLASSES, Roll, applyChange, crosses, seat, world } from "./documents.js";
import { canvas, notifications, redraw, showScreen, viewScene } from "./screen.js";

const ROOT = "/systems/hold-the-line/";
const inbox = [];
let receive = (message) => inbox.push(message);
const welcome = new Promise((resolve) => {
  server.socket.onmessage = ({ data }) => {
    const message = JSON.parse(data);
    (message.type === "welcome" ? resolve : receive)(message);
  };
});
const read = async (path) => (await fetch(ROOT + path)).json();
const manifest = await read("system.json");
let phase = "init";

const registered = new Map();
const settings = strict("game.settings", {
  register: (system, key, setting) => registered.set(`${system}.${key}`, setting),
  get(system, key) {
    const [name, { scope, default: usual }] = [`${system}.${key}`, registered.get(`${system}.${key}`)];
    const stored =
      scope === "client" ? localStorage.getItem(name) : world.settings.find((each) => each.key === name)?.value;
    return stored ? JSON.parse(stored) : usual;
  },
  async set(system, key, given) {
    const [name, value] = [`${system}.${key}`, JSON.stringify(given)];
    if (registered.get(name).scope === "client") return localStorage.setItem(name, value);
    await (world.settings.find((each) => each.key === name)?.update({ value }) ??
      world.createEmbeddedDocuments("Setting", [{ key: name, value }]));
  },
});

let translations = null;
function localize(key) {
  const text = key.split(".").reduce((node, part) => node?.[part], translations);
  if (typeof text !== "string") throw new Error(`No translation for ${key}`);
  return text;
}

const bindings = [];
const listeners = [];
const later = (name, value) => ({
  get() {
    if (phase === "init") throw new Error(`game.${name} is not ready during init`);
    return value();
  },
});
const game = {
  settings,
  version: `${GENERATION}.stand-in`,
  release: strict("game.release", { generation: GENERATION }),
  world: strict("game.world", { id: "test-world" }),
  system: strict("game.system", manifest),
  keybindings: strict("game.keybindings", {
    register(system, name, binding) {
      if (phase !== "init") throw new Error("Keys are registered during init");
      bindings.push(binding);
    },
  }),
  socket: strict("game.socket", {
    on: (channel, handler) => listeners.push({ channel, handler }),
    emit: (channel, data, { recipients } = {}) =>
      manifest.socket && server.send({ type: "socket", channel, data, recipients }),
  }),
};
for (const name of ["users", "actors", "items", "scenes", "combats", "messages", "macros"]) {
  Object.defineProperty(
    game,
    name,
    later(name, () => world[name]),
  );
}
Object.defineProperty(
  game,
  "user",
  later("user", () => world.users.get(USER_ID)),
);
Object.defineProperty(
  game,
  "i18n",
  later("i18n", () => strict("game.i18n", { lang: LANGUAGE, localize })),
);
Object.defineProperty(world.users, "activeGM", {
  get: () => world.users.find((user) => user.active && user.isGM) ?? null,
});
Object.defineProperty(world.scenes, "active", { get: () => world.scenes.find((scene) => scene.active) });

class Field {
  constructor(options) {
    this.initial = options.initial;
  }
}
class SchemaField {
  constructor(fields) {
    this.fields = fields;
  }
}
const namespace = (name, members) =>
  strict(
    name,
    Object.fromEntries(
      Object.entries(members).map(([key, value]) => [
        key,
        value.constructor === Object ? namespace(`${name}.${key}`, value) : value,
      ]),
    ),
  );
const testCollision = (one, other) =>
  canvas.scene.walls.some(
    (wall) => wall.sight === 20 && wall.ds !== 1 && crosses(wall.c, [one.x, one.y, other.x, other.y]),
  );
const registerSheet = (Class, system, Sheet) => (CONFIG[Class.documentName].sheetClass = Sheet);
const { Actor, Item, Combat, ChatMessage, Folder, Macro, Scene } = CLASSES;
Object.assign(globalThis, {
  ...{ Actor, Item, Combat, ChatMessage, Folder, Macro, Scene, Roll, Hooks, canvas },
  game: strict("game", game),
  ui: strict("ui", { notifications }),
  CONST: namespace("CONST", {
    WALL_DOOR_STATES: { CLOSED: 0, OPEN: 1, LOCKED: 2 },
    WALL_DOOR_TYPES: { NONE: 0, DOOR: 1, SECRET: 2 },
    TOKEN_DISPLAY_MODES: { OWNER: 40 },
    TOKEN_DISPOSITIONS: { HOSTILE: -1, NEUTRAL: 0, FRIENDLY: 1 },
    DOCUMENT_OWNERSHIP_LEVELS: { NONE: 0, OWNER: 3 },
  }),
  CONFIG: namespace("CONFIG", {
    statusEffects: [],
    Actor: { dataModels: {} },
    Item: { dataModels: {} },
    Combat: { documentClass: Combat },
    Wall: { sheetClass: WallConfig },
    Region: { sheetClass: RegionConfig },
    Canvas: { polygonBackends: { sight: { testCollision } } },
  }),
  foundry: namespace("foundry", {
    utils,
    abstract: { TypeDataModel: class {} },
    data: { fields: { NumberField: Field, StringField: Field, SchemaField } },
    applications: {
      api: { ApplicationV2, DialogV2 },
      apps: { DocumentSheetConfig: { registerSheet } },
      sheets: { ActorSheetV2: DocumentSheetV2, ItemSheetV2: DocumentSheetV2 },
    },
  }),
});

for (const path of manifest.styles) document.head.append(element("link", { rel: "stylesheet", href: ROOT + path }));
for (const path of manifest.esmodules) await import(ROOT + path);
Hooks.callAll("init");
phase = "setup";
translations = await read(manifest.languages.find(({ lang }) => lang === LANGUAGE).path);
for (const { name, hint } of [...registered.values(), ...bindings, ...CONFIG.statusEffects])
  [name, hint].filter(Boolean).forEach(localize);
Hooks.callAll("i18nInit");

const { users, present, changes } = await welcome;
seat(users);
for (const id of present) world.users.get(id).active = true;
changes.forEach((change) => applyChange(change, true));
Hooks.callAll("setup");
showScreen(bindings);
Hooks.on("standIn.changed", redraw);
receive = (message) => {
  if (message.type === "change") return applyChange(message);
  if (message.type === "socket")
    return listeners.forEach(
      ({ channel, handler }) => channel === message.channel && handler(message.data, message.sender),
    );
  const user = world.users.get(message.user);
  if (user.active !== message.active) Hooks.callAll("userConnected", user, (user.active = message.active));
};
inbox.forEach(receive);
Hooks.callAll("ready");
globalThis.standIn = { viewScene };
