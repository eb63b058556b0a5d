// The table page: its tabs, the open sheet, the reader's place in the log, and news for screen readers.
import { connect } from "./live.js";

const log = document.getElementById("log");
const announcer = document.getElementById("announcer");
const clock = new Intl.DateTimeFormat(undefined, { timeStyle: "short" });
const announced = new Set();
let following = true; // the reader is at the end of the log, not reading back

function show(tab) {
  document.body.dataset.tab = tab;
  for (const button of document.querySelectorAll("[data-show]")) {
    button.setAttribute("aria-pressed", button.dataset.show === tab);
  }
  keepPlace();
}

function keepPlace() {
  if (following) log.scrollTop = log.scrollHeight;
}

function showTimes() {
  for (const time of document.querySelectorAll("time:empty")) time.textContent = clock.format(new Date(time.dateTime));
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

if (log) {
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
  document.addEventListener("htmx:before:swap", () => {
    if (log.checkVisibility()) following = log.scrollHeight - log.scrollTop - log.clientHeight < 40;
  });
  document.addEventListener("htmx:after:swap", () => {
    showTimes();
    announce();
    keepPlace();
  });
  showTimes();
  keepPlace();
  document.fonts.ready.then(keepPlace);
}
