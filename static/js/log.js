// The log on the page: the reader's place in it, its times, and its newest entry.
import { create, draw, isLost, isVisible, request, thisDevice } from "./common.js";

// The reader's place in the log: at its end as entries arrive, and where they were as older ones load above.

const SCROLL_PAUSE_MS = 100;
const log = document.getElementById("log");
const linked = log?.querySelector(".linked");
const toNewest = document.getElementById("to-newest");
let following = !linked; // the reader is at the end of the log, not reading back
let newest = null; // the last entry on the page before a swap
let held = null; // the oldest entry on the page, and where it stood before a swap
let leftAt = 0; // how far down the log was when it was last taken to its end
let scrollTimer = null;
let frame = null;

const atTheEnd = () => !linked && log.scrollHeight - log.scrollTop - log.clientHeight < 40;
// The log can grow under a reader who has not moved, as when its fonts come. Only scrolling up leaves its end.
const isFollowing = () => atTheEnd() || (following && log.scrollTop >= leftAt);

function scrollToEnd() {
  frame = null;
  if (!following) return;
  log.scrollTop = log.scrollHeight;
  leftAt = log.scrollTop;
  if (toNewest) toNewest.hidden = true;
}

// With the next frame, since measuring the log makes the browser lay out the page.
export function keepPlace() {
  frame ??= requestAnimationFrame(scrollToEnd);
}

function follow() {
  following = true;
  keepPlace();
}

const lastEntry = () => log.querySelector(".entry:last-child")?.id;

function notePlace() {
  newest = lastEntry();
  if ((frame && following) || !isVisible(log)) return; // it is about to go to its end
  following = isFollowing();
  const entry = log.querySelector(".older + .entry");
  held = entry && { entry, top: entry.getBoundingClientRect().top };
}

function noteScroll() {
  if (isVisible(log) && !frame) following = isFollowing();
  if (following && toNewest) toNewest.hidden = true;
}

function restorePlace() {
  showTimes(); // first, since a time can make a line wrap
  // Not every browser anchors scrolling, and none does at the very top.
  const grewAbove = held && !held.entry.matches(".older + .entry");
  if (grewAbove) log.scrollTop += held.entry.getBoundingClientRect().top - held.top;
  held = null;
  if (toNewest && !following && newest !== lastEntry()) toNewest.hidden = false;
  keepPlace();
  watchEnds();
}

// Not htmx's own `intersect`, which fires before the log has been scrolled to its end.
const ends = new IntersectionObserver((seen) => seen.forEach((end) => end.isIntersecting && end.target.click()), {
  root: log,
  rootMargin: "200px",
});

function watchEnds() {
  ends.disconnect();
  for (const button of log.querySelectorAll(":is(.older, .newer) button")) ends.observe(button);
}

function start() {
  linked?.scrollIntoView({ block: "center" });
  scrollToEnd();
}

if (log) {
  document.addEventListener("htmx:before:swap", notePlace);
  // An observer, because the button that fetched older entries is gone before it could tell of the swap.
  new MutationObserver(restorePlace).observe(document.getElementById("entries"), { childList: true });
  document.addEventListener("htmx:after:swap", keepPlace);
  // A turned tablet, a keyboard or a taller dice box must not hide the newest entry.
  const sizes = new ResizeObserver(scrollToEnd);
  sizes.observe(log);
  sizes.observe(document.getElementById("entries")); // which grows as its times, fonts and pictures come
  // Not scrollend, which Safari lacks.
  log.addEventListener("scroll", () => {
    clearTimeout(scrollTimer);
    scrollTimer = setTimeout(noteScroll, SCROLL_PAUSE_MS);
  });
  // Whoever acts at the table wants to see what came of it. A tap in the log may be one of several there.
  if (toNewest) document.addEventListener("submit", ({ target }) => log.contains(target) || follow(), true);
  toNewest?.addEventListener("click", () => {
    log.focus({ preventScroll: true }); // the button is about to go
    follow();
  });
  start();
  document.fonts.ready.then(start).then(watchEnds);
}

// A filter takes effect as soon as it is chosen, but not while the arrow keys step through it: that waits for Search.
const filters = document.querySelector(".filters");
let stepping = false;
filters?.addEventListener("keydown", () => {
  stepping = true;
  setTimeout(() => (stepping = false));
});
filters?.addEventListener("change", ({ target }) => stepping || target.form.requestSubmit());

// The server knows only UTC. Times are written here, in the reader's own zone and manner.

// Making a format takes milliseconds, and most pages need only one.
function format(options) {
  let made;
  return () => (made ??= new Intl.DateTimeFormat(undefined, options));
}

const clock = { hour: "numeric", minute: "2-digit" };
const today = format(clock);
const thisYear = format({ day: "numeric", month: "short", ...clock });
const longAgo = format({ day: "numeric", month: "short", year: "numeric", ...clock });
const day = format({ dateStyle: "full" });

