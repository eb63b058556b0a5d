// Going from room to room: reading one, entering one, and keeping to the map of the room that is being read.
import { openPlace } from "../../reader.js";
import { allMaps, mapOfTheParty, partyOn } from "../atlas.js";
import { makeWayForText, onPress } from "../panel.js";
import { pinNear, spotOfPin } from "../pins.js";
import { pointAt } from "../pointing.js";
import { bringIntoView } from "../view.js";
import { desk, isWalking, openMap, pinWith, turnTo, update, usualTool } from "./desk.js";
import { onTheirWay } from "./outbox.js";
import { openMenuOf } from "./pinning.js";
import { perform } from "./steps.js";

const DOUBLE_TAP_MS = 500;

let isOpenedByAPin = false;
let partysMap = mapOfTheParty()?.id;
let followedAt = -Infinity;

export const isBeingRead = ({ section }) => Boolean(section && document.getElementById(`block-${section}-0`));

function openTextOf(pin) {
  if (!pin.section) return;
  makeWayForText();
  isOpenedByAPin = true;
  openPlace({ page: pin.page, section: pin.section });
}

// A pin with both a text and a way on shows its text first.
function read(pin) {
  if (pin.leads_to && (!pin.section || isBeingRead(pin))) turnTo(pin.leads_to, "read");
  else if (pin.section) openTextOf(pin);
  else openMenuOf(pin.id);
}

// The second half of a double tap finds the party there already, or else on another map.
function enter(pin) {
  if (performance.now() - followedAt < DOUBLE_TAP_MS) return;
  const onItsWay = onTheirWay().findLast(({ action }) => ["map.enter", "undo"].includes(action));
  const isThere = (onItsWay ? onItsWay.params.pin : openMap().party) === pin.id;
  const left = partyOn(openMap());
  if (!isThere) perform("map.enter", { map: desk.map, pin: pin.id }, { undo: () => left && openTextOf(left) });
  else if (!onItsWay && pin.leads_to && !pin.section) goOn();
  openTextOf(pin);
}

const goOn = () => perform("map.enter", { map: desk.map, pin: openMap().party, onward: true });

// Whoever or whatever took it to another map: a tap, another GM or an undo.
function followTheParty() {
  const wasOpen = partysMap === desk.map;
  partysMap = mapOfTheParty()?.id;
  if (!wasOpen || !partysMap || partysMap === desk.map || !isWalking()) return;
  followedAt = performance.now();
  turnTo(partysMap, desk.tool);
}

function point(spot) {
  pointAt(desk.map, spot);
  update({ tool: usualTool(openMap()) }); // so that the next tap on a pin gives no hidden room away
}

const onAPin = (handle) => ({ tap: (spot) => pinNear(spot) && handle(pinWith(pinNear(spot).id)) });

export const walkingTools = { read: onAPin(read), enter: onAPin(enter), point: { tap: point } };

for (const [name, handle] of Object.entries({ read, enter, point: (pin) => pointAt(desk.map, spotOfPin(pin)) })) {
  onPress(name, ({ pin: id }) => {
    if (!pinWith(id)) return;
    bringIntoView(spotOfPin(pinWith(id)));
    handle(pinWith(id));
  });
}

onPress("go-on", goOn);
document.addEventListener("table:changed", followTheParty);

document.addEventListener("reader:turned", ({ detail: { book } }) => {
  const wasByAPin = isOpenedByAPin;
  isOpenedByAPin = false;
  if (wasByAPin || !openMap() || !isWalking()) return;
  const maps = [openMap(), ...allMaps()];
  const itsMap = maps.find((map) => map.pins.some(isBeingRead)) ?? maps.find((map) => map.books.includes(book));
  const ofNoBook = book && maps.find((map) => !map.books.length); // such as the region's
  turnTo((itsMap || ofNoBook)?.id);
});
