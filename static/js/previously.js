// The recap on which an evening opens. A seat's page loads this when one is due; the table display always does.
import { draw, isLost, request, thisDevice } from "./common.js";

const REFRESH_MS = 10_000; // the GM's edits to a recap reach no stream
// By then play has moved on. The GM makes those entries, so has done reading, and needs the room for the party.
const ENTRIES_UNTIL_PUT_AWAY = document.body.classList.contains("gm") ? 4 : 20;

const place = document.getElementById("previously");
const isDisplay = document.body.dataset.screen === "display";
const evening = () => document.querySelector("[data-evening]")?.dataset.evening; // on the display: a session, or its end
const arrivals = () => document.querySelectorAll("#entries > .arrived").length;

// The recap gives way as soon as the GM puts something else on the display, which may leave no line in its log.
const underneath = () =>
  [...document.querySelectorAll("#on-show, [data-map]")].map(({ dataset }) => dataset.showing ?? dataset.map).join();

let covered = null;
let askedIn = null; // the evening in which the display last asked
let arrivalsAtFirst = null;
let timer = null;
let asking = 0; // so that only the newest reply counts

const isWanted = () => (isDisplay ? place.hasChildNodes() || askedIn !== evening() : thisDevice.get("recap due"));

export async function refresh() {
  clearTimeout(timer);
  arrivalsAtFirst ??= arrivals();
  if (!isDisplay && arrivals() - arrivalsAtFirst > ENTRIES_UNTIL_PUT_AWAY) putAway();
  if (isDisplay && askedIn === evening() && underneath() !== covered) putAway();
  if (!isWanted()) return;
  const asked = ++asking;
  const since = thisDevice.get("recap due")?.since?.replace("entry-", "") ?? "";
  const reply = document.hidden && !isDisplay ? null : await request(`previously?${new URLSearchParams({ since })}`);
  if (asked !== asking) return;
  timer = setTimeout(refresh, REFRESH_MS);
  if (!reply || isLost(reply)) return;
  askedIn = evening();
  covered = underneath();
  if (reply.status === 204) putAway();
  else if (reply.ok) await draw(place, await reply.text());
}

function putAway() {
  asking += 1;
  arrivalsAtFirst = null;
  thisDevice.delete("recap due");
  place.replaceChildren();
}

place.addEventListener("click", ({ target }) => target.closest("[data-put-away]") && putAway());

if (isDisplay) {
  document.addEventListener("table:changed", refresh);
  refresh();
}
