// Placing pins. Each room is named in turn and the GM taps where it is; afterwards pins can be dragged and changed.
import { parsed, request } from "../../common.js";
import { allMaps } from "../atlas.js";
import { aimMenu, onPress, say } from "../panel.js";
import { pinNear } from "../pins.js";
import { frame, isOnTheMap, leaflet, pixelsBetween, spotOf } from "../view.js";
import { desk, openMap, update, usualTool } from "./desk.js";
import { onTheirWay } from "./outbox.js";
import { noteStep, perform } from "./steps.js";

const SAME_SPOT_PX = 10; // the two halves of a double tap land this close

const chapters = document.getElementById("map-chapters");
const skipped = new Set(); // sections

let listed = { map: null, rooms: [] }; // every numbered room, pinned or not, in the order of reading
let asked = 0;
let latest = null; // the room that was last pinned in turn, and where

export const hasItsRooms = () => listed.map === desk.map;

// The next room never waits for the table: what is on its way counts as pinned, unless its undoing is too.
export function roomsLeft() {
  const pinned = new Set(allMaps().flatMap(({ pins }) => pins.map(({ section }) => section)));
  for (const { action, params, undoes } of onTheirWay()) {
    if (action === "map.pin") pinned.add(params.section);
    if (undoes?.action === "map.pin") pinned.delete(undoes.params.section);
  }
  return hasItsRooms() ? listed.rooms.filter(({ section }) => !pinned.has(section)) : [];
}

export const roomsToName = () => roomsLeft().filter(({ section }) => !skipped.has(section));

export async function listRooms(page = "") {
  const [nth, map] = [++asked, desk.map];
  listed = { map: null, rooms: [] };
  update();
  const reply = await request(`preview/rooms?${new URLSearchParams({ map, page, pinned_too: true })}`);
  const list = parsed(await reply.text());
  if (nth !== asked) return;
  if (!reply.ok) return couldNotList();
  listed = { map, rooms: [...list.querySelectorAll("[data-section]")].map(({ dataset }) => ({ ...dataset })) };
  chapters.replaceChildren(...list.querySelectorAll("option"));
  chapters.value = chapters.querySelector("[selected]")?.value;
  chapters.hidden = chapters.length < 2;
  update({ isNaming: desk.isNaming && roomsLeft().length > 0 });
}

function couldNotList() {
  if (desk.isNaming) say("The table did not answer, so the rooms cannot be named yet.");
  update({ tool: desk.isNaming ? usualTool(openMap()) : desk.tool });
}

export function startNaming() {
  const isListed = desk.tool === "pins" && hasItsRooms();
  skipped.clear();
  update({ tool: "pins", isNaming: true });
  if (!isListed) listRooms();
}

export function openMenuOf(pinId) {
  aimMenu("pin", `preview/pin?pin=${pinId}`).click();
}

const isSameSpot = (spot, { x, y }) => pixelsBetween(spot, [x, y]) < SAME_SPOT_PX;

// Pinning the next room there would hide one pin under another, and put every later room in the wrong place.
function isASecondTap(spot) {
  const stillStands = latest?.map === desk.map && !roomsLeft().some(({ section }) => section === latest.section);
  return stillStands && isSameSpot(spot, latest);
}

function pinTheNextRoom([x, y]) {
  const [room] = roomsToName();
  if (!room || !isOnTheMap([x, y]) || isASecondTap([x, y])) return;
  latest = { map: desk.map, section: room.section, x, y };
  perform("map.pin", { ...latest }, { room });
}

// For those who cannot drag.
function moveThePin([x, y]) {
  if (!isOnTheMap([x, y])) return;
  perform("pin.edit", { pin: desk.moving, x, y });
  update({ moving: null });
}

function changeOrAdd([x, y]) {
  if (desk.moving) return moveThePin([x, y]);
  const isAwaited = onTheirWay().some(({ params }) => params?.x !== undefined && isSameSpot([x, y], params));
  if (isAwaited) return; // the first half of a double tap has put a pin there
  const pin = pinNear([x, y]);
  if (pin) openMenuOf(pin.id);
  else if (isOnTheMap([x, y])) perform("map.pin", { map: desk.map, x, y }, { wantsItsMenu: true });
}

export const pinningTools = { naming: { tap: pinTheNextRoom }, changing: { tap: changeOrAdd } };

onPress("name-rooms", startNaming);
onPress("move", ({ pin }) => {
  update({ tool: "pins", moving: pin });
  frame.focus();
});
onPress("stop-naming", () => update({ tool: usualTool(openMap()) }));
onPress("skip", () => {
  const [room] = roomsToName();
  if (!room) return;
  skipped.add(room.section);
  noteStep(() => skipped.delete(room.section));
});
chapters.addEventListener("change", () => listRooms(chapters.value));

document.addEventListener("map:pin-moved", ({ detail: { pin, spot: [x, y] } }) => perform("pin.edit", { pin, x, y }));
document.addEventListener("map:taken", ({ detail: { wantsItsMenu, receipt } }) => {
  const isStillWanted = desk.tool === "pins" && !document.querySelector("dialog[open]");
  if (wantsItsMenu && isStillWanted) openMenuOf(receipt.created[0]);
});
frame.addEventListener("contextmenu", (event) => {
  const pin = pinNear(spotOf(leaflet.mouseEventToLatLng(event)));
  if (!pin || event.defaultPrevented) return;
  event.preventDefault();
  openMenuOf(pin.id);
});
