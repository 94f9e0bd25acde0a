/** @import {Board, Tool} from "../board/board.js" */
import { fill, h } from "../../common/element.js";
import { iconButton } from "../controls.js";
import { Drafting } from "../tools/drafting.js";
import { eraseTool, lampTool, wallTool, zoneTool } from "../tools/drawing.js";
import { playTool } from "../tools/play.js";
import { rulerTool } from "../tools/ruler.js";
import { stampTool } from "../tools/stamps.js";
import { placeTool, tokenTool } from "../tools/tokens.js";

const ZOOM_STEP = 1.35;

/**
 * The tools, the options of the one in hand, and the zoom. Also the keys that work anywhere on the page.
 * @param {Board} board
 */
export function toolbar(board) {
  const { table, viewport } = board;
  const { words } = table;
  const drafting = new Drafting(table);
  board.usual = playTool(board);
  const indoor = table.state.ruleset === "indoor";
  /** @type {Record<string, () => Tool>} */
  const tools = {
    select: () => board.usual,
    ruler: () => rulerTool(board),
    ...(table.mayRule && {
      place: () => placeTool(board),
      token: () => tokenTool(board),
      ...(indoor && { junction: () => stampTool(board, drafting) }),
      ...Object.fromEntries(["wall", "door", "cover"].map((name) => [name, () => wallTool(board, drafting, name)])),
      zone: () => zoneTool(board, drafting),
      lamp: () => lampTool(board, drafting),
      erase: () => eraseTool(board, drafting),
    }),
  };
  const buttons = Object.entries(tools).map(([name, make]) =>
    iconButton(name, words.say(`ui.tool.${name}`), () => board.use(make()), { "data-tool": name }),
  );
  const options = h("div", { class: "tool-options" });
  table.on("tool", (/** @type {Tool} */ tool) => {
    buttons.forEach((each) => each.setAttribute("aria-pressed", String(each.dataset.tool === tool.name)));
    const hint = words.find(`ui.tool.${tool.name}.hint`);
    options.hidden = tool === board.usual;
    fill(
      options,
      tool.options,
      hint && h("p", { class: "htl-notes" }, hint),
      iconButton("close", words.say("ui.close"), () => board.use(board.usual)),
    );
  });
  const empty = !table.map.walls.length && !table.map.zones.length && !table.state.tokens.length;
  board.use(empty && tools.junction ? tools.junction() : board.usual);

  function escape() {
    if (board.tool.cancel?.()) return;
    if (board.tool === board.usual) table.select([]);
    else board.use(board.usual);
  }
  const undo = () =>
    ["junction", "wall", "door", "cover", "zone", "lamp", "erase"].includes(board.tool.name)
      ? drafting.takeBack()
      : table.run("undo");
  /** @type {Record<string, () => unknown>} */
  const keys = {
    Escape: escape,
    "+": () => viewport.zoom(ZOOM_STEP),
    "-": () => viewport.zoom(1 / ZOOM_STEP),
    f: () => board.fit(),
  };
  table.onKey((event) =>
    event.ctrlKey || event.metaKey ? event.key === "z" && table.mayRule && undo() : keys[event.key]?.(),
  );

  const zoom = [
    iconButton("add", words.say("ui.zoom.in"), keys["+"]),
    iconButton("subtract", words.say("ui.zoom.out"), keys["-"]),
    iconButton("fit", words.say("ui.zoom.fit"), keys.f),
  ];
  return {
    rails: [
      h("nav", { class: "rail tools", "aria-label": words.say("ui.tools") }, buttons),
      h("div", { class: "rail zoom" }, zoom),
    ],
    options,
  };
}
