// Requests that only show something: previews, searches and older entries. A failure says so, and is tried again.
import { draw, isVisible } from "../dom.js";
import { paragraph, showNote } from "./messages.js";
import { isLost } from "./network.js";

const failed = new Set();
const refresh = (preview) => preview.dispatchEvent(new Event("refresh"));

export function showFailure({ sourceElement, target, response, text }) {
  const html = isLost(response) ? paragraph("The table did not answer.") : text;
  if (!sourceElement.getAttribute("hx-trigger")?.includes("refresh")) {
    return showNote(html, { control: sourceElement, untilConnected: isLost(response) });
  }
  failed.add(sourceElement);
  // In place of the old figures, which would pass for present ones.
  if (target?.isConnected) draw(target, `<div class="aside failure">${html}</div>`);
}

function tryAgain() {
  const previews = [...failed];
  failed.clear();
  previews.forEach(refresh);
}

addEventListener("online", tryAgain);
document.addEventListener("table:changed", () => {
  tryAgain();
  for (const search of document.querySelectorAll("[data-follows-table]")) {
    if (search.value || (search.closest("dialog") && isVisible(search))) refresh(search);
  }
});
