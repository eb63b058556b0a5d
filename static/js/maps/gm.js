// The GM's map. Whenever the table or the desk changes, it is all drawn again from them.
import { thisDevice } from "../common.js";
import { findMap } from "./atlas.js";
import { clearBoard } from "./board.js";
import { takeUp } from "./gestures.js";
import { desk, likeliestMap, openMap, turnTo } from "./gm/desk.js";
import { fogTool, putThePenDown } from "./gm/fog.js";
import { showLayers } from "./gm/layers.js";
import { pinningTools, startNaming } from "./gm/pinning.js";
import { showToolbar } from "./gm/toolbar.js";
import { walkingTools } from "./gm/walking.js";
import { enlarge, panel, showPanelFor } from "./panel.js";
import { letPinsMove } from "./pins.js";
import { showPointers } from "./pointing.js";
import { refit } from "./view.js";

function toolInHand() {
  if (desk.tool === "fog") return fogTool();
  putThePenDown();
  if (desk.tool === "pins") return desk.isNaming ? pinningTools.naming : pinningTools.changing;
  return walkingTools[desk.tool];
}

function draw() {
  const toolBefore = panel.dataset.tool;
  const map = openMap();
  if (!map) return likeliestMap() ? turnTo(likeliestMap().id) : clearBoard();
  takeUp(toolInHand());
  letPinsMove(desk.tool === "pins" && !desk.isNaming);
  showPanelFor(map);
  showLayers(map);
  showToolbar(map);
  if (panel.dataset.tool !== toolBefore) refit(); // each tool's buttons leave the larger view another height
}

for (const type of ["table:changed", "reader:drawn", "map:desk", "map:outbox", "map:ready"]) {
  document.addEventListener(type, draw);
}
document.addEventListener("map:chosen", ({ detail }) => turnTo(detail));
showPointers(() => desk.map);

// A link names a map. If it has no pins yet, placing them is the next thing to do.
const asked = findMap(panel.dataset.asked);
document.addEventListener("reader:turned", () => delete panel.dataset.asked);
if (asked) thisDevice.set("open map", asked.id);
draw();
if (asked && !asked.pins.length) {
  enlarge(true);
  startNaming();
}
