// On a phone the log is a tab of its own, so its newest entry is repeated under the others.

const latest = document.getElementById("latest");
let copied = null;

function repeatNewest() {
  const copy = document.querySelector("#entries > .entry:last-child")?.cloneNode(true);
  if (!copy) return;
  copy.querySelector(".start")?.remove();
  for (const element of copy.querySelectorAll("[id]")) element.removeAttribute("id");
  const text = `<div id="latest-${copy.id}" class="${copy.className} arrived">${copy.innerHTML}</div>`;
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