function fitting(date) {
  const now = new Date();
  if (date.toDateString() === now.toDateString()) return today();
  return date.getFullYear() === now.getFullYear() ? thisYear() : longAgo();
}

function showTimes() {
  for (const time of document.querySelectorAll("time:empty")) {
    const date = new Date(time.dateTime);
    time.textContent = ("day" in time.dataset ? day() : fitting(date)).format(date);
    // At the table, a minute is written once.
    const before = time.closest(".at-table .entry")?.previousElementSibling?.querySelector("time");
    time.hidden = before?.textContent === time.textContent;
  }
}

for (const link of document.querySelectorAll("a[data-zoned]")) {
  const url = new URL(link.href);
  url.searchParams.set("zone", day().resolvedOptions().timeZone);
  link.href = url;
}
document.addEventListener("htmx:after:swap", showTimes);
showTimes();

// On a phone the log is a tab of its own, so its newest entry is repeated under the others.

const latest = document.getElementById("latest");
const SETBACK_STAYS_FOR = 5; // entries
const MAX_OFFERS_SHOWN = 4; // more would crowd out the entry that they are about
const LINES_IN_SIGHT = 4;
const PUT_AWAY = '<button type="button" class="quiet icon" data-put-away aria-label="Put this entry away">×</button>';
let copied = null;
let putAway = null; // the id of an entry that is not wanted here

const opensOffers = (entry) => `data-menu="offers" data-url="offers/${entry.id.replace("entry-", "")}" aria-haspopup="dialog"`;

// When everyone rolls at once, your failure is not the newest entry for long. A line keeps it within reach.
function setback() {
  const earlier = [...document.querySelectorAll("#entries > .entry")].slice(-1 - SETBACK_STAYS_FOR, -1);
  const entry = earlier.findLast((entry) => entry.querySelector(".offers") && entry.querySelector(".headline .bad"));
  if (!entry) return fall(earlier.at(-1));
  return `<button type="button" id="setback-${entry.id}" class="setback" ${opensOffers(entry)}>
    ${inBrief(entry)} <b>Change…</b></button>`;
}

// A failed save can end the round, whose entry follows at once.
function fall(entry) {
  const hasFallen = entry?.matches(".live:has(.headline .bad):has([data-turning-point])");
  return hasFallen ? `<p id="setback-${entry.id}" class="setback">${inBrief(entry)}</p>` : "";
}

function inBrief(entry) {
  const verdict = entry.querySelector(".headline .bad");
  const before = new Range();
  before.setStart(verdict.parentNode, 0);
  before.setEndBefore(verdict);
  const deed = Object.assign(document.createElement("span"), { textContent: before.toString() });
  return `${deed.outerHTML} ${verdict.outerHTML}`;
}

function repeatNewest() {
  const copy = document.querySelector("#entries > .entry:last-child")?.cloneNode(true);
  if (!copy) return;
  copy.querySelector(".start")?.remove();
  // A whole side's round does not fit, and a scar or a death may be its last line.
  const outOfSight = copy.querySelectorAll(`.lines > :nth-child(n + ${LINES_IN_SIGHT + 1})[data-turning-point]`);
  copy.querySelector(".lines")?.prepend(...outOfSight);
  if (copy.querySelectorAll(".offer").length > MAX_OFFERS_SHOWN) {
    const groups = copy.querySelectorAll(".offers > .aside");
    const label = groups.length === 1 ? groups[0].innerHTML : "Change this roll";
    copy.querySelector(".entry-offers").innerHTML = `<button type="button" class="small offer" ${opensOffers(copy)}>${label}…</button>`;
  }
  for (const element of copy.querySelectorAll("[id]")) element.removeAttribute("id");
  copy.querySelector(".entry-tools").insertAdjacentHTML("beforeend", PUT_AWAY);
  const entry = `<div id="latest-${copy.id}" class="${copy.className} arrived">${copy.innerHTML}</div>`;
  const text = copy.id === putAway ? "" : setback() + entry;
  if (text === copied) return;
  copied = text;
  draw(latest, text);
}

// The strip soon moves on, so the Log tab keeps a mark of a whisper until it has been opened.
const newestWhisper = () => [...document.querySelectorAll("#entries > .entry:has(.whispered)")].at(-1)?.id;
let knownWhisper = newestWhisper();

function markWhisper() {
  const tab = document.querySelector('[data-show="log"]');
  if (newestWhisper() !== knownWhisper && document.body.dataset.tab !== "log") tab.toggleAttribute("data-whisper", true);
  knownWhisper = newestWhisper();
}

if (latest) {
  document.addEventListener("table:changed", markWhisper);
  document.querySelector('[data-show="log"]').addEventListener("click", ({ target }) => delete target.dataset.whisper);
  document.addEventListener("table:changed", repeatNewest);
  latest.addEventListener("click", ({ target }) => {
    if (!target.matches("[data-put-away]")) return;
    putAway = lastEntry();
    document.querySelector(".tabs [aria-pressed=true]").focus(); // the button is about to go
    repeatNewest();
  });
  repeatNewest();
}

