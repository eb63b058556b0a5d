// Links to each part of the table, since a sheet or a log is dozens of Tabs long. Escape goes to them, and back.
import { isVisible } from "./dom.js";
import { focusOn } from "./focus.js";

const links = document.getElementById("skip-links");
let cameFrom = null;

links?.addEventListener("click", (event) => {
  const link = event.target.closest("a");
  if (!link) return;
  event.preventDefault();
  const part = document.querySelector(link.hash);
  const panel = part.closest("[data-panel]");
  if (panel && !isVisible(panel)) document.querySelector(`[data-show=${panel.dataset.panel}]`).click();
  const start = part.querySelector("#entries > .entry:last-child, .prompt, .dice-box input:not([type=hidden])");
  focusOn(start ?? panel ?? part);
});

// Captured, so that it is seen before whatever it closes has gone.
document.addEventListener(
  "keydown",
  (event) => {
    if (!links || event.key !== "Escape" || event.isComposing || document.querySelector("dialog[open], #refusal:not([hidden])")) return;
    if (links.contains(event.target)) return cameFrom?.focus();
    cameFrom = event.target;
    [...links.children].find(isVisible).focus();
  },
  true,
);
