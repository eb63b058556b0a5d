// The dice box: building a roll by tapping, bringing back earlier ones, and the open sheet's saved rolls.
import "./odds.js";

const MOST_EARLIER = 12;
const DICE_AND_NUMBER = /^(.*?)((?:^|[+-])\d+)?$/s;
const form = document.getElementById("dice-form");
const field = document.getElementById("dice-text");
const more = document.getElementById("more-rolls");
const storageKey = `rolls:${location.pathname}`;

const earlier = () => JSON.parse(localStorage.getItem(storageKey)) ?? [];
let recalled = -1; // how far back the arrow keys have gone
let draft = ""; // what was in the field before they did
let sheet = document.querySelector("#saved-rolls input")?.value ?? ""; // whose saved rolls are showing

function write(text) {
  field.value = text;
  field.dispatchEvent(new Event("input", { bubbles: true }));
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
  if (addDie) write(withDie(text, addDie));
  if (addNumber) write(withNumber(text, Number(addNumber)));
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

async function showMore() {
  const buttons = earlier().map((text) => {
    const button = Object.assign(document.createElement("button"), { type: "button", textContent: text });
    button.addEventListener("click", () => {
      write(text);
      more.hidePopover();
    });
    return button;
  });
  document.getElementById("earlier-rolls").replaceChildren(...buttons);
  if (!document.querySelector("#manage-rolls > *")) await showSaved(true);
  const toSave = document.querySelector("#save-roll [name^=expression]");
  if (toSave) toSave.value = field.value;
}

// The box is not one of the regions that the stream draws, so it asks when its list may have changed.
async function showSaved(stale) {
  const open = document.querySelector("#sheet .sheet:enabled")?.id.replace("sheet-", "") ?? "";
  if (open === sheet && !stale) return;
  sheet = open;
  const reply = await fetch(`dice/saved?${new URLSearchParams({ character: open })}`).catch(() => null);
  const text = reply?.ok && (await reply.text());
  if (!text) sheet = null;
  else if (open === sheet) await htmx.swap({ text, sourceElement: more, target: more, swap: "none" });
}

if (form) {
  form.addEventListener("click", tapped);
  field.addEventListener("keydown", recall);
  field.addEventListener("input", ({ isTrusted }) => isTrusted && (recalled = -1));
  more.addEventListener("beforetoggle", ({ newState }) => newState === "open" && showMore());
  form.addEventListener("htmx:after:request", ({ detail: { ctx } }) => {
    const typed = ctx.sourceElement === form && !ctx.request.submitter?.name;
    if (typed && ctx.response.status < 400) remember(field.value.trim());
  });
  document.addEventListener("htmx:after:request", ({ detail: { ctx } }) => {
    if (/do\/(roll\.|undo)/.test(ctx.request.action)) showSaved(true);
  });
  document.querySelector("[data-show=dice]").addEventListener("click", () => showSaved(true));
  document.addEventListener("htmx:after:swap", ({ detail: { ctx } }) => ctx.sourceElement === document.body && showSaved());
}
