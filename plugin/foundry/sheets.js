/** @import {Json} from "../common/types.js" */
import { button, fill, h, select } from "../common/element.js";
import { recordSchema, schemaFields } from "../common/fields.js";
import { tableChoices } from "../common/forms.js";
import { icon } from "../common/icons.js";
import { openActions } from "./actions.js";
import bundle from "./bundle.js";
import { ACTOR_TYPES, SYSTEM, attempt, flagged, flagsOf, notify, say, words } from "./system.js";
import { entryName } from "./units.js";
import { WINDOW_CLASSES, checkbox, labelled } from "./windows.js";

/** @type {Record<string, Json>} */
const BLANK = {
  character: {},
  model: { ws: 3, bs: 3, s: 3, t: 3, i: 3, ld: 7 },
  characterWeapon: {},
  modelWeapon: { type: "assault", range: 12, strength: 3 },
};
const SIDES = { friendly: 1, neutral: 0, hostile: -1 };

/** @param {{type: string}} document */
const rulesetFor = ({ type }) => Object.keys(ACTOR_TYPES).find((name) => type.startsWith(ACTOR_TYPES[name])) ?? "d6";

/** @param {Actor | Item} document */
const systemOf = (document) => /** @type {{sheet: string, play: string}} */ (/** @type {unknown} */ (document.system));

/**
 * A sheet is the ruleset's own record, kept as JSON text: Foundry would merge an object and split its dotted keys.
 * @param {string} type
 */
function dataModel(type) {
  const { NumberField, SchemaField, StringField } = foundry.data.fields;
  const text = (/** @type {Json} */ value) =>
    new StringField({ required: true, blank: false, initial: JSON.stringify(value) });
  const count = () => new NumberField({ required: true, nullable: false, integer: true, min: 0, initial: 0 });
  return class extends /** @type {any} */ (foundry.abstract.TypeDataModel) {
    static defineSchema() {
      const sheet = text(BLANK[type]);
      return type.endsWith("Weapon")
        ? { sheet }
        : { sheet, play: text({}), gauge: new SchemaField({ value: count(), max: count() }) };
    }
  };
}

/**
 * The shipped catalogue, and the world's own weapons by name.
 * @param {string} ruleset
 */
function catalogueOf(ruleset) {
  const { catalogue } = bundle.rulesets[ruleset];
  const own = game.items
    .filter((item) => rulesetFor(item) === ruleset)
    .map((item) => [item.name, JSON.parse(systemOf(item).sheet)]);
  return /** @type {typeof catalogue} */ ({
    ...catalogue,
    weapons: { ...catalogue.weapons, ...Object.fromEntries(own) },
  });
}

/**
 * @param {Actor | Item} document
 * @param {Json} record
 */
const store = (document, record) =>
  /** @type {Actor} */ (document).update({ system: { sheet: JSON.stringify(record) } });

/**
 * What the two sheets share. A change is saved at once.
 * @param {any} Base
 * @param {"profiles" | "weapons"} records
 */
const recordSheet = (Base, records) =>
  class extends Base {
    static DEFAULT_OPTIONS = {
      classes: [...WINDOW_CLASSES, "htl-sheet"],
      position: { width: 560 },
      window: { resizable: true },
      // The inputs are not named after Foundry's fields, so its own form must save none of them.
      form: { handler: async () => {}, submitOnChange: false },
    };

    #parts = {
      heading: h("header"),
      play: h("div", { class: "htl-play" }),
      record: h("fieldset", { class: "htl-record" }),
    };
    #root = h("div", { class: "htl htl-pane" }, Object.values(this.#parts));
    #drawn = "";

    async _renderHTML() {
      return this.#root;
    }

    /**
     * The inputs stay as they are while they show what is stored, so that saving takes nobody's cursor away.
     * @param {HTMLElement} root
     * @param {HTMLElement} content
     */
    _replaceHTML(root, content) {
      const { document, isEditable } = this;
      const { heading, play, record } = this.#parts;
      if (root.parentElement !== content) content.replaceChildren(root);
      if (document.limited) return void fill(root, h("h2", {}, document.name));
      if (!heading.contains(root.ownerDocument.activeElement)) fill(heading, headingOf(document, records, isEditable));
      if (records === "profiles") fill(play, playOf(document, isEditable));
      record.disabled = !isEditable;
      const ruleset = rulesetFor(document);
      const catalogue = catalogueOf(ruleset);
      const drawing = (/** @type {string} */ sheet) => sheet + Object.keys(catalogue.weapons);
      if (this.#drawn === drawing(systemOf(document).sheet)) return;
      this.#drawn = drawing(systemOf(document).sheet);
      const { description } = bundle.rulesets[ruleset];
      const state = /** @type {any} */ ({ tokens: [], doors: [] });
      const choices = tableChoices(/** @type {any} */ ({ state, catalogue, description, words: words() }));
      const context = { words: words(), choices, omit: ["name", "origin", "from_memory"] };
      const fields = schemaFields(
        recordSchema(description.records[records]),
        JSON.parse(systemOf(document).sheet),
        context,
      );
      fields.element.addEventListener("change", () => {
        this.#drawn = drawing(JSON.stringify(fields.read()));
        attempt(() => store(document, fields.read()));
      });
      fill(record, fields.element);
    }
  };

/**
 * @param {Actor | Item} document
 * @param {"profiles" | "weapons"} records
 * @param {boolean} editable
 */
