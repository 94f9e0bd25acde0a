/** @import {Json} from "../common/types.js" */
import { h } from "../common/element.js";
import { rollsOf } from "./cards.js";
import { call, sendersAreNamed } from "./relay.js";
import { SYSTEM, flagged, flagsOf, refusal, say } from "./system.js";
import { openPane } from "./windows.js";
import { place } from "./writes.js";

/** @type {(seen: unknown, expected: unknown) => void} */
function expect(seen, expected) {
  if (JSON.stringify(seen) !== JSON.stringify(expected))
    throw new Error(`${JSON.stringify(seen)}, not ${JSON.stringify(expected)}`);
}

/** @typedef {{scene: any, actor: any, tokens: any[], litter: any[]}} Bench */

/**
 * What the system believes of Foundry and has never seen for itself. A check that returns text was skipped.
 * They are for a bug report, so they are in English.
 * @type {Record<string, (bench: Bench) => unknown>}
 */
const CHECKS = {
  "Foundry's language file is loaded": () => expect(game.i18n.localize("HTL.condition_dead").startsWith("HTL."), false),
  "The markers are ours": () => expect(Boolean(CONFIG.statusEffects.find(({ id }) => id === "wounded_twice")), true),
  "A marker is on one unlinked token alone, and only once": async ({ actor, tokens }) => {
    for (let times = 0; times < 2; times++) await tokens[0].actor.toggleStatusEffect("prone", { active: true });
    const effects = [tokens[0].actor, tokens[1].actor, actor].map(
      (each) => each.effects.filter((/** @type {any} */ effect) => effect.statuses.has("prone")).length,
    );
    expect(effects, [1, 0, 0]);
  },
  "An unlinked token keeps a sheet of its own": async ({ actor, tokens }) => {
    await tokens[0].actor.update({ system: { sheet: '{"move":7}' } });
    expect([tokens[0].actor._source.system.sheet, actor._source.system.sheet], ['{"move":7}', "{}"]);
  },
  "A token is placed through a wall, with its flags": async ({ scene, tokens }) => {
    await place(scene, [{ _id: tokens[1].id, x: 1200, ...flagged({ tried: true }) }]);
    expect([tokens[1]._source.x, flagsOf(tokens[1]).tried], [1200, true]);
  },
  "A message keeps our id and the bridge's dice": async ({ litter }) => {
    const rolls = rollsOf(/** @type {any} */ ([{ rolls: [{ faces: [6, 1, 3] }] }])).map((roll) => JSON.stringify(roll));
    const data = { _id: foundry.utils.randomID(), content: "<p></p>", whisper: [game.user.id], rolls };
    const message = await ChatMessage.implementation.create(/** @type {any} */ (data), { keepId: true });
    litter.push(message);
    expect([message?.id, message?.rolls[0].total], [data._id, 10]);
  },
  "The actor's sheet opens": ({ actor }) => opens(actor, '[name="ballistic"]'),
  "A wall's form has the cover field": ({ scene }) => opens(scene.walls.contents[0], `[name="flags.${SYSTEM}.cover"]`),
  "A region's form has the zone field": ({ scene }) =>
    opens(scene.regions.contents[0], `[name="flags.${SYSTEM}.zone"]`),
  "The socket names its sender": () => {
    const named = sendersAreNamed();
    return named === null ? "needs a second browser in this world" : expect(named, true);
  },
  "The bridge takes in the scene and the marker": async ({ scene, tokens }) => {
    const state = await call(scene, "state");
    expect(state.tokens.find((/** @type {Json} */ { id }) => id === tokens[0].id).conditions, ["prone"]);
  },
  "An unlinked token sheds a marker of its base actor": async ({ scene, actor, tokens }) => {
    await actor.toggleStatusEffect("wounded", { active: true });
    await call(scene, "state");
    expect([tokens[1].actor.statuses.has("wounded"), actor.statuses.has("wounded")], [false, true]);
  },
  "A fight fills the combat tracker, in the bridge's order": async ({ scene }) => {
    await call(scene, "start");
    const { turns } = await call(scene, "tracker");
    const order = game.combats.find((combat) => combat.scene === scene)?.turns.map((combatant) => combatant.tokenId);
    await call(scene, "undo");
    expect(
      order,
      turns.map((/** @type {Json} */ { id }) => id),
    );
  },
  ...Object.fromEntries(
    [0, 1, 2, 3, 4, 5].map((type) => [
      `Corner and centres agree on grid type ${type}`,
      (/** @type {Bench} */ bench) => agreeOnGrid(bench, type),
    ]),
  ),
  "Sight agrees for each kind of wall in the viewed scene": agreeOnSight,
};

/** @type {(document: any, selector: string) => Promise<void>} */
async function opens({ sheet }, selector) {
  await sheet.render({ force: true });
  const found = Boolean(sheet.element.querySelector(selector));
  await sheet.close();
  expect(found, true);
}

