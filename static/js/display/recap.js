// The recap that the display shows from the end of an evening until play begins again.
import { draw, isLost, request } from "../common.js";

const REFRESH_MS = 10_000; // the GM's edits to a recap reach no stream

const place = document.getElementById("previously");
const evening = () => document.querySelector("[data-evening]")?.dataset.evening; // a session, or its end

// The recap gives way as soon as the GM puts something else on the display, which may leave no line in its log.
const underneath = () =>
  [...document.querySelectorAll("#on-show, [data-map]")].map(({ dataset }) => dataset.showing ?? dataset.map).join();

let covered = null;
let askedIn = null; // the evening in which the display last asked
let timer = null;
let asking = 0; // so that only the newest reply counts

async function refresh() {
  clearTimeout(timer);
  if (askedIn === evening() && underneath() !== covered) putAway();
  if (askedIn === evening() && !place.hasChildNodes()) return;
  const asked = ++asking;
  const reply = await request("previously");
  if (asked !== asking) return;
  timer = setTimeout(refresh, REFRESH_MS);
  if (isLost(reply)) return;
  askedIn = evening();
  covered = underneath();
  if (reply.status === 204) putAway();
  else if (reply.ok) await draw(place, await reply.text());
}

function putAway() {
  asking += 1;
  place.replaceChildren();
}

document.addEventListener("table:changed", refresh);
refresh();
