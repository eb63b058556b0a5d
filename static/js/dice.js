// The dice box: building a roll by tapping, and bringing back earlier ones.
import { create } from "./dom.js";
import { closeMenu } from "./menus.js";
import "./odds.js";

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
