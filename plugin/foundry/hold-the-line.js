import bundle from "./bundle.js";
import { registerChat } from "./chat.js";
import { registerCombat } from "./combat.js";
import { registerControls } from "./controls.js";
import { showDock } from "./dock.js";
import { iconPath, installMacros, registerApi } from "./macros.js";
import { registerMapFields } from "./map-fields.js";
import { openPanel } from "./panel.js";
import { startRelay } from "./relay.js";
import { registerSheets } from "./sheets.js";
import { SYSTEM, attempt, label, registerSettings } from "./system.js";
import { guardChanges, watchScenes } from "./watch.js";

function registerMarkers() {
  const conditions = new Set(Object.values(bundle.rulesets).flatMap(({ description }) => description.conditions));
  CONFIG.statusEffects = [...conditions].map((id) => ({ id, name: label(`condition.${id}`), img: iconPath(id) }));
}

// One hook each, as an error in one would skip all that follows it.
const registrations = [
  registerSettings,
  registerSheets,
  registerMarkers,
  registerCombat,
  registerChat,
  registerControls,
  registerMapFields,
  registerApi,
];
for (const register of registrations) Hooks.once("init", register);
for (const start of [watchScenes, guardChanges, showDock, startRelay]) Hooks.once("ready", start);
Hooks.once("ready", () => {
  attempt(installMacros);
  if (game.user.isGM && !game.settings.get(SYSTEM, "world")) attempt(openPanel);
});
