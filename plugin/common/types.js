/**
 * The shapes of the bridge's messages, as far as the tables read them. `bridge/holdtheline/protocol/` defines them.
 *
 * @typedef {Record<string, any>} Json
 * @typedef {[number, number]} Point
 * @typedef {(method: string, params?: Json) => Promise<any>} Call
 * @typedef {{key: string, values?: Json}} Phrase
 * @typedef {{reason: string, dice: number, label?: string | null}} Modifier
 * @typedef {{by: string | null, roll: string, faces: number[], typed: boolean, code: string | null,
 *   modifiers: Modifier[], wild: boolean, further: number, dropped: number[], total: number | null,
 *   need: number | null}} Roll
 * @typedef {Json & {type: string, says: string, rolls: Roll[], notes: Phrase[], secret?: string[]}} GameEvent
 * @typedef {{id: string, about: string, to: string | null, kind: "yes_no" | "one_of" | "faces" | "places",
 *   options: any[], default: any, context: Json, deadline: number | null, mine: boolean}} Question
 * @typedef {{table: string, revision: number, action: string | null, events: GameEvent[], questions: Question[],
 *   changes: Json, stale: string[]}} Outcome
 * @typedef {{gm: boolean, side: string | null, tokens: string[], equal: boolean}} Seat
 * @typedef {Json & {id: string, name: string | null, side: string, at: Point, size: number, hidden: boolean,
 *   conditions: string[], profile: Json}} Token
 * @typedef {Json & {table: string, name: string, ruleset: string, seat: Seat, revision: number, questions: Question[],
 *   settings: Json, tokens: Token[], doors: Json[]}} State
 * @typedef {{methods: Record<string, {gm: boolean, params: Json}>, reads: Record<string, {params: Json}>,
 *   records: Record<string, Json>, conditions: string[], questions: Record<string, any[]>}} Description
 * @typedef {{kind: "circle" | "path" | "polygon", role: string, points: Point[], radius?: number,
 *   side?: string | null}} Shape
 * @typedef {{notes: Phrase[], modifiers: Modifier[], shapes: Shape[], places: Record<string, Point>}} Preview
 * @typedef {{method: string, params: Json, legal: boolean, refusal: Json | null}} Offer
 */

/**
 * What menus, prompts and forms need of a table. A `Mirror` is one.
 *
 * @typedef {object} Client
 * @property {Call} call
 * @property {import("./words.js").Words} words
 * @property {State} state
 * @property {Description} description
 * @property {Record<string, Record<string, Json>>} catalogue
 */

export {};
