// The invite's code, while the table gathers. The server gives it only to a browser in which a GM is seated.
import { draw, isLost, request } from "../common.js";

const REFRESH_MS = 10_000; // closing or renewing the invite reaches no display's stream

const place = document.getElementById("invite");
let timer = null;
let isGathering = false;

async function refresh() {
  const reply = await request("invite");
  if (!isGathering) return;
  clearTimeout(timer);
  timer = setTimeout(refresh, REFRESH_MS);
  if (reply.status === 200) await draw(place, await reply.text());
  else if (!isLost(reply)) place.replaceChildren();
}

export function offerInvite(isWanted) {
  if (isWanted === isGathering) return;
  isGathering = isWanted;
  clearTimeout(timer);
  if (isWanted) refresh();
  else place.replaceChildren();
}
