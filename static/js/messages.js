// What the page tells its reader: notes, receipts, questions, failures, and news for a screen reader.
import { create, draw, emit, isLost, isVisible } from "./common.js";

// What the page says about a tap: a note beside the control, or a receipt at the foot of the screen.

const RECEIPT_MS = 5000;
const GAP = 8;
const note = document.getElementById("refusal");
const receipt = document.getElementById("receipt");
let shown = null; // the control that the note is about, and whatever its author added
let receiptTimer = null;

export const currentNote = () => shown;
export const isInNote = (element) => note.contains(element);
export const paragraph = (textContent) => create("p", { textContent }).outerHTML;

export async function showNote(html, about) {
  hideNote();
  shown = about;
  note.hidden = false;
  note.replaceChildren();
  const menu = about?.control?.closest("dialog");
  if (menu) layout.observe(menu); // on a phone it grows upwards, and would slide the control under the note
  const drawn = draw(note, html);
  place();
  await drawn;
  place();
  note.querySelector("input:not([type=hidden]), button")?.focus({ preventScroll: true });
}

export function hideNote() {
  if (!shown) return;
  if (note.contains(document.activeElement)) shown.control?.focus({ preventScroll: true });
  shown = null;
  note.hidden = true;
  emit("note:hidden");
}

export function showReceipt(text) {
  receipt.textContent = text;
  clearTimeout(receiptTimer);
  receiptTimer = setTimeout(() => receipt.replaceChildren(), RECEIPT_MS);
}

// Above the control, since the options that might mend it lie below.
function place() {
  if (!shown) return;
  const { offsetWidth: width, offsetHeight: height } = note;
  const gone = { left: (innerWidth - width) / 2, top: 0, bottom: 56 };
  const box = shown.control && isVisible(shown.control) ? shown.control.getBoundingClientRect() : gone;
  const top = box.top > height + 2 * GAP ? box.top - height - GAP : box.bottom + GAP;
  note.style.left = `${Math.max(GAP, Math.min(box.left, innerWidth - width - GAP))}px`;
  note.style.top = `${Math.max(GAP, Math.min(top, innerHeight - height - GAP))}px`;
}

addEventListener("scroll", place, true);
addEventListener("resize", place);
const layout = new ResizeObserver(place); // the line that says "offline" moves everything under it
for (const column of document.querySelectorAll(".column")) layout.observe(column);
for (const type of ["pointerdown", "input"]) {
  document.addEventListener(type, ({ target }) => target.closest("#messages") || hideNote());
}
document.addEventListener("keydown", (event) => {
  if (event.key !== "Escape" || !shown) return;
  event.preventDefault(); // the menu under it stays open
  hideNote();
});
for (const type of ["table:connected", "online"]) addEventListener(type, reconnected, true);

function reconnected() {
  if (!shown?.untilConnected) return;
  const { untilConnected, thenSay, ...about } = shown;
  if (thenSay) showNote(paragraph(thenSay), about);
  else hideNote();
}

// The question before a costly tap. Its words come from the rules, in `data-question`.

let asking = null; // the request that waits for an answer

export function questionFor({ sourceElement: form, request }) {
  const isSecret = request.body.has("roll_visibility");
  const asked = [
    ...(request.submitter?.querySelectorAll("[data-question]") ?? []),
    ...form.querySelectorAll("[data-question]:not(button, button *)"),
    form,
  ];
  return asked.find(({ dataset }) => dataset.question && (isSecret || !("onlyInSecret" in dataset)))?.dataset;
}

document.addEventListener("htmx:confirm", (event) => {
  event.preventDefault();
  const { ctx } = event.detail;
  const aboutSecrecy = "onlyInSecret" in (questionFor(ctx) ?? {});
  const answers = `<div class="row end">
    <button type="button" class="quiet small" data-answer="no">Cancel</button>
    ${aboutSecrecy ? '<button type="button" class="small" data-answer="openly">Roll in the open</button>' : ""}
    <button type="button" class="small primary" data-answer="yes">Go ahead</button></div>`;
  showNote(paragraph(ctx.confirm) + answers, { control: ctx.request.submitter ?? ctx.sourceElement });
  asking = event.detail;
});

document.addEventListener("click", ({ target }) => {
  const { answer } = target.dataset;
  if (!answer || !asking) return;
  if (answer === "openly") asking.ctx.request.body.delete("roll_visibility");
  if (answer !== "no") asking.issueRequest();
  hideNote();
});

// This does nothing to a request that was let through.
document.addEventListener("note:hidden", () => {
  asking?.dropRequest();
  asking = null;
});

// Requests that only show something: previews, searches and older entries. A failure says so, and is tried again.

const failed = new Set();
const refresh = (preview) => preview.dispatchEvent(new Event("refresh"));

export function showFailure({ sourceElement, target, response, text }) {
  const html = isLost(response) ? paragraph("The table did not answer.") : text;
  if (!sourceElement.getAttribute("hx-trigger")?.includes("refresh")) {
    return showNote(html, { control: sourceElement, untilConnected: isLost(response) });
  }
  failed.add(sourceElement);
  // In place of the old figures, which would pass for present ones.
  if (target?.isConnected) draw(target, `<div class="aside failure">${html}</div>`);
}

function tryAgain() {
  const previews = [...failed];
  failed.clear();
  previews.forEach(refresh);
}

addEventListener("online", tryAgain);
document.addEventListener("table:changed", () => {
  tryAgain();
  for (const search of document.querySelectorAll("[data-follows-table]")) {
    if (search.value || (search.closest("dialog") && isVisible(search))) refresh(search);
  }
});

// News for screen readers: each entry as it arrives, and each prompt.

const MOST_KEPT = 5;
const announcer = document.getElementById("announcer");
const announced = new Set();

export function announce(text) {
  announcer.append(Object.assign(document.createElement("p"), { textContent: text.replace(/\s+/g, " ").trim() }));
  while (announcer.childElementCount > MOST_KEPT) announcer.firstElementChild.remove();
}

document.addEventListener("htmx:after:swap", () => {
  const fresh = new Set(); // a prompt often says what its entry does
  for (const news of document.querySelectorAll("#entries .arrived .headline, .prompt .question")) {
    const { id } = news.closest(".entry, .prompt");
    if (!announced.has(id)) fresh.add(news.textContent.trim());
    announced.add(id);
  }
  fresh.forEach((text) => announce(text));
});
