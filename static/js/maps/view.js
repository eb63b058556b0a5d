// The part of a map that is in view. Leaflet pans and zooms it. A view that its reader has chosen is kept.
// A spot is [x, y] and a box is [left, top, right, bottom], all from 0 to 1 as in the rules.
import { thisTab } from "../common.js";

const LONG_SIDE = 100; // of any map, in Leaflet's units, which are pixels at zoom 0
const MARGIN_PX = 12;
const SCROLL_BAR_PX = 20;
const STILL_SCROLLING_MS = 400;
export const WHOLE_MAP = [0, 0, 1, 1];

export const frame = document.getElementById("map-frame");
export const leaflet = L.map(frame, {
  crs: L.CRS.Simple,
  center: [0, 0],
  zoom: 1,
  minZoom: 0.5,
  maxZoom: 7,
  zoomSnap: 0,
  zoomDelta: 0.6,
  zoomAnimation: false, // during which Leaflet would ignore a finger
  bounceAtZoomLimits: false,
  trackResize: false,
  tapHold: false,
  boxZoom: false,
  doubleClickZoom: false,
  zoomControl: false,
  attributionControl: false,
});
export const size = { width: LONG_SIDE, height: LONG_SIDE };

let mapId = null;
let home = () => WHOLE_MAP; // the box to show until the reader chooses another
let placedAtHeight = 0;
let isPlacing = false;
let isDrawing = false;
let lastWidth = 0;

const clamped = (part) => Math.min(Math.max(part, 0), 1);
const chosenBox = () => thisTab.get(`view of ${mapId}`);

export const latLngOf = ([x, y]) => L.latLng(-y * size.height, x * size.width);
export const boundsOf = ([left, top, right, bottom]) => L.latLngBounds(latLngOf([left, top]), latLngOf([right, bottom]));
export const spotOf = ({ lat, lng }) => [lng / size.width, -lat / size.height];
const boxOf = (bounds) => [...spotOf(bounds.getNorthWest()), ...spotOf(bounds.getSouthEast())];
export const onTheMap = (spot) => spot.map(clamped);
export const isOnTheMap = (spot) => spot.every((part) => part === clamped(part));
export const isInView = (spot) => leaflet.getBounds().contains(latLngOf(spot));
export const pixelOf = (spot) => leaflet.project(latLngOf(spot));
export const pixelsBetween = (one, other) => pixelOf(one).distanceTo(pixelOf(other));

// It has no size of its own, so that its element can be centred on the spot.
export const iconOf = (html) => L.divIcon({ html, className: "map-mark", iconSize: [0, 0] });

export function nearestInView([x, y]) {
  const [left, top, right, bottom] = boxOf(leaflet.getBounds().pad(-0.02));
  return [Math.min(Math.max(x, left), right), Math.min(Math.max(y, top), bottom)];
}

// Around what is revealed, and never so close that one small room is a blur.
export function boxAround(revealed, least) {
  const [left, top, right, bottom] = revealed ?? WHOLE_MAP;
  const across = Math.max(least - (right - left), 0) / 2;
  const down = Math.max(least - (bottom - top), 0) / 2;
  return [left - across, top - down, right + across, bottom + down];
}

export function turnTo(id, { naturalWidth, naturalHeight }, itsHome) {
  const scale = LONG_SIDE / Math.max(naturalWidth, naturalHeight);
  Object.assign(size, { width: naturalWidth * scale, height: naturalHeight * scale });
  mapId = id;
  home = itsHome;
  place();
}

export function goHome() {
  thisTab.delete(`view of ${mapId}`);
  place();
}

export const refit = () => chosenBox() || place();

export function bringIntoView(spot) {
  if (!isInView(spot)) leaflet.panTo(latLngOf(spot), { animate: false });
}

const noteChoice = () => frame.closest(".map-panel")?.toggleAttribute("data-moved", Boolean(chosenBox()));

export function place() {
  noteChoice();
  if (!frame.clientWidth) return; // it is placed when it comes into sight
  placedAtHeight = frame.clientHeight;
  const margin = chosenBox() ? 0 : MARGIN_PX;
  unchosen(() => {
    leaflet.stop().invalidateSize({ pan: false });
    leaflet.fitBounds(boundsOf(chosenBox() ?? home()), { animate: false, padding: [margin, margin] });
  });
}

function unchosen(move) {
  isPlacing = true;
  move();
  isPlacing = false;
}

leaflet.on("moveend", () => {
  allowDragging();
  if (isPlacing) return;
  const middle = spotOf(leaflet.getCenter());
  if (!isOnTheMap(middle)) unchosen(() => leaflet.panTo(latLngOf(onTheMap(middle)), { animate: false }));
  thisTab.set(`view of ${mapId}`, boxOf(leaflet.getBounds()));
  noteChoice();
});

// A new height or a scroll bar is mostly someone else's doing, such as a prompt, and leaves the map where it is.
// But one that was fitted to a far lower frame would stay small.
new ResizeObserver(() => {
  const hasOutgrownIt = !chosenBox() && frame.clientHeight > 1.4 * placedAtHeight;
  if (Math.abs(frame.clientWidth - lastWidth) > SCROLL_BAR_PX || hasOutgrownIt || frame.closest(".on-display")) place();
  else unchosen(() => leaflet.invalidateSize({ pan: false }));
  lastWidth = frame.clientWidth;
}).observe(frame);

export function setDrawing(draws) {
  isDrawing = draws;
  frame.classList.toggle("drawn-on", draws);
  allowDragging();
}

// While there is nothing more of the map to pull into view, one finger scrolls the page.
export function allowDragging() {
  const scrollsThePage =
    matchMedia("(pointer: coarse)").matches && frame.closest(".column") && leaflet.getBounds().contains(boundsOf(home()));
  if (isDrawing || scrollsThePage) leaflet.dragging.disable();
  else leaflet.dragging.enable();
}

// A map that slides under the pointer does not take the wheel from the page.
let scrolledAt = -Infinity;
addEventListener("scroll", ({ target, timeStamp }) => target.contains(frame) && (scrolledAt = timeStamp), true);
frame.parentElement.addEventListener(
  "wheel",
  (event) => event.timeStamp - scrolledAt < STILL_SCROLLING_MS && event.stopPropagation(),
  { capture: true, passive: true },
);
