// From a tap to its reply. One intent is one action, a failure loses nothing, and a success leaves nothing behind.
import { emit, isLost, newKey, paramsOf, post, receiptOf, request, wasRepeat } from "./common.js";
import { addRollChoices } from "./dice.js";
import { sendDraft } from "./drafts.js";
import { changedMeanwhile, editsOf, fieldsIn, forget, holdUntil, placeOf, showEdits, touchedOnly } from "./edits.js";
import { caughtUp } from "./live.js";
import { closeMenu, currentMenu, holdMenu } from "./menus.js";
import { currentNote, hideNote, isInNote, paragraph, questionFor, showFailure, showNote, showReceipt } from "./messages.js";

const RETRY_WITHIN_MS = 120_000; // later than this, the same tap is a new intent
const JUST_NOW_MS = 10_000;
const AGAIN = "You have just done that. Do it again?";
const TRY_AGAIN = "The table did not answer. Try again; it will not count twice.";
const NOT_SENT_AGAIN = "The connection is back. If that tap is not in the log, tap again; it will not count twice.";
const QUEUED = "The table did not answer. This is kept on your device, and will be sent when the connection returns.";

const taps = new WeakMap(); // htmx's request -> the tap that it carries
const inFlight = new Set(); // signatures
const unanswered = new Map(); // intent -> the key of a request that may or may not have arrived
let lastDone = null; // the signature of the newest tap that went through, and when
let leaving = false;

const isAction = ({ action }) => /(^|\/)(do|manage)\//.test(action);
const wasJustDone = ({ signature }) => signature === lastDone?.signature && Date.now() - lastDone.at < JUST_NOW_MS;
const isEmpty = (edits) => !Object.keys(edits).length;

const jobOf = (form) => `${form.getAttribute("hx-post")} ${paramsOf(form)}`;
const isStillOffered = ({ job }) => [...document.querySelectorAll("form[hx-post]")].some((form) => jobOf(form) === job);

function firstVersionOf(entry) {
  const earlier = document.getElementById(`entry-${entry}`)?.dataset.supersedes;
  return earlier ? firstVersionOf(earlier) : entry;
}

// Taking an offer makes a new version of its entry, whose buttons name that one. To the person they are the same.
function intentOfOffer({ action, body }) {
  const params = new URLSearchParams(body);
  params.set("entry", firstVersionOf(params.get("entry")));
  return `${action}?${params}`;
}

function tapOn(form, submitter) {
  const place = placeOf(form);
  const control = submitter ?? fieldsIn(form)[0] ?? form;
  const menu = form.closest("dialog") && currentMenu();
  return { form, control, menu, place, job: jobOf(form), edits: editsOf(place), kind: { ...form.dataset } };
}

function idempotencyKeyFor(intent) {
  const earlier = unanswered.get(intent);
  unanswered.delete(intent);
  return earlier && Date.now() - earlier.at < RETRY_WITHIN_MS ? earlier.key : newKey();
}

function questionBeforeOverwriting(form) {
  const now = changedMeanwhile(form);
  if (now !== null) return `This became “${now}” while you were typing. Save “${fieldsIn(form)[0].value}”?`;
}

// Says whether there is anything to send.
function prepare(ctx) {
  const { sourceElement: form, request } = ctx;
  // A form in the note sends a refused tap again, with one more answer.
  const isSentAgain = isInNote(form);
  const tap = isSentAgain ? { ...currentNote()?.tap } : tapOn(form, request.submitter);
  if (leaving || !tap.kind) return false;
  if (!isSentAgain) {
    const savesEdits = "editor" in tap.kind || "autosave" in tap.kind;
    if (savesEdits && isEmpty(tap.edits)) return closeMenuOf(tap);
    if ("editor" in tap.kind) request.body = touchedOnly(form, request.body, tap.edits);
    if (tap.control.matches(".offer")) tap.offer = intentOfOffer(request);
    addRollChoices(request);
    ctx.confirm ??= questionFor(ctx)?.question ?? questionBeforeOverwriting(form);
  }
  tap.signature = `${request.action}?${new URLSearchParams(request.body)}`;
  if (inFlight.has(tap.signature) && !("repeats" in tap.kind)) return false;
  if ("once" in tap.kind && wasJustDone(tap)) ctx.confirm ??= AGAIN;
  tap.intent = tap.offer ?? tap.signature;
  tap.key = idempotencyKeyFor(tap.intent);
  tap.isDraft = Boolean(tap.kind.draft) && !isSentAgain && !isEmpty(tap.edits);
  taps.set(ctx, tap);
  return true;
}

async function send(tap, url, options) {
  const { place, edits, kind, signature, intent, key } = tap;
  const letter = { url, body: String(options.body), edits, isEdit: "editor" in kind, sendsLater: "sendsLater" in kind };
  const replied = tap.isDraft ? sendDraft(place, letter) : post(url, options, key);
  if ("autosave" in kind) holdUntil(place, replied.then((reply) => reply.ok && caughtUp()));
  if (tap.menu && !("stay" in kind)) holdMenu(replied);
  inFlight.add(signature);
  const reply = await replied;
  inFlight.delete(signature);
  if (isLost(reply) && !tap.isDraft) unanswered.set(intent, { key, at: Date.now() });
  return reply;
}

