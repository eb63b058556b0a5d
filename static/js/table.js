// The table page: its tabs and the open sheet.
import { connect } from "./live.js";
import { keepPlace } from "./log.js";
import "./in-sight.js";
import "./latest.js";
import "./talk.js";

function show(tab) {
  document.body.dataset.tab = tab;
  for (const button of document.querySelectorAll("[data-show]")) {
    button.setAttribute("aria-pressed", button.dataset.show === tab);
  }
  keepPlace();
}

if (document.querySelector(".at-table")) {
  document.addEventListener("click", (event) => {
    const tab = event.target.closest("[data-show]");
    const sheet = event.target.closest("[data-sheet]");
    if (tab) show(tab.dataset.show);
    if (sheet && !event.metaKey && !event.ctrlKey) {
      event.preventDefault();
      history.replaceState(null, "", sheet.href);
      connect(); // a new stream begins by drawing every region
      show("sheet");
      document.querySelector("[data-panel=sheet]").scrollTop = 0;
    }
  });
  if (location.hash === "#fight") show("fight");
}
