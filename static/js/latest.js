// On a phone the log is a tab of its own, so its newest entry is repeated under the others.
import { draw } from "./dom.js";

const latest = document.getElementById("latest");
const SETBACK_STAYS_FOR = 5; // entries
const MAX_OFFERS_SHOWN = 4; // more would crowd out the entry that they are about
let copied = null;

const opensOffers = (entry) => `data-menu="offers" data-url="offers/${entry.id.replace("entry-", "")}" aria-haspopup="dialog"`;

// When everyone rolls at once, your failure is not the newest entry for long. A line keeps it within reach.
function setback() {
  const earlier = [...document.querySelectorAll("#entries > .entry")].slice(-1 - SETBACK_STAYS_FOR, -1);
  const entry = earlier.findLast((entry) => entry.querySelector(".offers") && entry.querySelector(".headline .bad"));
  if (!entry) return "";
  const verdict = entry.querySelector(".headline .bad");
  const deed = document.createElement("span");
  deed.textContent = entry.querySelector(".headline").firstChild.textContent;
  return `<button type="button" id="setback-${entry.id}" class="setback" ${opensOffers(entry)}>
    ${deed.outerHTML} ${verdict.outerHTML} <b>Change…</b></button>`;
}

function repeatNewest() {
  const copy = document.querySelector("#entries > .entry:last-child")?.cloneNode(true);
  if (!copy) return;
  copy.querySelector(".start")?.remove();
  if (copy.querySelectorAll(".offer").length > MAX_OFFERS_SHOWN) {
    copy.querySelector(".entry-offers").innerHTML = `<button type="button" class="quiet small" ${opensOffers(copy)}>Change this roll…</button>`;
  }
  for (const element of copy.querySelectorAll("[id]")) element.removeAttribute("id");
  const text = `${setback()}<div id="latest-${copy.id}" class="${copy.className} arrived">${copy.innerHTML}</div>`;
  if (text === copied) return;
  copied = text;
  draw(latest, text);
}

if (latest) {
  document.addEventListener("table:changed", repeatNewest);
  repeatNewest();
}
