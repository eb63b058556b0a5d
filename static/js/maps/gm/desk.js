// What the GM has open and in hand on this device. Whoever changes it calls `update`, and all of it is drawn again.
import { emit, thisDevice } from "../../common.js";
import { allMaps, findMap, mapOfTheParty, mapOnTop } from "../atlas.js";

// A tool can be on an errand, which ends when another is taken up.
const NO_ERRAND = {
  shaping: null, // the pin that the next stroke is for, after which the GM goes back to walking
  isNaming: false, // the rooms in turn, for the GM to pin
  moving: null, // the pin that the next tap puts down
};

export const desk = {
  map: null,
  tool: "read", // or "enter", "point", "fog", "pins"
  effect: "reveal", // of the fog's pen: or "cover", "room", "blot"
  pen: "box", // or "outline", "brush"
  asPlayers: false,
  ...NO_ERRAND,
};

const WALKING_TOOLS = ["read", "enter"];

export const isWalking = () => WALKING_TOOLS.includes(desk.tool);
export const openMap = () => findMap(desk.map);
export const pinWith = (id) => openMap()?.pins.find((pin) => pin.id === id);

export function update(changes = {}) {
  Object.assign(desk, changes.tool && NO_ERRAND, changes);
  emit("map:desk");
}

// A tap enters a room only on a map that is in play, unless the GM has said otherwise.
export function usualTool(map) {
  return thisDevice.get(`tool for ${map.id}`) ?? (map.shown || map.has_party ? "enter" : "read");
}

export function chooseTool(tool) {
  if (WALKING_TOOLS.includes(tool)) thisDevice.set(`tool for ${desk.map}`, tool);
  update({ tool });
}

export function turnTo(id, tool) {
  const map = findMap(id);
  if (!map || id === desk.map) return;
  thisDevice.set("open map", id);
  update({ map: id, tool: tool ?? usualTool(map) });
}

export function likeliestMap() {
  return findMap(thisDevice.get("open map")) ?? mapOfTheParty() ?? mapOnTop() ?? allMaps().at(-1);
}
