// A draft is text that was typed and that the server has not taken. It says so, as does the button of its menu.
import { currentMenu, menuNameOf } from "../menus.js";
import { allDrafts, editsOf, placeOf, showEdits } from "./edits.js";
import { fieldsIn, keyOf } from "./fields.js";

const KEPT_MS = 30 * 24 * 60 * 60 * 1000; // what it was about may be long gone
const draftForms = (root) => [...root.querySelectorAll("form[data-draft]:not([hx-ignore] *)")];

function setMark(element, mark) {
  if (mark) element.dataset.unsaved = mark;
  else delete element.dataset.unsaved;
}

function markDrafts() {
  for (const form of draftForms(document)) {
    const draft = placeOf(form).read();
    setMark(form, draft && (draft.queued && !form.matches(".htmx-request") ? "queued" : "typed"));
  }
  const menus = allDrafts().map((place) => place.read().menu).filter(Boolean);
  for (const opener of document.querySelectorAll(menus.length ? "[data-menu]" : "[data-menu][data-unsaved]")) {
    setMark(opener, menus.includes(menuNameOf(opener)) && "typed");
  }
}

// Ticks and numbers are quick to set again, and would be a trap if they were still set next time.
function holdsWords(form) {
  const edits = editsOf(placeOf(form));
  const isWritten = (field) => field.matches("textarea, input:not([type])") && field.value !== field.defaultValue;
  return fieldsIn(form).some((field) => keyOf(field) in edits && isWritten(field) && /\p{L}/u.test(field.value));
}

document.addEventListener("edited", ({ target: { form } }) => {
  if (form?.dataset.draft && form.closest("dialog")) placeOf(form).amend({ menu: currentMenu().name });
  if (form?.dataset.draft) markDrafts();
});
document.addEventListener("menu:closing", ({ detail: { body } }) => {
  for (const form of draftForms(body)) {
    const place = placeOf(form);
    if (!holdsWords(form) && !place.read()?.unanswered) place.clear();
  }
});
document.addEventListener("click", ({ target }) => {
  if (!target.matches("[data-discard]")) return;
  placeOf(target.form).clear();
  showEdits();
});
document.addEventListener("menu:closed", showEdits);
for (const type of ["edits:shown", "table:changed"]) document.addEventListener(type, markDrafts);

for (const place of allDrafts()) if (Date.now() - place.read().began > KEPT_MS) place.clear();
