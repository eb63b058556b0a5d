// The forecast panel. Each question is one stream of figures; closing the stream stops the server's work on it.

const TYPING_MS = 200;
const part = (name) => document.getElementById(`forecast-${name}`);

let subject = ""; // what the button asked about
let source = null;
let timer = null;

function ask() {
  stop();
  const [lineup, figures] = [part("lineup"), part("figures")];
  const show = ({ data }) => {
    figures.innerHTML = data;
    figures.classList.remove("stale");
  };
  figures.classList.add("stale");
  figures.setAttribute("aria-busy", "true"); // a screen reader waits for the last figures
  source = new EventSource(`forecast?${subject}&${new URLSearchParams(new FormData(lineup))}`);
  source.addEventListener("lineup", ({ data }) => lineup.hasChildNodes() || (lineup.innerHTML = data));
  source.addEventListener("figures", show);
  source.addEventListener("end", (event) => {
    stop();
    show(event);
  });
  source.onerror = () => {
    stop();
    show({ data: '<p class="refusal">The table did not answer. Close this and try again.</p>' });
  };
}

function stop() {
  clearTimeout(timer);
  source?.close();
  part("figures")?.setAttribute("aria-busy", "false");
}

function askSoon() {
  stop();
  part("figures").classList.add("stale");
  timer = setTimeout(ask, TYPING_MS);
}

document.addEventListener("menu:opened", ({ detail: { id, opener } }) => {
  if (id !== "forecast") return;
  subject = opener.dataset.forecast;
  ask();
});
document.addEventListener("click", ({ target }) => {
  if (!target.matches("#forecast-lineup [data-step]")) return;
  const count = target.parentElement.querySelector("input");
  count.value = Math.max((parseInt(count.value, 10) || 0) + Number(target.dataset.step), 0);
  askSoon();
});
document.addEventListener("input", ({ target }) => target.closest("#forecast-lineup") && askSoon());
document.addEventListener("submit", (event) => event.target === part("lineup") && event.preventDefault());
document.addEventListener("menu:closing", stop);
