// The GM's map as it is drawn: the whole picture under a veil, or else just what the players see.
import { create } from "../../common.js";
import { isReady, showMap } from "../board.js";
import { Picture } from "../picture.js";
import { WHOLE_MAP, iconOf, latLngOf, leaflet } from "../view.js";
import { desk } from "./desk.js";
import { onTheirWay } from "./outbox.js";
import { showShapes } from "./shapes.js";
import { isBeingRead } from "./walking.js";

const veil = new Picture({ className: "map-veil", zIndex: 2 });
const erasers = L.layerGroup().addTo(leaflet);
let erasable = ""; // the ids of the blots that have one

const ofKind = (kind) => (shape) => ({ ...shape, kind });

export function showLayers(map) {
  const letters = onTheirWay();
  const isWhole = !desk.asPlayers;
  if (isWhole) showMap({ ...map, pins: pinsOnceDrawn(map, letters) }, () => WHOLE_MAP, `picture=${map.picture}`);
  else showMap({ ...map, pins: playersPins(map) }, () => WHOLE_MAP, `as=players&version=${map.version}`);

  if (isWhole && isReady()) veil.show(`maps/${map.id}/fog?version=${map.version}`);
  else veil.clear();
  veil.fitToTheMap();

  const shows = isWhole && isReady();
  const rooms = shows && ["fog", "pins"].includes(desk.tool) ? map.pins.filter(({ points }) => points.length) : [];
  const strokes = letters.filter(({ shape, params }) => shape && params.map === map.id);
  showShapes("rooms", rooms.map(ofKind("room")));
  showShapes("blots", shows ? map.blots.map(ofKind("blot")) : []);
  showShapes("on their way", strokes.map(({ shape }) => shape).map(ofKind("on-its-way")));
  showErasers(shows && desk.tool === "fog" && desk.effect === "blot" ? map.blots : []);
}

// With those that are on their way already in their places.
function pinsOnceDrawn(map, letters) {
  let pins = map.pins.map((pin) => ({ ...pin, isBeingRead: isBeingRead(pin), caption: pin.number ? "" : pin.label }));
  for (const { action, params, key, room, undoes } of letters) {
    const { x, y } = params;
    const isNewHere = action === "map.pin" && params.map === map.id;
    if (isNewHere) pins.push({ id: key, x, y, number: "", label: "", ...room, isOnItsWay: true });
    if (action === "pin.edit" && x !== undefined) pins = pins.map((pin) => (pin.id === params.pin ? { ...pin, x, y } : pin));
    if (undoes) pins = pins.filter(({ id }) => id !== undoes.key);
  }
  return pins;
}

function playersPins({ pins }) {
  return pins.filter(({ shown }) => shown).map((pin) => ({ ...pin, label: pin.public_label, leads_to: null }));
}

function showErasers(blots) {
  const ids = blots.map(({ id }) => id).join();
  if (ids === erasable) return;
  erasable = ids;
  erasers.clearLayers();
  for (const { id, points } of blots) {
    const html = create("button", { type: "button", className: "eraser", textContent: "×", title: "Remove this blot" });
    html.setAttribute("aria-label", html.title);
    Object.assign(html.dataset, { mapDo: "unblot", blot: id });
    erasers.addLayer(L.marker(latLngOf(points[0]), { icon: iconOf(html), keyboard: false, zIndexOffset: 1500 }));
  }
}
