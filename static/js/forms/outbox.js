// Sending a draft. However often it is tried, it is saved once; if the table does not answer, it is sent again later.
import { emit } from "../dom.js";
import { allDrafts, editsOf, forget, placeOf } from "./edits.js";
import { isLost, newKey, post, receiptOf, wasRepeat } from "./network.js";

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
