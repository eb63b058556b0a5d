// What the page says about a tap: a note beside the control, or a receipt at the foot of the screen.
import { create, draw, emit, isVisible } from "../dom.js";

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
for (const type of ["pointerdown", "input"]) {
  document.addEventListener(type, ({ target }) => target.closest("#messages") || hideNote());
}
document.addEventListener("keydown", (event) => {
  if (event.key !== "Escape" || !shown) return;
  event.preventDefault(); // the menu under it stays open
  hideNote();
});
for (const type of ["table:connected", "online"]) addEventListener(type, () => shown?.untilConnected && hideNote(), true);
