// The pins on a map, and the party's marker.
import { create, emit } from "../common.js";
import { iconOf, latLngOf, leaflet, onTheMap, pixelsBetween, spotOf } from "./view.js";

const REACH_PX = 24;

const markers = new Map(); // by the pin's id
const drawnFrom = new WeakMap(); // so that a roll does not redraw three hundred markers
let pins = [];
let held = null; // the marker that is being dragged
let areMovable = false;

export const spotOfPin = ({ x, y }) => [x, y];

// Pins can lie closer together than a finger is wide, so a tap means the nearest.
export function pinNear(spot) {
  const distance = (pin) => pixelsBetween(spot, spotOfPin(pin));
  const near = pins.filter((pin) => !pin.isOnItsWay && distance(pin) <= REACH_PX);
  return near.sort((one, other) => distance(one) - distance(other))[0];
}

export function showPins(map) {
  pins = map.pins;
  const ids = new Set(pins.map(({ id }) => id));
  for (const [id, marker] of markers) {
    if (ids.has(id)) continue;
    marker.remove();
    markers.delete(id);
  }
  for (const pin of pins) draw(markers.get(pin.id) ?? newMarker(pin), pin, pin.id === map.party);
}

export function letPinsMove(movable) {
  areMovable = movable;
  for (const pin of pins) allowDragging(markers.get(pin.id), pin);
}

function allowDragging({ dragging }, pin) {
  if (areMovable && !pin.isOnItsWay) dragging.enable();
  else dragging.disable();
}

function newMarker(pin) {
  // No stop for the Tab key: the list of pins is, and twenty would stand between the map and the text.
  const html = create("button", { type: "button", className: "pin", tabIndex: -1 });
  html.dataset.pin = pin.id;
  const marker = L.marker(latLngOf(spotOfPin(pin)), { icon: iconOf(html), keyboard: false }).addTo(leaflet);
  marker.on("dragstart", () => {
    held = marker;
    emit("map:pin-held");
  });
  marker.on("dragend", () => {
    held = null;
    emit("map:pin-moved", { pin: pin.id, spot: onTheMap(spotOf(marker.getLatLng())) });
  });
  markers.set(pin.id, marker);
  return marker;
}

function draw(marker, pin, hasParty) {
  const facts = JSON.stringify([pin, hasParty, latLngOf(spotOfPin(pin))]);
  if (facts === drawnFrom.get(marker)) return;
  drawnFrom.set(marker, facts);
  const button = marker.getElement().firstElementChild;
  const name = pin.label || pin.number || "A place";
  const state = hasParty ? ", where the party is" : pin.visited ? ", visited" : "";
  button.textContent = pin.number || (pin.leads_to ? "↗" : "");
  button.title = name;
  button.setAttribute("aria-label", name + state);
  button.dataset.caption = pin.caption ?? (pin.label === pin.number ? "" : pin.label.replace(`${pin.number}. `, ""));
  button.classList.toggle("visited", Boolean(pin.visited));
  button.classList.toggle("party", hasParty);
  button.classList.toggle("leads-on", Boolean(pin.leads_to));
  button.classList.toggle("being-read", Boolean(pin.isBeingRead));
  button.classList.toggle("on-its-way", Boolean(pin.isOnItsWay));
  marker.setZIndexOffset(hasParty ? 1000 : 0);
  if (marker !== held) marker.setLatLng(latLngOf(spotOfPin(pin)));
  allowDragging(marker, pin);
}
