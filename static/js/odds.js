// Odds on the buttons. Those in sight are asked about in one request, whenever the table or their options change.
import { create, isVisible } from "./dom.js";

const MAX_BUTTONS_ASKED = 40;
const known = new WeakMap(); // button -> what was last asked about it, and the server's caption
let version = 0; // of the table
let timer = null;
let asking = false;

const markedIn = (root) => [...root.querySelectorAll("button:has(.odds)")];
const inSight = (button) => button.matches(":enabled") && isVisible(button);

function press(button) {
  const { form } = button;
  return {
    action: form.getAttribute("hx-post").match(/do\/([^?]*)/)[1],
    fields: [...new FormData(form), ...(button.name ? [[button.name, button.value]] : [])],
    detail: form.querySelector(".odds-detail[open]") !== null,
  };
}

async function refresh() {
  const streamYetToSpeak = document.body.dataset.page && !version; // and then it would all be asked again
  if (asking || streamYetToSpeak || document.hidden) return;
  const due = markedIn(document)
    .filter(inSight)
    .map((button) => ({ button, asked: JSON.stringify([version, press(button)]) }))
    .filter(({ button, asked }) => known.get(button)?.asked !== asked)
    .slice(0, MAX_BUTTONS_ASKED);
  if (!due.length) return;
  asking = true;
  const captions = await ask(due.map(({ button }) => press(button)));
  asking = false;
  // With no answer a button goes blank: an old figure would pass for a present one.
  due.forEach(({ button, asked }, index) => known.set(button, { asked, ...captions[index] }));
  new Set(due.map(({ button }) => button.form)).forEach((form) => form && draw(form));
  refresh();
}

async function ask(buttons) {
  const request = { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify({ buttons }) };
  try {
    const reply = await fetch("dice/odds", request);
    return reply.ok ? await reply.json() : [];
  } catch {
    return [];
  }
}

function draw(form) {
  const alike = new Map(); // odds in full -> the buttons that have them
  for (const button of markedIn(form)) {
    const { brief = "", detail } = known.get(button) ?? {};
    const odds = button.querySelector(".odds");
    odds.classList.remove("stale");
    if (detail && inSight(button)) alike.set(detail, [...(alike.get(detail) ?? []), button.firstChild.textContent.trim()]);
    odds.textContent = brief && odds.matches(".named") ? `· ${brief}` : brief;
    if (detail) button.setAttribute("aria-description", detail);
    else button.removeAttribute("aria-description");
  }
  const panel = form.querySelector(".odds-detail");
  if (!panel) return;
  const lines = [...alike].flatMap(([detail, names]) => [element("dt", names.join(", ")), element("dd", detail)]);
  panel.classList.toggle("blank", !lines.length);
  panel.querySelector("dl").replaceChildren(...lines);
}

const element = (tag, textContent) => create(tag, { textContent });

function soon() {
  timer ??= setTimeout(() => {
    timer = null;
    refresh();
  }, 50);
}

// Figures for the options as they were fade until the new ones arrive.
document.addEventListener("edited", ({ target }) => {
  for (const button of target.form ? markedIn(target.form) : []) {
    known.delete(button);
    button.querySelector(".odds").classList.add("stale");
  }
});
document.addEventListener("table:changed", () => version++);
for (const type of ["htmx:after:swap", "edited", "toggle", "click", "visibilitychange"]) document.addEventListener(type, soon, true);
addEventListener("resize", soon);
soon();
