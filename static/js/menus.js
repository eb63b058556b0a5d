// The page's one dialog. A menu is fetched into it as it opens, follows the table while it is open, and is thrown away
// when it closes. A menu that a turn needs is already in the page, and is copied instead.
import { draw, emit, isLost, isVisible, request } from "./common.js";
import { hideNote } from "./messages.js";

const [dialog, title, body, trouble, messages] = ["menu", "menu-title", "menu-body", "menu-trouble", "messages"].map(
  (id) => document.getElementById(id),
);
let open = null;

export const currentMenu = () => open;

// Every sheet's menus have the same ids, and so do every section's.
export const menuNameOf = (opener) =>
  `${document.body.dataset.screen} ${opener.closest(".sheet")?.id} ${opener.dataset.url ?? opener.dataset.menu}`;

function openMenu(opener) {
  const id = opener.dataset.menu;
  const sheet = document.querySelector("#sheet .sheet")?.id.replace("sheet-", "") ?? "";
  const url = opener.dataset.url ?? `menus/${id}?${new URLSearchParams({ page: document.body.dataset.screen, sheet })}`;
  const name = menuNameOf(opener);
  if (open) empty();
  open = { id, name, url, opener, isInPage: Boolean(document.getElementById(`menu-for-${id}`)) };
  dialog.querySelector(".menu").id = id; // for its styles
  title.textContent = opener.dataset.title ?? opener.getAttribute("aria-label") ?? opener.textContent;
  dialog.append(messages);
  if (!dialog.open) dialog.showModal();
  refresh();
}

function empty() {
  emit("menu:closing", { body });
  open = null;
  hideNote();
  body.replaceChildren();
  dialog.querySelector(".menu").removeAttribute("id");
  showTrouble();
  emit("menu:closed");
}

export function closeMenu() {
  if (!open) return;
  dialog.close();
  document.body.append(messages);
  empty();
}

// Until its own action is answered: the action may take away what the menu is about, and then the menu closes anyway.
export async function holdMenu(answered) {
  const menu = open;
  if (!menu) return;
  menu.holds = (menu.holds ?? 0) + 1;
  await answered;
  menu.holds -= 1;
  setTimeout(() => menu === open && menu.isStale && refresh());
}

async function refresh() {
  const menu = open;
  menu.isStale = true;
  if (menu.holds || menu.isLoading) return;
  Object.assign(menu, { isStale: false, isLoading: true });
  const contents = menu.isInPage ? copied(menu) : await fetched(menu);
  menu.isLoading = false;
  if (menu !== open) return;
  if (menu.holds) menu.isStale = true;
  else await show(menu, contents);
  if (menu === open && menu.isStale) refresh();
}

function copied({ id }) {
  const copy = document.getElementById(`menu-for-${id}`)?.cloneNode(true);
  if (!copy) return { problem: "That is no longer on the table." };
  for (const element of copy.querySelectorAll("[id]")) element.id = `copy-of-${element.id}`;
  return { wrapper: copy };
}

async function fetched({ url }) {
  const reply = await request(url);
  if (isLost(reply)) return { problem: "The table did not answer.", canRetry: true };
  const template = Object.assign(document.createElement("template"), { innerHTML: await reply.text() });
  return reply.ok ? { wrapper: template.content.firstElementChild } : { problem: template.content.textContent };
}

async function show(menu, { wrapper, problem, canRetry }) {
  showTrouble(problem, canRetry);
  if (problem) {
    if (!canRetry && !body.querySelector("[data-unsaved]")) body.replaceChildren(); // a draft can still be copied out
    return;
  }
  const isFirst = !body.hasChildNodes();
  title.textContent = menu.opener.dataset.title ?? wrapper.dataset.title;
  await draw(body, wrapper.innerHTML);
  if (!isFirst || menu !== open) return;
  emit("menu:opened", menu);
  focusFirstControl();
}

function showTrouble(problem = "", canRetry = false) {
  trouble.hidden = !problem;
  trouble.querySelector("span").textContent = problem;
  trouble.querySelector("button").hidden = !canRetry;
}

// A menu that opens on a field is ready to be typed in, where there is a keyboard to type on.
function focusFirstControl() {
  if (!matchMedia("(pointer: fine)").matches) return;
  if (body.querySelector("[data-grid]")) return import("./grid.js").then(({ focusTheCurrent }) => focusTheCurrent(body));
  const controls = body.querySelectorAll(":is(button:not([data-tick-all], [data-discard], .danger), select, input, textarea):enabled");
  [...controls].find(isVisible)?.focus({ preventScroll: true });
}

// A drag that began inside, to select text, may end on the shade.
let pressedShade = false;
dialog.addEventListener("pointerdown", ({ target }) => (pressedShade = target === dialog));
dialog.addEventListener("close", () => dialog.open || closeMenu());
trouble.querySelector("button").addEventListener("click", refresh);
document.addEventListener("table:changed", () => open && refresh());
addEventListener("online", () => open && !trouble.hidden && refresh());
document.addEventListener("click", (event) => {
  const { target } = event;
  const opener = target.closest("[data-menu]");
  if (opener) {
    event.preventDefault();
    openMenu(opener);
  } else if (target.closest("[data-close]") || (target === dialog && pressedShade)) closeMenu();
});
