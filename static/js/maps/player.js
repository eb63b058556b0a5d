// A player's map: the one that the GM has put on top, unless they choose another. A tap points.
import { allMaps, findMap, mapOnTop, partyOn } from "./atlas.js";
import { clearBoard, isReady, showMap } from "./board.js";
import { takeUp } from "./gestures.js";
import { onPress, part, showPanelFor } from "./panel.js";
import { pinNear, spotOfPin } from "./pins.js";
import { pointAt, showPointers } from "./pointing.js";
import { allowDragging, boxAround, bringIntoView, isInView, leaflet, refit } from "./view.js";

const LEAST_IN_VIEW = 0.5; // of the map, so that the next rooms are mostly in view when they are revealed

let chosen = null;
let allFog = null; // the open map, while nothing of it is revealed

const openMap = () => findMap(chosen) ?? mapOnTop() ?? allMaps()[0];
const pinWith = (id) => openMap().pins.find((pin) => pin.id === id);

function draw() {
  const map = openMap();
  if (!map) return clearBoard();
  if (map.on_top) chosen = null; // so they go along when the party changes maps
  const wasAllFog = allFog === map.id;
  allFog = map.revealed ? null : map.id;
  showPanelFor(map);
  showMap(map, () => boxAround(openMap()?.revealed, LEAST_IN_VIEW));
  if (wasAllFog && map.revealed) refit(); // there was no view to keep
  followTheParty(map);
  allowDragging();
  offerTheParty();
}

// Only a view that its reader has never moved, and only when the party has walked out of it.
function followTheParty(map) {
  const party = isReady() && partyOn(map);
  if (party && !isInView(spotOfPin(party))) refit();
}

// A view that its reader has chosen stays, so this offers to move it.
function offerTheParty() {
  const party = isReady() && openMap() && partyOn(openMap());
  part("find-party").hidden = !party || isInView(spotOfPin(party));
}

function pointAtPin(pin) {
  bringIntoView(spotOfPin(pin));
  pointAt(openMap().id, spotOfPin(pin));
}

function turnTo(id) {
  chosen = id;
  draw();
}

takeUp({ tap: (spot) => (pinNear(spot) ? pointAtPin(pinNear(spot)) : pointAt(openMap().id, spot)) });
onPress("point", ({ pin }) => pinWith(pin) && pointAtPin(pinWith(pin)));
onPress("follow", ({ pin }) => turnTo(pinWith(pin)?.leads_to));
onPress("find-party", () => bringIntoView(spotOfPin(partyOn(openMap()))));
showPointers(() => openMap()?.id);
leaflet.on("moveend", offerTheParty);
document.addEventListener("map:chosen", ({ detail }) => turnTo(detail));
for (const type of ["table:changed", "map:ready"]) document.addEventListener(type, draw);
draw();
