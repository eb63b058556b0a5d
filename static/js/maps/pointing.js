// Pointing flashes on every screen that has the map open, and is not logged.
import { create, isLost, request } from "../common.js";
import { announce, showReceipt } from "../messages.js";
import { findMap } from "./atlas.js";
import { pinNear } from "./pins.js";
import { iconOf, isOnTheMap, latLngOf, leaflet, nearestInView } from "./view.js";

const FLASH_MS = 3000;

export async function pointAt(mapId, [x, y]) {
  if (!isOnTheMap([x, y])) return;
  const reply = await request(`maps/${mapId}/point`, { method: "POST", body: new URLSearchParams({ x, y }) });
  if (!reply.ok) showReceipt(isLost(reply) ? "The table did not answer." : "Nobody saw that. Try again in a moment.");
}

// `openMap` gives the id of the one in the frame.
export function showPointers(openMap) {
  document.addEventListener("table:pointed", ({ detail: { map, x, y, by } }) => {
    if (map === openMap()) flash([x, y], by);
    else if (findMap(map)) showReceipt(`${by} points at another map: ${findMap(map).name}`);
  });
}

// One that is out of view flashes at the nearest edge, since it may not move the view.
function flash(spot, by) {
  const html = create("span", { className: "pointer" });
  html.append(create("span", { textContent: by }));
  const options = { icon: iconOf(html), interactive: false, keyboard: false, zIndexOffset: 2000 };
  const marker = L.marker(latLngOf(nearestInView(spot)), options).addTo(leaflet);
  setTimeout(() => marker.remove(), FLASH_MS);
  const label = pinNear(spot)?.label;
  announce(`${by} points at ${label || "the map"}`);
}