// Whoever has been away is shown where they left off.

const AWAY_MS = 120_000;
const BREAK_MS = 6 * 3_600_000;
const catchUp = document.getElementById("catch-up");
const session = () => Number(document.querySelector("[data-session]").dataset.session);

// A new session, or a return after a long break, opens on the recap of what came before.
// A device that first comes to the table in the middle of a fight has more pressing things to show.
function openOnRecap() {
  if (!thisDevice.get("last seen") && document.querySelector("[data-fighting]")) return;
  const seen = thisDevice.get("last seen") ?? { session: 1, at: Date.parse(log.querySelector("time")?.dateTime) };
  if (session() > seen.session || Date.now() - seen.at > BREAK_MS) thisDevice.set("recap due", { since: seen.id });
  refreshRecap();
}

const RECAP_REFRESH_MS = 10_000; // the GM's edits to a recap reach no stream
// By then play has moved on. The GM makes those entries, so has done reading, and needs the room for the party.
const ENTRIES_UNTIL_PUT_AWAY = document.body.classList.contains("gm") ? 4 : 20;
const MORE_PRESSING = ".prompt:not(.waiting), [data-fighting]"; // for which recap.css hides it
const recap = document.getElementById("previously");
let arrivalsAtFirst = null;
let recapTimer = null;
let asking = 0; // so that only the newest reply counts

async function refreshRecap() {
  clearTimeout(recapTimer);
  const due = thisDevice.get("recap due");
  if (!due) return;
  const arrivals = document.querySelectorAll("#entries > .arrived").length;
  arrivalsAtFirst ??= arrivals;
  if (arrivals - arrivalsAtFirst > ENTRIES_UNTIL_PUT_AWAY) return putRecapAway();
  const asked = ++asking;
  const since = due.since?.replace("entry-", "") ?? "";
  const isUnseen = document.hidden || document.querySelector(MORE_PRESSING);
  const reply = isUnseen ? null : await request(`previously?${new URLSearchParams({ since })}`);
  if (asked !== asking) return;
  recapTimer = setTimeout(refreshRecap, RECAP_REFRESH_MS);
  if (!reply || isLost(reply)) return;
  if (reply.status === 204) putRecapAway();
  else if (reply.ok) await draw(recap, await reply.text());
}

function putRecapAway() {
  asking += 1;
  arrivalsAtFirst = null;
  thisDevice.delete("recap due");
  recap.replaceChildren();
}

function noteLastSeen() {
  if (lastEntry()) thisDevice.set("last seen", { id: lastEntry(), at: Date.now(), session: session() });
}

function showWhatWasMissed() {
  const seen = thisDevice.get("last seen");
  if (seen && Date.now() - seen.at > AWAY_MS && seen.id !== lastEntry()) {
    const entries = [...document.querySelectorAll("#entries > .entry")];
    const at = entries.findIndex(({ id }) => id === seen.id);
    log.querySelector(".left-off")?.classList.remove("left-off");
    entries[at]?.classList.add("left-off");
    const words = at < 0 ? "Much has happened since you left" : `${entries.length - at - 1} new since you left`;
    const href = at < 0 ? `log?entry=${seen.id.replace("entry-", "")}` : `#${seen.id}`;
    catchUp.firstElementChild.replaceWith(create("a", { href, textContent: `${words}. Catch up` }));
    catchUp.hidden = false;
  }
  noteLastSeen();
}

if (catchUp) {
  let isBack = true; // and has yet to be told
  recap.addEventListener("click", ({ target }) => target.closest("[data-put-away]") && putRecapAway());
  document.addEventListener("table:changed", () => {
    if (document.hidden) return;
    openOnRecap();
    if (isBack) showWhatWasMissed();
    else noteLastSeen();
    isBack = false;
  });
  for (const type of ["visibilitychange", "pagehide", "offline"]) {
    addEventListener(type, () => {
      if (!isBack) noteLastSeen();
      isBack = true;
    });
  }
  catchUp.addEventListener("click", (event) => {
    catchUp.hidden = true;
    const place = event.target.hash && document.querySelector(event.target.hash);
    if (!place) return;
    event.preventDefault();
    document.querySelector("[data-show=log]").click();
    following = false;
    place.scrollIntoView({ block: "start" });
  });
}

// With a keyboard, Enter sends a line of talk and Shift+Enter breaks it. A phone has the Say button.
document.addEventListener("keydown", (event) => {
  const sends = event.key === "Enter" && !event.shiftKey && !event.isComposing && matchMedia("(pointer: fine)").matches;
  if (!sends || !event.target.matches("[data-talk]")) return;
  event.preventDefault();
  event.target.form.requestSubmit();
});
