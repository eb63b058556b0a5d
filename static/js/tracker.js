// The GM's tracker: keys for the common commands, dragging the order, and keeping the turn in sight.
import { isVisible } from "./common.js";
import { preference } from "./edits.js";
import { closeMenu } from "./menus.js";

const visible = (selector) => [...document.querySelectorAll(selector)].filter(isVisible);

// Speech input and a stray finger type letters too, so the keys can be turned off.
const hasKeys = () => document.body.matches(".gm[data-screen=table]") && preference("shortcuts") !== "false";
const showKeys = () => document.body.classList.toggle("keys-off", !hasKeys());
document.addEventListener("preferences:shown", showKeys);
showKeys();

document.addEventListener("keydown", (event) => {
  if (!hasKeys()) return;
  const typing = event.target.closest("input, textarea, select") || document.querySelector("dialog[open]");
  if (typing || event.ctrlKey || event.metaKey || event.altKey || event.repeat) return;
  const key = event.key.toLowerCase();
  if (key === "r") document.querySelector(".folded > details")?.setAttribute("open", "");
  const control =
    key === "r" ? visible(".dice-box input")[0]
    : key === "u" ? visible("#entries .live [hx-post='do/undo'] button:not(.take-back)").at(-1)
    : key === "x" ? visible("[aria-current] [data-key=x]")[0]
    : key === "?" ? document.getElementById("keys-button")
    : visible(`[data-key="${CSS.escape(key)}"]`)[0];
  if (!control) return;
  event.preventDefault();
  control.matches("input") ? control.focus() : control.click();
});

let dragged = null;
const rowOf = (event) => event.target.closest?.("[draggable][data-combatant]");
const isAbove = (event, row) => event.clientY < row.getBoundingClientRect().top + row.offsetHeight / 2;

document.addEventListener("dragstart", (event) => (dragged = rowOf(event)));
document.addEventListener("dragover", (event) => {
  const row = rowOf(event);
  if (!dragged || !row) return;
  event.preventDefault();
  row.dataset.drop = isAbove(event, row) ? "above" : "below";
});
document.addEventListener("dragleave", (event) => delete rowOf(event)?.dataset.drop);
document.addEventListener("drop", (event) => {
  const row = rowOf(event);
  if (!dragged || !row) return;
  event.preventDefault();
  delete row.dataset.drop;
  const before = isAbove(event, row) ? row : row.nextElementSibling;
  if (before === dragged) return;
  const form = document.getElementById("move-combatant");
  form.elements.combatant.value = dragged.dataset.combatant;
  form.elements.before.value = before?.dataset.combatant ?? "";
  form.requestSubmit();
});

// Only after this page's own command: someone else's action never moves the scroll position.
let following = false;
let acting = null;
document.addEventListener("htmx:config:request", ({ detail: { ctx } }) => {
  following = /do\/fight\.(next|previous|start)/.test(ctx.request.action);
});
// The button may be far down a long room, and the tracker takes that room's place.
document.addEventListener("action:done", ({ detail: { job } }) => {
  if (/^do\/(fight|encounter)\.start/.test(job)) document.getElementById("fight")?.closest(".column").scrollTo(0, 0);
});
document.addEventListener("htmx:after:swap", () => {
  const row = document.querySelector(".combatant[aria-current]");
  if (row?.id === acting) return;
  acting = row?.id;
  if (following) row?.scrollIntoView({ block: "nearest" });
  following = false;
});

// “Speak as them” on a journal card. From another page, it is a link to the table.

const speakers = document.getElementById("speakers");

function pickSpeaker(card) {
  if (![...speakers.options].some(({ value }) => value === card)) return;
  speakers.value = card;
  speakers.dispatchEvent(new Event("input", { bubbles: true }));
  speakers.dispatchEvent(new Event("change", { bubbles: true }));
}

function beginTalking(card) {
  pickSpeaker(card);
  if (!isVisible(speakers)) document.querySelector("[data-show=log]").click();
  document.getElementById("talk-text").focus();
}

// Someone whom the GM has just introduced on this page is about to speak.
function pickNewcomer() {
  const people = () => [...speakers.querySelectorAll("optgroup option")].map(({ value }) => value);
  let knownBefore = null;
  document.addEventListener("submit", ({ target }) => (knownBefore = target.matches(".introducing") && people()), true);
  document.addEventListener("table:changed", () => {
    const newcomer = knownBefore && people().find((card) => !knownBefore.includes(card));
    if (!newcomer) return;
    knownBefore = null;
    pickSpeaker(newcomer);
  });
}

// A voice lasts for a conversation. Once the GM does anything else, what they type is their own again.
function dropVoiceAfterTalk() {
  const drop = () => speakers.value && !document.getElementById("talk-text").value && pickSpeaker("");
  const isTalk = (form) => form?.matches("#talk, .introducing, #star, #unstar");
  document.addEventListener("action:done", ({ detail: { form } }) => isTalk(form) || drop());
  document.addEventListener("reader:turned", drop);
}

function nameTheVoice() {
  const name = speakers.value && speakers.selectedOptions[0].text;
  document.getElementById("talk-text").placeholder = name ? `Speak as ${name}` : "Say something";
}

if (speakers) {
  pickNewcomer();
  dropVoiceAfterTalk();
  speakers.addEventListener("change", nameTheVoice);
  document.addEventListener("table:changed", nameTheVoice);
  nameTheVoice();
  document.addEventListener("click", (event) => {
    const card = event.target.closest("[data-speaker]")?.dataset.speaker;
    if (!card) return;
    event.preventDefault();
    closeMenu();
    beginTalking(card);
  });
  const address = new URL(location);
  if (address.searchParams.has("speak")) {
    beginTalking(address.searchParams.get("speak"));
    address.searchParams.delete("speak");
    history.replaceState(history.state, "", address);
  }
}
