// Importing a campaign: send the file, show each step that the server reports, and then its preview.
import { isLost, parsed, request } from "./common.js";

const [choose, working, preview, fault, doing] = ["choose", "working", "preview", "fault", "doing"].map((id) => document.getElementById(id));
const bar = working.querySelector("progress");
const LOST = "The server did not answer, so nothing was imported. Try again.";
const LOST_AT_THE_END = "The server did not answer. Look for the campaign on the home page before you try again.";
let upload = null;

function show(panel) {
  for (const each of [choose, working, preview]) each.hidden = each !== panel;
  panel.querySelector("h1[tabindex], button").focus();
}

function refuse(sentence) {
  fault.textContent = sentence;
  fault.hidden = !sentence;
  show(choose);
}

function report(step) {
  if (doing.textContent !== step.doing) doing.textContent = step.doing;
  bar.value = step.fraction;
}

// The newest whole server-sent event.
function newest(text) {
  const data = [...text.matchAll(/^data: (.*)\r?\n/gm)].at(-1);
  return data ? JSON.parse(data[1]) : {};
}

// Not fetch, which cannot tell how much of an upload has gone.
function post(url, body, done) {
  const xhr = (upload = new XMLHttpRequest());
  xhr.open("POST", url);
  xhr.setRequestHeader("HX-Request", "true"); // asks for a refusal as a fragment
  xhr.setRequestHeader("Tableside-Password", encodeURIComponent(choose.elements.password?.value ?? ""));
  xhr.upload.onprogress = ({ loaded, total }) => report({ doing: "Sending the file", fraction: loaded / total });
  xhr.onprogress = () => {
    const step = newest(xhr.responseText);
    if (step.doing) report(step);
  };
  xhr.onerror = () => refuse(LOST);
  xhr.onload = () => {
    if (xhr.status < 300) return done(newest(xhr.responseText));
    refuse(parsed(xhr.responseText).body.textContent.trim() || LOST);
  };
  xhr.send(body);
}

function finish(last) {
  if (!last.preview) return refuse(last.refusal ?? LOST);
  preview.innerHTML = last.preview;
  show(preview);
}

choose.addEventListener("submit", (event) => {
  event.preventDefault();
  const [file] = choose.elements.file.files;
  if (file.size > Number(choose.dataset.mostBytes)) return refuse(choose.dataset.tooLarge);
  report({ doing: "Sending the file", fraction: 0 });
  show(working);
  post("/import/password", null, () => post("/import", file, finish));
});

// The links are given only once, so they are kept in the tab's history, where Back and a reload find them.
function showLinks(html) {
  history.replaceState({ links: html }, "");
  preview.innerHTML = html;
  show(preview);
}

preview.addEventListener("submit", async (event) => {
  event.preventDefault();
  event.submitter.disabled = true; // a second tap would be refused
  const body = new URLSearchParams(new FormData(event.target));
  const reply = await request("/import/open", { method: "POST", body, signal: null });
  const page = parsed(await reply.text());
  if (reply.ok) showLinks(page.querySelector("main").innerHTML);
  else refuse(isLost(reply) ? LOST_AT_THE_END : page.body.textContent.trim());
});
if (history.state?.links) showLinks(history.state.links);

document.addEventListener("click", ({ target }) => {
  if (!target.matches("[data-cancel]")) return;
  upload.abort();
  if (target.form) navigator.sendBeacon("/import/discard", new URLSearchParams(new FormData(target.form)));
  refuse("");
});