/** @type {(scene: Scene, x: number, y: number) => Promise<number[]>} */
const located = async (scene, x, y) => (await call(scene, "locate", { pixels: [x, y] })).point;

/**
 * @param {Bench} bench
 * @param {number} type
 */
async function agreeOnGrid({ scene, tokens: [token] }, type) {
  const tenths = (/** @type {number[]} */ point) => point.map((value) => Math.round(10 * value) + 0);
  await scene.update({ grid: { type } });
  const { sceneX, sceneY } = scene.getDimensions();
  expect(tenths(await located(scene, sceneX, sceneY)), [0, 0]);
  const { x, y } = token.getCenterPoint(token._source);
  const { tokens } = await call(scene, "state");
  expect(tenths(tokens.find((/** @type {Json} */ { id }) => id === token.id).at), tenths(await located(scene, x, y)));
}

/** A short ray across the middle of one wall of each kind, from both sides. */
async function agreeOnSight() {
  const { scene } = canvas;
  const long = scene?.walls.filter(({ c }) => Math.hypot(c[2] - c[0], c[3] - c[1]) > 50) ?? [];
  const kinds = new Map(
    long.map((wall) => [`sight ${wall.sight}, dir ${wall.dir}, door ${wall.door}, ds ${wall.ds}`, wall.c]),
  );
  if (!scene || !kinds.size) return "needs a viewed scene with walls";
  const differing = [];
  for (const [kind, [x0, y0, x1, y1]] of kinds) {
    const reach = 10 / Math.hypot(x1 - x0, y1 - y0);
    const ends = [reach, -reach].map((side) => ({
      x: (x0 + x1) / 2 + side * (y1 - y0),
      y: (y0 + y1) / 2 - side * (x1 - x0),
    }));
    for (const [one, other] of [ends, ends.toReversed()]) {
      const blocked = CONFIG.Canvas.polygonBackends.sight.testCollision(one, other, { type: "sight", mode: "any" });
      const ray = { from: await located(scene, one.x, one.y), to: await located(scene, other.x, other.y) };
      if ((await call(scene, "measure", ray)).sight === blocked) differing.push(kind);
    }
  }
  return expect(differing, []);
}

/** @param {any[]} litter takes all that is to be deleted afterwards */
async function setUp(litter) {
  const name = say("self_test");
  const actor = await Actor.implementation.create(/** @type {any} */ ({ name, type: "character" }));
  litter.push(actor);
  const size = { width: 2000, height: 1500, padding: 0.25, grid: { type: 1, size: 100, distance: 1.5, units: "m" } };
  const contents = {
    walls: [{ c: [1000, 400, 1000, 1900] }],
    regions: [{ name }],
    tokens: [600, 800].map((x, side) => ({
      name,
      x,
      y: 800,
      actorId: actor?.id,
      actorLink: false,
      disposition: 2 * side - 1,
    })),
  };
  const scene = await Scene.implementation.create({
    name,
    navigation: false,
    ...size,
    ...contents,
    ...flagged({ ruleset: "d6" }),
  });
  litter.push(scene);
  return { scene, actor, tokens: scene?.tokens.contents ?? [], litter };
}

/** Tries each check on a scene of its own, which it then deletes. Gives the report, and shows it. */
export async function selfTest() {
  if (!game.user.isGM) throw refusal("seat.gm_only", { method: "selfTest" });
  const lines = [`Hold the Line ${game.system.version}, Foundry ${game.version}`, navigator.userAgent];
  /** @type {any[]} */
  const litter = [];
  /** @type {(name: string, check: () => unknown) => Promise<unknown>} */
  const run = (name, check) =>
    Promise.resolve()
      .then(check)
      .then(
        (skipped) => lines.push(typeof skipped === "string" ? `skip  ${name}: ${skipped}` : `ok    ${name}`),
        (error) => lines.push(`FAIL  ${name}: ${error.message}`),
      );
  /** @type {Bench | undefined} */
  let bench;
  await run("A scene and an actor can be made", async () => void (bench = await setUp(litter)));
  for (const [name, check] of bench ? Object.entries(CHECKS) : [])
    await run(name, () => check(/** @type {Bench} */ (bench)));
  await run("They can be deleted", async () => {
    const cards = game.messages.filter(
      (message) => "card" in flagsOf(message) && flagsOf(message).scene === bench?.scene.id,
    );
    for (const document of [...cards, ...litter.toReversed()]) await document?.delete();
  });
  const report = lines.join("\n");
  await openPane(
    "report",
    say("self_test"),
    () => [h("p", {}, say("self_test.hint")), h("textarea", { readonly: true, rows: 24 }, report)],
    720,
  );
  return report;
}
