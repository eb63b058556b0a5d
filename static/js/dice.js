// Rolling: the dice box, the odds on buttons, and a roll's options.
import { create, isVisible } from "./common.js";
import { preference } from "./edits.js";
import { closeMenu } from "./menus.js";

// The dice box: building a roll by tapping, and bringing back earlier ones.

const MOST_EARLIER = 12;
const DICE_AND_NUMBER = /^(.*?)((?:^|[+-])\d+)?$/s;
const form = document.getElementById("dice-form");
const field = document.getElementById("dice-text");
const reading = document.getElementById("dice-reading");
const storageKey = `rolls:${location.pathname}`;

const earlier = () => JSON.parse(localStorage.getItem(storageKey)) ?? [];
let recalled = -1; // how far back the arrow keys have gone
let draft = ""; // what was in the field before they did

function write(text, box = field) {
  box.value = text;
  box.dispatchEvent(new Event("input", { bubbles: true }));
}

// Both keep a number at the end of the text, so that taps in any order give "2d6+d8+1".
function withDie(text, die) {
  const [, dice, number] = text.match(DICE_AND_NUMBER);
  const same = new RegExp(`(^|\\+)(\\d*)${die}(?=$|[+-])`);
  const added = same.test(dice)
    ? dice.replace(same, (_, plus, count) => `${plus}${Number(count || 1) + 1}${die}`)
    : `${dice}${dice && "+"}${die}`;
  return withNumber(added, Number(number ?? 0));
}

function withNumber(text, step) {
  const [, dice, number] = text.match(DICE_AND_NUMBER);
  const sum = Number(number ?? 0) + step;
  return sum ? `${dice}${dice && sum > 0 ? "+" : ""}${sum}` : dice;
}

function tapped({ target }) {
  const { addDie, addNumber, clear } = target.dataset;
  const text = field.value.trim();
  // Only the server can tell where the dice end and the label begins.
  const lastTail = reading.querySelector("[data-tail]")?.dataset.tail ?? "";
  const tail = text.endsWith(lastTail) ? lastTail : "";
  const dice = text.slice(0, text.length - tail.length);
  if (addDie) write(withDie(dice, addDie) + tail);
  if (addNumber) write(withNumber(dice, Number(addNumber)) + tail);
  if (clear !== undefined) write("");
}

function recall(event) {
  const step = { ArrowUp: 1, ArrowDown: -1 }[event.key];
  if (!step) return;
  event.preventDefault();
  if (recalled < 0) draft = field.value;
  recalled = Math.max(-1, Math.min(recalled + step, earlier().length - 1));
  write(earlier()[recalled] ?? draft);
}

function remember(text) {
  localStorage.setItem(storageKey, JSON.stringify([...new Set([text, ...earlier()])].slice(0, MOST_EARLIER)));
  recalled = 0;
}

function showEarlier() {
  const buttons = earlier().map((text) => create("button", { type: "button", textContent: text }));
  for (const button of buttons) {
    button.addEventListener("click", () => {
      write(button.textContent);
      closeMenu();
    });
  }
  document.getElementById("earlier-rolls").replaceChildren(...buttons);
  const toSave = document.querySelector("#save-roll [name^=expression]");
  if (toSave) write(field.value, toSave);
}

if (form) {
  form.addEventListener("click", tapped);
  field.addEventListener("keydown", recall);
  field.addEventListener("input", ({ isTrusted }) => isTrusted && (recalled = -1));
  // The text outlasts a reload.
  reading.addEventListener("htmx:after:init", () => field.value && reading.dispatchEvent(new Event("refresh")));
  document.addEventListener("menu:opened", ({ detail: { id } }) => id === "more-rolls" && showEarlier());
  document.addEventListener("action:done", ({ detail: tap }) => {
    const wasTyped = tap.form === form && !tap.control.matches("button[name]");
    if (wasTyped) remember(field.value.trim());
  });
}

// Odds on the buttons. Those in sight are asked about in one request, whenever the table or their options change.

