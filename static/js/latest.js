// On a phone the log is a tab of its own, so its newest entry is repeated under the others.

const latest = document.getElementById("latest");
const SETBACK_STAYS_FOR = 5; // entries
let copied = null;

// When everyone rolls at once, your failure is not the newest entry for long. A line keeps it within reach.
function setback() {
  const earlier = [...document.querySelectorAll("#entries > .entry")].slice(-1 - SETBACK_STAYS_FOR, -1);
  const entry = earlier.findLast((entry) => entry.querySelector(".offers") && entry.querySelector(".headline .bad"));
  if (!entry) return "";
  const verdict = entry.querySelector(".headline .bad");
  const deed = document.createElement("span");
  deed.textContent = entry.querySelector(".headline").firstChild.textContent;
  return `<button type="button" id="setback-${entry.id}" class="setback" popovertarget="tucked-away" hx-target="#tucked-away-offers"
    hx-get="offers/${entry.id.replace("entry-", "")}">${deed.outerHTML} ${verdict.outerHTML} <b>Change…</b></button>`;
}

function repeatNewest() {
  const copy = document.querySelector("#entries > .entry:last-child")?.cloneNode(true);
  if (!copy) return;
  copy.querySelector(".start")?.remove();
  for (const element of copy.querySelectorAll("[id]")) element.removeAttribute("id");
  const text = `${setback()}<div id="latest-${copy.id}" class="${copy.className} arrived">${copy.innerHTML}</div>`;
  if (text === copied) return;
  copied = text;
  htmx.swap({ text, sourceElement: latest, target: latest, swap: "innerMorph" });
}

if (latest) {
  document.addEventListener("htmx:after:swap", ({ detail: { ctx } }) => ctx.sourceElement === document.body && repeatNewest());
  repeatNewest();
  // Or the next entry's menu would open on this one's buttons.
  document.getElementById("tucked-away").addEventListener("beforetoggle", ({ newState }) => {
    if (newState === "closed") document.getElementById("tucked-away-offers").replaceChildren();
  });
}
