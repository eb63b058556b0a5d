// The GM's open page. Only its section is fetched. The place is this device's own. A new one starts at the bookmark.
import { draw, isVisible, request, thisDevice } from "./common.js";
import { closeMenu } from "./menus.js";

const reader = document.getElementById("reader");
const column = reader.closest(".column");
const isInFight = () => Boolean(document.querySelector(".read-toggle"));

const bookmark = JSON.parse(reader.dataset.bookmark);
delete reader.dataset.bookmark;

let place = thisDevice.get("reading") ?? { page: bookmark.page ?? "", line: bookmark.line ?? 0, scroll: 0 };
let drawn = null; // the markup on the page
let latest = 0; // of the requests
let wasShown = false;

const isShown = () => isVisible(column) && (!isInFight() || document.body.hasAttribute("data-reading"));

async function refresh(landOn = null) {
  const nth = ++latest;
  if (!isInFight()) document.body.removeAttribute("data-reading");
  const comesBack = isShown() && !wasShown;
  if (!isShown()) return (wasShown = false);
  const query = new URLSearchParams({ page: place.page, line: place.line, done_with: place.doneWith ?? 0 });
  const reply = document.querySelector("[data-has-reading]") ? await request(`preview/section?${query}`) : new Response("");
  const markup = await reply.text();
  if (nth !== latest || !reply.ok) return; // the page says that the connection is lost, and this is tried again
  if (markup !== drawn) await draw(reader, markup);
  drawn = markup;
  wasShown = true;
  if (landOn !== null) land(landOn);
  else if (comesBack && reader.querySelector("article")) column.scrollTop = place.scroll;
}

function land(line) {
  const article = reader.querySelector("article");
  const heading = Number(article?.dataset.line) < line && document.getElementById(`line-${line}`);
  if (heading) heading.scrollIntoView({ block: "start" });
  else if (article?.getBoundingClientRect().top < column.getBoundingClientRect().top + 100) column.scrollTop = 0;
  (heading || article?.querySelector(".block"))?.focus({ preventScroll: true });
}

function keep(changes) {
  place = { ...place, ...changes };
  thisDevice.set("reading", place);
}

document.addEventListener("click", ({ target }) => {
  const link = target.closest("[data-open]");
  if (link) {
    const { open: page, line } = link.dataset;
    const doneWith = document.getElementById("rolled")?.dataset.nth ?? place.doneWith;
    keep({ page, line: Number(line), scroll: 0, doneWith });
    request("bookmark", { method: "POST", body: new URLSearchParams({ page, line }) });
    if (link.closest("dialog")) closeMenu();
    document.body.toggleAttribute("data-reading", true);
    refresh(place.line);
  } else if (target.closest("[data-done-with]")) {
    keep({ doneWith: document.getElementById("rolled").dataset.nth });
    refresh();
  } else if (target.closest(".read-toggle")) {
    document.body.toggleAttribute("data-reading");
    refresh();
  } else if (target.closest("[data-show]")) setTimeout(refresh);
});

// Enter opens the first result, once the results are those of all that was typed.
let entered = null;

function openFirstResult() {
  if (!entered?.isConnected || entered.value !== (entered.dataset.answered ?? "")) return;
  entered = null;
  document.querySelector(".outline [data-open]")?.click();
}

document.addEventListener("keydown", (event) => {
  entered = event.key === "Enter" && event.target.id === "outline-search" ? event.target : null;
  if (!entered) return;
  event.preventDefault(); // or it would press whatever gets the focus as the menu closes
  openFirstResult();
});

document.addEventListener("htmx:after:swap", ({ detail: { ctx } }) => {
  if (ctx.sourceElement?.id !== "outline-search") return;
  ctx.sourceElement.dataset.answered = ctx.request.body.get("q");
  openFirstResult();
});

column.addEventListener("scroll", () => wasShown && isShown() && keep({ scroll: column.scrollTop }), { passive: true });
document.addEventListener("table:changed", () => refresh());
addEventListener("online", () => refresh());
new ResizeObserver(() => isShown() !== wasShown && refresh()).observe(column);
