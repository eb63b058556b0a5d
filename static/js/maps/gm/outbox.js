// What the GM does on a map goes to the table in order, one action at a time. Until the table has answered, it is
// kept on this device with one idempotency key, so a slow or lost connection neither drops it nor doubles it.
import { emit, isLost, newKey, parsed, post, receiptOf, thisDevice } from "../../common.js";
import { say } from "../panel.js";

const STORE = "map outbox";
const RETRY_MS = 3000;
const TOO_MANY_REQUESTS = 429;
const DRAWN_WITHIN_MS = 10_000;
const STALE_MS = 10 * 60 * 1000; // after this, fog is not lifted without asking: the evening has moved on

let answered = []; // letters that the table has taken, and that the stream has yet to draw
let isSending = false;
let isStuck = false;
let timer = null;

const unsent = () => thisDevice.get(STORE) ?? [];
const isStale = ({ at }) => Date.now() - at > STALE_MS;

// A letter has the `action` and its `params`. These are the ones that the page does not show yet.
export const onTheirWay = () => [...answered, ...unsent()];

export function trouble() {
  const letters = unsent();
  if (!letters.length) return null;
  if (isStale(letters[0])) return { kind: "stale", count: letters.length };
  return isStuck ? { kind: "waiting", count: letters.length } : null;
}

function keep(letters) {
  if (letters.length) thisDevice.set(STORE, letters);
  else thisDevice.delete(STORE);
  emit("map:outbox");
}

// `more` is for whoever draws the letter meanwhile.
export function send(action, params, more = {}) {
  const letter = { action, params, key: newKey(), at: Date.now(), ...more };
  keep([...unsent(), letter]);
  sendAll();
  return letter;
}

// One that is held up is dropped: to send it and then undo it would show players what it reveals.
// One that is on the wire has no `receipt` yet, so its undoing is given the entry later.
export function takeBack(letter) {
  const letters = unsent();
  const at = letters.findIndex(({ key }) => key === letter.key);
  if (at > 0 || (at === 0 && trouble())) keep(letters.filter(({ key }) => key !== letter.key));
  else send("undo", { entry: letter.receipt?.entry }, { undoes: letter });
}

export function sendAnyway() {
  keep(unsent().map((letter) => ({ ...letter, at: Date.now() })));
  sendAll();
}

export function discardAll() {
  for (const letter of unsent()) emit("map:refused", letter);
  keep([]);
}

async function sendAll() {
  if (isSending) return;
  isSending = true;
  clearTimeout(timer);
  while (unsent().length && !isStale(unsent()[0]) && (await deliver(unsent()[0])));
  isSending = false;
  emit("map:outbox");
}

// Says whether the table answered.
async function deliver(letter) {
  const reply = await post(`do/${letter.action}`, { body: new URLSearchParams(letter.params) }, letter.key);
  isStuck = isLost(reply) || reply.status === TOO_MANY_REQUESTS;
  if (isStuck) timer = setTimeout(sendAll, RETRY_MS);
  else if (reply.ok) taken({ ...letter, receipt: receiptOf(reply) });
  else refused(letter, await reply.text());
  return !isStuck;
}

function taken(letter) {
  const withItsEntry = (each) => (each.undoes?.key === letter.key ? { ...each, params: { entry: letter.receipt.entry } } : each);
  answered.push({ ...letter, answeredAt: Date.now() });
  setTimeout(forgetTheDrawn, DRAWN_WITHIN_MS);
  keep(unsent().filter(({ key }) => key !== letter.key).map(withItsEntry));
  forgetTheDrawn();
  emit("map:taken", letter);
}

function refused(letter, html) {
  emit("map:refused", letter);
  keep(unsent().filter(({ key, undoes }) => key !== letter.key && undoes?.key !== letter.key));
  // Only the reason. A button that insists would go round this queue.
  const reason = parsed(html).querySelector("p")?.textContent;
  say(reason ?? "The table could not do that.");
}

// An entry arrives in the same message as what it changed.
function forgetTheDrawn() {
  const isDrawn = ({ receipt, answeredAt }) =>
    document.getElementById(`entry-${receipt.entry}`) || Date.now() - answeredAt >= DRAWN_WITHIN_MS;
  if (!answered.some(isDrawn)) return;
  answered = answered.filter((letter) => !isDrawn(letter));
  emit("map:outbox");
}

document.addEventListener("table:changed", forgetTheDrawn);
document.addEventListener("table:connected", sendAll);
addEventListener("online", sendAll);
sendAll();
