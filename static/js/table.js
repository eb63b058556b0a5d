// The table page: its tabs, the open sheet, and news for screen readers.
import { connect } from "./live.js";
import { keepPlace } from "./log.js";
import "./latest.js";
import "./talk.js";

const announcer = document.getElementById("announcer");
const announced = new Set();

function show(tab) {
  document.body.dataset.tab = tab;
  for (const button of document.querySelectorAll("[data-show]")) {
    button.setAttribute("aria-pressed", button.dataset.show === tab);
  }
  keepPlace();
}

function announce() {
  for (const news of document.querySelectorAll("#entries .arrived .headline, .prompt .question")) {
    const { id } = news.closest("[id]");
    if (announced.has(id)) continue;
    announced.add(id);
    announcer.append(Object.assign(document.createElement("p"), { textContent: news.textContent }));
  }
  while (announcer.childElementCount > 5) announcer.firstElementChild.remove();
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
  document.addEventListener("htmx:after:swap", announce);
  if (location.hash === "#fight") show("fight");
}
