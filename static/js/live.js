// The page's one event stream. It resumes after the last entry that arrived, so nothing is missed or doubled.
// htmx's SSE extension is not used: it gives up on a failed first connection and never notices a silent one.
import { draw, emit } from "./common.js";

const SILENCE_MS = 35_000; // the server sends a heartbeat every 15 seconds
const FIRST_MESSAGE_MS = 4000; // the server sends one at once, unless a tunnel is holding it back
const DISPLACED_MS = 10_000; // this seat has too many pages open, and coming back will push out another
const ECHO_MS = 500; // after this long, an action that the stream has not drawn has changed nothing
const page = document.body.dataset.page ?? document.body.dataset.follows;
const scripts = new URL(import.meta.url).pathname.split("/").at(-3); // their fingerprint
const banner = document.getElementById("offline");
const otherTabs = new BroadcastChannel("tableside");

let after = document.body.dataset.after ?? "";
let held = document.body.dataset.held ?? ""; // what the page came with, until a message changes it
let source = null;
let timer = null;
let failures = 0;

const isLive = () => "live" in document.body.dataset;

// Resolves once the page shows an action that has just been answered.
export function caughtUp() {
  return new Promise((resolve) => {
    document.addEventListener("table:changed", resolve, { once: true });
    setTimeout(() => isLive() && resolve(), ECHO_MS);
  });
}

export function connect() {
  disconnect();
  const sheet = new URLSearchParams(location.search).get("sheet") ?? "";
  const url = `stream?${new URLSearchParams({ page, sheet, after, held, scripts, gm: document.body.matches(".gm") })}`;
  const polls = sessionStorage.getItem("polls");
  source = polls ? longPoll(url) : new EventSource(url);
  source.addEventListener("heartbeat", expectMore);
  source.addEventListener("point", ({ data }) => emit("table:pointed", JSON.parse(data)));
  source.addEventListener("reload", () => {
    disconnect();
    reloadUnlessLeaving();
  });
  source.addEventListener("displaced", () => {
    disconnect();
    banner.hidden = false;
    timer = setTimeout(connect, DISPLACED_MS);
  });
  source.addEventListener("message", async (message) => {
    const isFirst = !isLive();
    after = message.lastEventId || after;
    held = "";
    if (isFirst && document.body.dataset.page) dropOffersNotIn(message.data);
    failures = 0;
    banner.hidden = true;
    document.body.dataset.live = "";
    expectMore();
    await draw(document.body, message.data, "none");
    emit("table:changed");
    if (isFirst) emit("table:connected");
  });
  source.addEventListener("error", () => {
    const turnedAway = source.readyState === EventSource.CLOSED;
    disconnect();
    banner.hidden = false;
    timer = setTimeout(connect, Math.min(250 * 2 ** failures++, 4000));
    if (turnedAway) reloadIfRefused(polls ? `${url}&poll=none` : url);
  });
  if (polls) expectMore();
  else timer = setTimeout(fallBackToPolling, FIRST_MESSAGE_MS);
}

function fallBackToPolling() {
  sessionStorage.setItem("polls", "true");
  connect();
}

// The request that ended this seat may be about to lead elsewhere. If it does, its form stays marked as busy.
function reloadUnlessLeaving() {
  timer = setTimeout(() => (document.querySelector("form.htmx-request") ? reloadUnlessLeaving() : location.reload()), 300);
}

// A stream's first message names every offer that is still open.
function dropOffersNotIn(message) {
  for (const offers of document.querySelectorAll("#entries [id^=offers-]")) {
    if (!message.includes(offers.id)) offers.replaceChildren();
  }
}

function disconnect() {
  source?.close();
  source = null;
  clearTimeout(timer);
  delete document.body.dataset.live;
}

function expectMore() {
  clearTimeout(timer);
  timer = setTimeout(() => {
    banner.hidden = false;
    connect();
  }, SILENCE_MS);
}

// Retrying cannot cure a lost seat, an upgraded server or a log that no longer has our place.
// The page itself can say what is wrong.
async function reloadIfRefused(url) {
  const probe = new AbortController();
  const reply = await fetch(url, { signal: probe.signal }).catch(() => null);
  probe.abort();
  if ([401, 403, 404].includes(reply?.status)) location.reload();
}

function wake() {
  if (document.hidden) return;
  connect(); // a phone that slept may hold a stream that is dead without knowing it
  otherTabs.postMessage("awake");
}

if (page) {
  // A browser allows six connections to a host, so hidden tabs make way for the one in use.
  otherTabs.onmessage = () => document.hidden && page !== "display" && disconnect();
  document.addEventListener("visibilitychange", wake);
  addEventListener("online", wake);
  addEventListener("offline", () => (banner.hidden = false));
  addEventListener("pagehide", disconnect);
  addEventListener("pageshow", ({ persisted }) => persisted && wake());
  wake();
}

// The server leaves out a piece that this page already has, and knows nothing of what a script has filled in.
// With hx-morph-skip, one that has no id could be paired with a neighbour of the same tag, which would then be lost.
const isFilledIn = (node) => node.hasAttribute?.("data-filled-in");
htmx.registerExtension("unchanged", {
  htmx_before_morph_node: (_, { oldNode, newNode }) =>
    !(newNode.hasAttribute?.("data-unchanged") || (isFilledIn(oldNode) && isFilledIn(newNode))),
});

// As much of an EventSource as is used above, made of long polls. See app/web/live/polling.py.

function longPoll(url) {
  const stop = new AbortController();
  const source = Object.assign(new EventTarget(), { readyState: EventSource.OPEN, close: () => stop.abort() });

  async function follow() {
    for (let poll = "", expected = 1; ; expected++) {
      const reply = await fetch(`${url}&poll=${poll}`, { signal: stop.signal });
      if (!reply.ok) source.readyState = EventSource.CLOSED;
      const said = await reply.json();
      if (said.number !== expected || stop.signal.aborted) return; // one went astray, so the page must resume
      poll = said.poll;
      source.dispatchEvent(new MessageEvent(said.event, { data: said.markup, lastEventId: said.last_entry ?? "" }));
    }
  }

  follow()
    .catch(() => null)
    .then(() => stop.signal.aborted || source.dispatchEvent(new Event("error")));
  return source;
}
