// The GM's tools under the map. templates/maps/tools.html has all of them, and each says when it is shown.
import { partyOn } from "../atlas.js";
import { aimMenu, onPress, panel, part, setText } from "../panel.js";
import { chooseTool, desk, isWalking, openMap, update, usualTool } from "./desk.js";
import { discardAll, sendAnyway, trouble } from "./outbox.js";
import { hasItsRooms, listRooms, roomsLeft, roomsToName, startNaming } from "./pinning.js";
import { canUndo, perform, undoLastStep } from "./steps.js";

const all = (selector) => panel.querySelectorAll(selector);
const plural = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;

// The one thing that the GM is doing, which chooses the words under the map.
function taskOn(map) {
  const party = partyOn(map);
  if (desk.tool === "fog") return desk.effect;
  if (desk.moving) return "moving";
  if (desk.isNaming) return !hasItsRooms() ? "listing" : roomsToName().length ? "naming" : "named";
  if (isWalking() && !map.pins.length) return "no-pins";
  if (desk.tool === "enter" && map.has_party && !party) return "arriving";
  if (desk.tool === "enter" && party && !party.points.length) return "no-shape";
  return desk.tool;
}

export function showToolbar(map) {
  const [room] = roomsToName();
  const unsent = trouble();
  const facts = [taskOn(map), desk.tool === "fog" && "drawing", desk.asPlayers && "as-players"];
  facts.push(!map.shown && !desk.isNaming && "hidden");
  facts.push(roomsLeft().length > 0 && desk.tool === "pins" && !desk.isNaming && "rooms-left", unsent?.kind);
  facts.push(desk.tool === "enter" && Boolean(partyOn(map)?.leads_to) && "way-on");
  const hasShapes = map.pins.some(({ points }) => points.length);
  const isBeingReadied = !map.shown && !desk.isNaming && desk.tool !== "fog";
  facts.push(isBeingReadied && map.pins.length > 0 && !hasShapes && !facts.includes("no-shape") && "shapeless");
  const words = {
    room: room?.label,
    "to-name": `${roomsToName().length} to go`,
    left: plural(roomsLeft().length, "more room"),
    party: partyOn(map)?.label || "This pin",
    unsent: plural(unsent?.count, "change"),
  };
  for (const each of all("[data-when]")) each.hidden = !each.dataset.when.split(" ").some((fact) => facts.includes(fact));
  for (const each of all("[data-words]")) setText(each, words[each.dataset.words] ?? "");
  for (const each of all("[data-value]")) each.setAttribute("aria-pressed", each.dataset.value === desk[each.dataset.mapDo]);
  panel.querySelector("[data-value=brush]").disabled = desk.effect === "room";
  panel.dataset.tool = desk.isNaming ? "naming" : desk.tool;
  panel.toggleAttribute("data-has-rooms", hasShapes);
  panel.querySelector("[data-value=point]").hidden = !map.shown;
  part("undo").disabled = !canUndo();
  aimMenu("menu", `menus/map-${map.id}`);
}

onPress("tool", ({ value: tool }) => {
  if (tool === "pins" && !openMap().pins.length) return startNaming();
  chooseTool(tool);
  if (tool === "pins") listRooms();
});
onPress("show", () => {
  perform("map.show", { map: desk.map });
  if (desk.tool === "read") update({ tool: usualTool({ ...openMap(), shown: true }) });
});
onPress("as-players", () => update({ asPlayers: !desk.asPlayers }));
onPress("my-view", () => update({ asPlayers: false }));
onPress("undo", undoLastStep);
onPress("send-anyway", sendAnyway);
onPress("discard", discardAll);