function accepted(tap, reply) {
  const { text, params } = receiptOf(reply);
  lastDone = { signature: tap.signature, at: Date.now() };
  leaving = reply.headers.has("HX-Redirect");
  if (!tap.isDraft) {
    forget(tap.place, tap.edits);
    tap.place.amend({ params, unanswered: null, queued: null });
  }
  if (leaving) return tap.place.clear();
  // What is typed next goes on from this save, even if the stream has yet to draw it.
  const revision = tap.form?.querySelector(":scope > [name=revision]");
  if (revision && params.revision && placeOf(tap.form).name === tap.place.name) revision.value = params.revision;
  hideNote();
  if (!(tap.kind.draft && tap.place.read()) && !isTypedElsewhereInMenu(tap)) closeMenuOf(tap);
  if (wasRepeat(reply) && tap.form) showReceipt(`That had already gone through. ${text}`);
  else if (text && !document.getElementById("entries")) showReceipt(text);
  emit("action:done", tap);
}

// Most of a menu's forms are alternatives. Where they are not, as with a thing and a sum of money, closing would lose one.
function isTypedElsewhereInMenu({ form, menu }) {
  const others = menu ? [...document.querySelectorAll("[data-separate-forms] form")].filter((each) => each !== form) : [];
  const isTyped = (field) => field.type === "text" && field.value.trim() && field.value !== field.defaultValue;
  return others.some((each) => fieldsIn(each).some(isTyped));
}

function closeMenuOf({ menu, kind }) {
  if (menu && menu === currentMenu() && !("stay" in kind)) closeMenu();
  return false;
}

function failed(tap, reply, text) {
  const { control, place, kind } = tap;
  const isQueued = place.read()?.queued;
  const advice = paragraph(isQueued ? QUEUED : TRY_AGAIN);
  const thenSay = !isQueued && NOT_SENT_AGAIN;
  const asksToTapAgain = isLost(reply) && !text && !tap.isDraft;
  showNote(isLost(reply) && !text ? advice : text, { tap, control, untilConnected: isLost(reply), thenSay, asksToTapAgain });
  hideOutdatedAdvice();
  // A value that is edited in place must not pass for the true one. It can be corrected until it is left.
  if ("autosave" in kind && !kind.draft && !control.matches("input:focus")) forget(place, tap.edits);
}

// The stream can bring what the reply did not. Once the button has gone, there is nothing to tap again,
// and nothing to insist on.
function hideOutdatedAdvice() {
  const note = currentNote();
  const leadsToATap = note?.asksToTapAgain || (note?.tap?.job && document.querySelector("#refusal .insist"));
  if (leadsToATap && !isStillOffered(note.tap)) hideNote();
}

document.addEventListener("htmx:after:swap", hideOutdatedAdvice);

document.addEventListener("htmx:config:request", (event) => {
  const { ctx } = event.detail;
  if (!isAction(ctx.request)) ctx.fetch = request;
  else if (prepare(ctx)) ctx.fetch = (url, options) => send(taps.get(ctx), url, options);
  else event.preventDefault();
});

document.addEventListener("htmx:after:request", (event) => {
  const { ctx } = event.detail;
  const tap = taps.get(ctx);
  const reply = ctx.response.raw;
  if (tap && reply.ok) accepted(tap, reply);
  else if (tap) failed(tap, reply, ctx.text);
  else if (!reply.ok) showFailure(ctx);
  if (!reply.ok || (ctx.swap === "none" && !leaving)) event.preventDefault(); // there is nothing to swap
  // Choosing the same file again would otherwise be no change, and send nothing.
  for (const file of tap?.form?.querySelectorAll("[type=file]") ?? []) file.value = "";
  if (tap && !leaving) setTimeout(showEdits); // once the form is no longer marked as busy
});

// A draft that the outbox sent by itself.
document.addEventListener("draft:sent", async ({ detail: { place, letter, reply } }) => {
  const form = [...document.querySelectorAll("form[data-draft]")].find((each) => placeOf(each).name === place.name);
  const tap = { place, edits: letter.edits, menu: form?.closest("dialog") && currentMenu(), isDraft: true };
  tap.kind = form ? { ...form.dataset } : { draft: place.name };
  if (reply.ok) accepted(tap, reply);
  else if (!isLost(reply)) showNote(paragraph("A draft could not be saved, and is kept.") + (await reply.text()), { tap });
  showEdits();
});

document.addEventListener("focusout", ({ target }) => {
  const isLeft = document.activeElement !== target; // and not only the window
  if (!isLeft || !target.form?.matches("[data-autosave]:not([data-draft], .htmx-request)")) return;
  placeOf(target.form).clear();
  setTimeout(showEdits);
});
addEventListener("pageshow", () => (leaving = false));
