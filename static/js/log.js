// The reader's place in the log: at its end as entries arrive, and where they were as older ones load above.
import { isVisible } from "./dom.js";
import { showTimes } from "./times.js";

const SCROLL_PAUSE_MS = 100;
const log = document.getElementById("log");
const linked = log?.querySelector(".linked");
const toNewest = document.getElementById("to-newest");
let following = !linked; // the reader is at the end of the log, not reading back
let newest = null; // the last entry on the page before a swap
let held = null; // the oldest entry on the page, and where it stood before a swap
let scrollTimer = null;
let frame = null;

const atTheEnd = () => !linked && log.scrollHeight - log.scrollTop - log.clientHeight < 40;

function scrollToEnd() {
  frame = null;
  if (!following) return;
  log.scrollTop = log.scrollHeight;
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
  following = atTheEnd();
  const entry = log.querySelector(".older + .entry");
  held = entry && { entry, top: entry.getBoundingClientRect().top };
}

function noteScroll() {
  if (isVisible(log) && !frame) following = atTheEnd();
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
  new ResizeObserver(scrollToEnd).observe(log);
  // Not scrollend, which Safari lacks.
  log.addEventListener("scroll", () => {
    clearTimeout(scrollTimer);
    scrollTimer = setTimeout(noteScroll, SCROLL_PAUSE_MS);
  });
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
