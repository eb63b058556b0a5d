// Text that was typed and is not yet saved.
import { emit, isLost, newKey, post, receiptOf, wasRepeat } from "./common.js";
import { allDrafts, editsOf, fieldsIn, forget, keyOf, placeOf, showEdits } from "./edits.js";
import { currentMenu, menuNameOf } from "./menus.js";

// A draft is text that was typed and that the server has not taken. It says so, as does the button of its menu.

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
for (const type of ["edits:shown", "htmx:after:swap"]) document.addEventListener(type, markDrafts);

for (const place of allDrafts()) if (Date.now() - place.read().began > KEPT_MS) place.clear();

// Sending a draft. However often it is tried, it is saved once; if the table does not answer, it is sent again later.

const RETRY_MS = 5000;
let timer = null;

// `letter` is the url and body of the request, the edits that they hold, and how it may be sent again.
export async function sendDraft(place, letter) {
  const { unanswered, params } = place.read() ?? {};
  // Every try has the same key until one is answered. If they differ, there is no telling which of them arrived.
  const differs = Boolean(unanswered && (unanswered.differs || unanswered.body !== letter.body));
  const key = unanswered?.key ?? newKey();
  place.amend({ unanswered: { key, body: letter.body, differs }, queued: letter.sendsLater ? letter : null });

  const body = new URLSearchParams(letter.body);
  for (const name in params) body.set(name, params[name]);
  const reply = await post(letter.url, { body }, key);
  if (isLost(reply)) return retrySoon(reply);
  place.amend({ unanswered: reply.ok ? null : unanswered, queued: null });
  if (!reply.ok) return reply;

  const carried = receiptOf(reply).params;
  place.amend({ params: { ...params, ...carried } });
  if (!(differs && wasRepeat(reply))) forget(place, letter.edits);
  else if (letter.isEdit || Object.keys(carried).length) return sendDraft(place, letter);
  return reply;
}

// A server that fails on this very request would fail again, so that waits for a person or a new connection.
function retrySoon(reply) {
  clearTimeout(timer);
  if (reply.status > 500) timer = setTimeout(sendQueued, RETRY_MS);
  return reply;
}

async function sendQueued() {
  for (const place of allDrafts()) {
    const letter = place.read()?.queued;
    if (letter) emit("draft:sent", { place, letter, reply: await sendDraft(place, letter) });
  }
}

// Notes are saved as they are left, and a reload is one way of leaving them.
function saveNotes() {
  for (const form of document.querySelectorAll("form[data-draft][data-autosave]:not(:focus-within)")) {
    const place = placeOf(form);
    if (Object.keys(editsOf(place)).length && !place.read().queued) form.requestSubmit();
  }
}

document.addEventListener("table:connected", () => sendQueued().then(saveNotes));

// A line that was said leaves the box. Whatever has been typed after it stays.

const box = document.getElementById("talk-text");

document.addEventListener("action:done", ({ detail: { form, edits } }) => {
  const [said] = Object.values(edits);
  if (!box || form !== box.form || !said || said === box.value || !box.value.startsWith(said)) return;
  box.value = box.value.slice(said.length);
  box.dispatchEvent(new Event("input", { bubbles: true }));
});
