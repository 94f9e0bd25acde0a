/** @import {Json} from "../common/types.js" */
import { openActions } from "./actions.js";
import { host } from "./host.js";
import { look, news, reachable, views } from "./relay.js";
import { OURS, attempt, combatOf, flagged, flagsOf, notify, rulesetOf, selected, words } from "./system.js";

/** @type {Record<string, string>} */
const KINDS = { Token: "tokens", Wall: "walls", AmbientLight: "lights", Region: "regions" };

/** A user's flag, so that the host knows of another GM's choice. */
export const placesFreely = (/** @type {User} */ user) => user.isGM && Boolean(flagsOf(user).free);

/**
 * After a document of this kind is created, changed or deleted.
 * @param {string} kind
 * @param {(document: any, changes: Json, options: Json, userId: string) => void} handler
 */
function onChange(kind, handler) {
  const on = /** @type {(hook: string, handler: (...parts: any[]) => void) => void} */ (Hooks.on.bind(Hooks));
  on(`update${kind}`, handler);
  for (const hook of [`create${kind}`, `delete${kind}`])
    on(hook, (document, ...rest) => handler(document, {}, rest[0], rest[1]));
}

/** The host hears of every change, whoever made it, and has the bridge take it in. */
export function watchScenes() {
  for (const [name, kind] of Object.entries(KINDS)) {
    onChange(name, (document, changes, options, userId) => {
      const user = game.users.get(userId);
      host.touch(document.parent, kind);
      if (options[OURS]) return;
      if (user && ["x", "y", "ds"].some((field) => field in changes)) {
        host.witness(document.parent, document.id, { user: userId, gm: user.isGM, free: placesFreely(user) });
      }
      host.schedule(document.parent);
    });
  }
  // A linked actor has no one scene. Those out of view catch up before anything happens in them.
  const ofActor = (/** @type {any} */ actor) => host.schedule(actor?.token?.parent ?? canvas.scene);
  onChange("Actor", (actor, _, options) => options[OURS] || ofActor(actor));
  onChange("ActiveEffect", (effect) => ofActor(effect.parent));
  onChange("Item", () => host.schedule(canvas.scene));
  onChange("Combat", (combat, _, options) => options[OURS] || host.schedule(combat.scene));
  onChange("Combatant", (combatant, _, options) => options[OURS] || host.schedule(combatant.parent?.scene));
  if (game.release.generation >= 14) onChange("Level", (level) => host.schedule(level.parent));
  Hooks.on("updateScene", (scene, changes, options, userId) => {
    const darkened = changes.environment?.darknessLevel !== undefined;
    if (darkened && flagsOf(scene).light && userId === game.user.id) scene.update(flagged({ light: "" }));
    if (!(OURS in options)) host.schedule(scene);
  });
  Hooks.on("deleteScene", (scene) => views.delete(String(scene.id)) && news.emit("change"));
  Hooks.on("canvasReady", () => {
    host.schedule(canvas.scene);
    look();
    news.emit("change");
  });
}

/** @param {string} reason */
function forbid(reason) {
  notify("warn", words().say(`refusal.foundry.${reason}`));
  return false;
}

/** What no bridge sees being changed passes for the GM's preparation, so a player's browser holds it back. */
export function guardChanges() {
  const unjudged = (/** @type {Scene | null} */ scene) =>
    !game.user.isGM && !reachable() && Boolean(scene && combatOf(scene));
  Hooks.on("preMoveToken", (token) => !unjudged(token.parent) || forbid("frozen"));
  Hooks.on("preUpdateWall", (wall, changes, options) => {
    const [scene, [token]] = [wall.parent, selected()];
    const clicked = (changes.ds ?? wall.ds) !== wall.ds && !("c" in changes) && !(OURS in options);
    if (!clicked || !scene) return true;
    // Indoors a door is walked through, shot or broken down, so a click offers those.
    const byRule = !game.user.isGM || (token && combatOf(scene) && !placesFreely(game.user));
    if (rulesetOf(scene) === "indoor" && byRule && changes.ds === CONST.WALL_DOOR_STATES.OPEN && token) {
      attempt(() => openActions(token, String(wall.id)));
      return false;
    }
    return !unjudged(scene) || forbid("frozen");
  });
  const marker = (/** @type {ActiveEffect} */ effect) => game.user.isGM || !effect.statuses.size || forbid("markers");
  Hooks.on("preCreateActiveEffect", marker);
  Hooks.on("preUpdateActiveEffect", marker);
  Hooks.on("preDeleteActiveEffect", marker);
  Hooks.on(
    "preUpdateActor",
    (_, changes) => game.user.isGM || !(/** @type {Json} */ (changes).system?.gauge) || forbid("markers"),
  );
}