const MAX_BUTTONS_ASKED = 40;
const known = new WeakMap(); // button -> what was last asked about it, and the server's caption
let version = 0; // of the table
let isDue = false;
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
  const seen = new Set(markedIn(document).filter(inSight)); // asked first, or each button would lay out the page again
  new Set(due.map(({ button }) => button.form)).forEach((form) => form && drawOdds(form, seen));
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

function drawOdds(form, seen) {
  const alike = new Map(); // odds in full -> the buttons that have them
  for (const button of markedIn(form)) {
    const { brief = "", detail } = known.get(button) ?? {};
    const odds = button.querySelector(".odds");
    odds.classList.remove("stale");
    if (detail && seen.has(button)) alike.set(detail, [...(alike.get(detail) ?? []), button.firstChild.textContent.trim()]);
    const text = brief && odds.matches(".named") ? `· ${brief}` : brief;
    if (odds.textContent !== text) odds.textContent = text;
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

// After the next frame, so that a roll is painted first.
function soon() {
  if (isDue) return;
  isDue = true;
  requestAnimationFrame(() => setTimeout(refreshWhatIsDue, 50));
}

function refreshWhatIsDue() {
  isDue = false;
  refresh();
}

// Figures for the options as they were fade until the new ones arrive.
document.addEventListener("edited", ({ target }) => {
  for (const button of target.form ? markedIn(target.form) : []) {
    known.delete(button);
    button.querySelector(".odds").classList.add("stale");
  }
});
document.addEventListener("table:changed", () => version++);
for (const type of ["htmx:after:swap", "edited", "toggle", "visibilitychange"]) document.addEventListener(type, soon, true);
// A tap may uncover buttons. One that acts is followed by a swap.
document.addEventListener("click", ({ target }) => target.closest("form[hx-post] button:not([type=button])") || soon(), true);
addEventListener("resize", soon);
soon();

// The summary of a roll's options always says which are set.

const isTick = (control) => ["checkbox", "radio"].includes(control.type);

function summarize() {
  for (const summary of document.querySelectorAll("[data-summary]:not([hx-ignore] *)")) {
    const said = [...summary.closest("details").querySelectorAll("[data-says]")]
      .filter((control) => (isTick(control) ? control.checked : control.value))
      .map((control) => control.dataset.says.replace("{}", control.value));
    const text = said.join(" · ") || "Options";
    if (summary.textContent !== text) summary.textContent = text;
    summary.classList.toggle("set", said.length > 0);
  }
}

for (const type of ["edited", "edits:shown", "preferences:shown"]) document.addEventListener(type, summarize);
// Opened low on a phone, they would unfold out of sight.
document.addEventListener("click", ({ target }) => {
  const options = target.closest("summary")?.closest(".options, .odds-detail");
  if (options && !options.open) requestAnimationFrame(() => options.scrollIntoView({ block: "nearest" }));
});
// Enter would press the form's first button, which here is a roll that nobody chose.
document.addEventListener("keydown", (event) => {
  if (event.key === "Enter" && event.target.matches(".options input")) event.preventDefault();
});
summarize();

// Two choices that hold for every control that rolls: who sees the roll, and whether the dice are real ones.

const reminder = document.getElementById("roll-mode"); // only the table page has the choices
const audience = () => reminder && preference("visibility");
const byHand = () => preference("real_dice") === "true" && document.querySelector("[data-real-dice-allowed]");

export function addRollChoices({ action, body }) {
  if (!action.startsWith("do/")) return;
  if (audience()) body.set("roll_visibility", audience());
  if (audience() && action === "do/say" && !body.has("to.0")) body.set("to.0", "gm");
  if (byHand()) body.set("ask_for_faces", "true");
}

function remind() {
  if (!reminder) return;
  const modes = [audience() && `${audience()} rolls and talk`, byHand() && "real dice"].filter(Boolean).join(", ");
  if (reminder.textContent !== modes) reminder.textContent = modes;
  reminder.hidden = !modes;
}

for (const type of ["preferences:shown", "table:changed"]) document.addEventListener(type, remind);