function headingOf(document, records, editable) {
  const update = (/** @type {Json} */ changes) => attempt(() => /** @type {Actor} */ (document).update(changes));
  const browse = () =>
    new foundry.applications.apps.FilePicker.implementation({
      type: "image",
      current: document.img ?? "",
      callback: (/** @type {string} */ img) => update({ img }),
    }).browse();
  const name = h("input", { name: "name", value: document.name, required: true, disabled: !editable });
  name.onchange = () => name.value.trim() && update({ name: name.value.trim() });
  const entries = bundle.rulesets[rulesetFor(document)].catalogue[records];
  /** @type {[string, string][]} */
  const options = Object.entries(entries).map(([id, entry]) => [id, entryName(records.slice(0, -1), id, entry)]);
  const catalogue = select([["", "—"], ...options], "", { name: "catalogue", disabled: !editable });
  catalogue.onchange = () =>
    attempt(async () => {
      const [entry, { sheet }] = [entries[catalogue.value], systemOf(document)];
      const title = say("catalogue.copy");
      const replace =
        sheet === JSON.stringify(BLANK[document.type]) ||
        (await foundry.applications.api.DialogV2.confirm({
          window: { title },
          content: `<p>${say("catalogue.replace")}</p>`,
        }));
      catalogue.value = "";
      if (entry && replace) await store(document, entry);
    });
  const portrait = button(h("img", { src: document.img, alt: "" }), browse, {
    class: "htl-portrait",
    disabled: !editable,
    "aria-label": say("portrait"),
  });
  return [portrait, labelled(words().say("field.name"), name), labelled(say("catalogue.copy"), catalogue)];
}

/**
 * Its side, and how it stands.
 * @param {Actor} actor
 * @param {boolean} editable
 */
function playOf(actor, editable) {
  const { markers = [], lasting = {}, gauge } = JSON.parse(systemOf(actor).play);
  const token = actor.token ?? canvas.scene?.tokens.find((each) => each.actor === actor);
  const { weapons } = catalogueOf(rulesetFor(actor));
  const chips = [
    ...markers.map((/** @type {string} */ name) => [icon(name), words().label("condition", name)]),
    ...Object.entries(lasting.ammo ?? {}).map(([gun, rounds]) => [
      icon("reload"),
      `${words().label("weapon", gun)} ${rounds}/${weapons[gun]?.magazine}`,
    ]),
    ...("wounds" in lasting ? [[icon("heal"), `${gauge.value}/${gauge.max}`]] : []),
  ];
  const actions =
    token && editable && button([icon("more"), say("label.actions")], () => attempt(() => openActions(token)));
  return [
    game.user.isGM && tokenFields(actor),
    h(
      "div",
      { class: "htl-buttons" },
      chips.map((chip) => h("span", { class: "htl-chip" }, chip)),
      actions,
    ),
  ];
}

/**
 * For an actor in the sidebar, these are its prototype's, and those of its tokens where it is one character.
 * @param {Actor} actor
 */
function tokenFields(actor) {
  const token = actor.token ?? actor.prototypeToken;
  const update = (/** @type {Json} */ changes) =>
    attempt(async () => {
      if (actor.token) return actor.token.update(changes);
      await actor.update({ prototypeToken: changes });
      const placed = game.scenes.contents.flatMap((scene) => scene.tokens.filter((each) => each.actorId === actor.id));
      if ("actorLink" in changes && placed.length) return notify("info", say("linked.later"));
      for (const each of placed) if (each.actorLink) await each.update(changes);
    });
  const side = select(
    Object.entries(SIDES).map(([name, value]) => [value, words().label("foundry.side", name)]),
    Math.max(-1, token.disposition),
    { name: "side" },
  );
  side.onchange = () => update({ disposition: Number(side.value) });
  const modes = ["", "sentry", "point_defence"].map(
    (name) => /** @type {[string, string]} */ ([name, name ? words().label("value", name) : "—"]),
  );
  const mode = select(modes, flagsOf(token).mode ?? "", { name: "mode" });
  mode.onchange = () => update(flagged({ mode: mode.value }));
  return h(
    "div",
    { class: "htl-fields" },
    labelled(say("side"), side),
    JSON.parse(systemOf(actor).sheet).rules?.includes("sentry_gun") && labelled(words().label("field", "mode"), mode),
    !actor.token &&
      labelled(
        say("linked"),
        checkbox("linked", token.actorLink, (actorLink) => update({ actorLink })),
      ),
  );
}

export function registerSheets() {
  const { DocumentSheetConfig } = foundry.applications.apps;
  const { ActorSheetV2, ItemSheetV2 } = foundry.applications.sheets;
  class FighterSheet extends recordSheet(ActorSheetV2, "profiles") {
    /**
     * A weapon belongs to the world, and a fighter only names it.
     * @param {DragEvent} _
     * @param {Item} item
     */
    async _onDropItem(_, item) {
      if (!game.items.has(String(item.id)) || rulesetFor(item) !== rulesetFor(this.document))
        return notify("warn", say("weapon.unfit"));
      const profile = JSON.parse(systemOf(this.document).sheet);
      await store(this.document, { ...profile, weapons: [...(profile.weapons ?? []), item.name] });
    }
  }
  class WeaponSheet extends recordSheet(ItemSheetV2, "weapons") {}
  for (const type of Object.values(ACTOR_TYPES)) {
    Object.assign(CONFIG.Actor.dataModels, { [type]: dataModel(type) });
    Object.assign(CONFIG.Item.dataModels, { [`${type}Weapon`]: dataModel(`${type}Weapon`) });
  }
  DocumentSheetConfig.registerSheet(Actor, SYSTEM, /** @type {any} */ (FighterSheet), { makeDefault: true });
  DocumentSheetConfig.registerSheet(Item, SYSTEM, /** @type {any} */ (WeaponSheet), { makeDefault: true });
}
