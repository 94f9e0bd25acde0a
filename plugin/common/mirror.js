/** @import {Bridge} from "./bridge.js" */
/** @import {Description, Json, Outcome, State, Token} from "./types.js" */
/** @import {Words} from "./words.js" */
import { LOBBY, unlessRefused } from "./bridge.js";
import { Emitter } from "./emitter.js";

/**
 * The state with an outcome's `changes`. Records that did not change keep their identity.
 * @template {Json} S
 * @param {S} state
 * @param {Json} changes
 * @returns {S}
 */
export function merged(state, changes) {
  const fields = Object.entries(changes).map(([field, change]) => {
    if (!Array.isArray(change))
      return [field, change && typeof change === "object" ? { ...state[field], ...change } : change];
    /** @type {Map<string, Json>} */
    const records = new Map((state[field] ?? []).map((/** @type {Json} */ record) => [record.id, record]));
    for (const record of change) {
      if (record.removed) records.delete(record.id);
      else records.set(record.id, { ...records.get(record.id), ...record });
    }
    return [field, [...records.values()]];
  });
  return { ...state, ...Object.fromEntries(fields) };
}

/** @param {Token} token */
export const unitOf = (token) => /** @type {string} */ (token.joined ?? token.unit ?? token.id);

/**
 * The tokens that an id stands for: a unit's models, or the token itself.
 * @param {State} state
 * @param {string | null} id
 */
export const membersOf = (state, id) =>
  state.tokens.filter((token) => [token.id, token.unit, unitOf(token)].includes(id));

/**
 * Words that know what a table calls its tokens, units and weapons.
 * @param {Words} words
 * @param {{state: State, catalogue: Record<string, Record<string, Json>>}} table read afresh at each use
 */
export function wordsFor(words, table) {
  /** @type {Map<string, string>} a token that has left, or gone out of sight, keeps its name in the log */
  const seen = new Map();
  return words.naming((family, id) => {
    if (family !== "name") return table.catalogue[`${family}s`]?.[id]?.name;
    const named = (/** @type {Json} */ record) => record.id === id;
    const record = table.state.tokens.find(named) ?? table.state.units?.find(named);
    if (record) seen.set(id, record.name);
    return seen.get(id);
  });
}

/**
 * One table's state, kept up to date. Call `load` before reading it.
 *
 * Emits `outcome` once for each change, after merging it; `event` for each of its events; `catalogue`; and `reset`
 * when the state was read afresh after a gap, so that events may have been missed.
 */
export class Mirror extends Emitter {
  state = /** @type {State} */ ({});
  description = /** @type {Description} */ ({});
  /** @type {Record<string, Record<string, Json>>} */
  catalogue = {};
  #bridge;
  #stops;

  /**
   * @param {Bridge} bridge
   * @param {string} table
   * @param {Words} words
   */
  constructor(bridge, table, words) {
    super();
    this.#bridge = bridge;
    this.table = table;
    this.words = wordsFor(words, this);
    this.#stops = [
      bridge.on("outcome", (outcome) => outcome.table === table && this.#take(outcome)),
      bridge.on("joined", () => unlessRefused(this.load())),
    ];
  }

  /** @type {import("./types.js").Call} */
  call = (method, params = {}) =>
    this.#bridge.call(method, LOBBY.has(method) ? params : { table: this.table, ...params });

  async load() {
    // Replies come in order, so the state is the last to arrive and nothing can pass it.
    await Promise.all([
      this.call("describe").then((description) => (this.description = description)),
      this.call("catalogue").then((catalogue) => (this.catalogue = catalogue)),
      this.call("state").then((state) => (this.state = state)),
    ]);
    this.emit("reset");
    return this;
  }

  close() {
    this.#stops.forEach((stop) => stop());
  }

  /** @param {Outcome} outcome */
  #take(outcome) {
    const { revision, questions, changes, events, stale } = outcome;
    if (!(revision > this.state.revision)) return;
    if (revision > this.state.revision + 1) return void unlessRefused(this.load());
    this.state = { ...merged(this.state, changes), revision, questions };
    if (stale.includes("catalogue")) {
      unlessRefused(this.call("catalogue").then((catalogue) => this.emit("catalogue", (this.catalogue = catalogue))));
    }
    this.emit("outcome", outcome);
    events.forEach((event) => this.emit("event", event));
  }
}
