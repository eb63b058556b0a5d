// The GM's open page. Only its section is fetched. The place is this device's own. A new one starts at the bookmark.
import { draw, emit, isVisible, request, thisDevice } from "./common.js";
import { closeMenu } from "./menus.js";

const reader = document.getElementById("reader");
const column = reader.closest(".column");
const isInFight = () => Boolean(document.querySelector(".read-toggle"));
const article = () => reader.querySelector("article");

let place = thisDevice.get("place") ?? { page: "", section: "", scroll: 0 };
const openPage = document.getElementById("open-page"); // sent with a procedure, which looks in that book for its tables
openPage.value = place.page;
let drawn = null; // the markup on the page
let latest = 0; // of the requests
let wasShown = false;
let arriving = null; // what to do once the new place is drawn, by whichever request

const isShown = () => isVisible(column) && (!isInFight() || document.body.hasAttribute("data-reading"));

async function refresh() {
  const nth = ++latest;
  if (!isInFight()) document.body.removeAttribute("data-reading");
  const comesBack = isShown() && !wasShown;
  if (wasShown && isInFight() && !isShown()) column.scrollTop = 0; // the tracker has taken the page's place
  if (!isShown()) return (wasShown = false);
  const query = new URLSearchParams({ page: place.page, section: place.section, done_with: place.doneWith ?? 0 });
  for (const section of place.nearby ?? []) query.append("nearby[]", section);
  const reply = document.querySelector("[data-has-reading]") ? await request(`preview/section?${query}`) : new Response("");
  const markup = await reply.text();
  if (nth !== latest || !reply.ok) return; // the page says that the connection is lost, and this is tried again
  if (markup !== drawn) await draw(reader, markup);
  drawn = markup;
  openPage.value = article()?.dataset.page ?? place.page;
  wasShown = true;
  keep({ nearby: article()?.dataset.nearby.match(/\S+/g) }); // where to read on, if this section is joined or left out
  if (article()) thisDevice.set(`place in ${article().dataset.book}`, article().dataset.section);
  const arrive = arriving;
  arriving = null;
  if (arrive) arrive();
  else if (comesBack && article()) scrollBack();
  if (arrive && article()) emit("reader:turned", { ...article().dataset });
  emit("reader:drawn");
}

const scrollBack = () => (column.scrollTop = place.scroll);

function land() {
  const first = article()?.querySelector(".block");
  const heading = place.section !== article()?.dataset.section && document.getElementById(`block-${place.section}-0`);
  if (heading && heading !== first) heading.scrollIntoView({ block: "start" });
  else column.scrollTop = 0;
  (heading || first)?.focus({ preventScroll: true });
}

function keep(changes) {
  place = { ...place, ...changes };
  thisDevice.set("place", place);
}

function turnTo({ page, section, scroll = 0 }, arrive) {
  keep({ page, section, scroll, nearby: [], doneWith: document.getElementById("rolled")?.dataset.nth ?? place.doneWith });
  request("bookmark", { method: "POST", body: new URLSearchParams({ page, section }) });
  document.body.toggleAttribute("data-reading", true);
  document.body.toggleAttribute("data-way-back", Boolean(history.state?.turns));
  arriving = arrive;
  refresh();
}

// Each turn of the page is a step of the browser's history, so that its Back and ours are one.
export function openPlace(to) {
  const turns = history.state?.turns ?? 0;
  const { page = "", section = "" } = article()?.dataset ?? {};
  history.replaceState({ turns, place: { page, section, scroll: place.scroll } }, "");
  history.pushState({ turns: turns + 1, place: to }, "");
  turnTo(to, land);
}

addEventListener("popstate", ({ state }) => state?.place && turnTo(state.place, scrollBack));

document.addEventListener("click", ({ target }) => {
  const link = target.closest("[data-open]");
  if (link) {
    if (link.closest("dialog")) closeMenu();
    openPlace({ page: link.dataset.page, section: link.dataset.open });
  } else if (target.closest("[data-back]")) {
    if (history.state?.turns) history.back();
  } else if (target.closest("[data-done-with]")) {
    keep({ doneWith: document.getElementById("rolled").dataset.nth });
    refresh();
  } else if (target.closest(".read-toggle")) {
    document.body.toggleAttribute("data-reading");
    refresh();
  } else if (target.closest("[data-show]")) setTimeout(refresh);
});

column.addEventListener("scroll", () => wasShown && isShown() && keep({ scroll: column.scrollTop }), { passive: true });
document.addEventListener("table:changed", () => requestAnimationFrame(() => refresh())); // when it is laid out anyway
document.addEventListener("menu:opened", () => document.querySelector(".outline [aria-current]")?.scrollIntoView({ block: "center" }));
addEventListener("online", () => refresh());
new ResizeObserver(() => isShown() !== wasShown && refresh()).observe(column);

// A link from the Library names a page, a section or a map.
const address = new URL(location);
const asked = address.searchParams.get("read");
const leftOff = address.searchParams.has("book") && thisDevice.get(`place in ${address.searchParams.get("book")}`);
if (address.searchParams.has("map")) {
  const panel = document.getElementById("map-panel");
  panel.dataset.asked = address.searchParams.get("map");
  panel.open = true;
}
for (const name of ["read", "book", "map"]) address.searchParams.delete(name);
history.replaceState(history.state, "", address);
document.body.toggleAttribute("data-way-back", Boolean(history.state?.turns));
if (asked) turnTo({ page: asked, section: leftOff || asked }, land);
