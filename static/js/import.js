// The Import page. A file is sent once, and waits on the server under a key while it is previewed and put right.
import { pickUp } from "./brought.js";
import { create, draw, isLost, newKey, request } from "./common.js";

const ASK_EVERY_MS = 500;
const KEEP_EVERY_MS = 5 * 60_000; // the server clears away a file that nobody asks after
const NO_ANSWER = "The table did not answer. Try again; it will not count twice.";

const [picker, paste, report, working] = ["file", "paste", "report", "working"].map((id) => document.getElementById(`import-${id}`));
const address = new URL(location);
const chosenBook = address.searchParams.get("book"); // with null the server chooses, and "" is a new book
let file = null; // the one that this page is about: its key, and the GM's choices
let clipboard = null; // the last paste that filled the box, and its HTML

const pause = (ms) => new Promise((resume) => setTimeout(resume, ms));
const choiceIn = ({ book }) => (book === null ? {} : { book });
const ask = ({ key }, what, query = {}, options = {}) => request(`import/${key}/${what}?${new URLSearchParams(query)}`, options);

// With the key in the address, a reload finds the preview again.
function remember(key) {
  if (key) address.searchParams.set("file", key);
  else address.searchParams.delete("file");
  history.replaceState(history.state, "", address);
}

function cancel() {
  if (file && !file.isImported) ask(file, "cancel", {}, { method: "POST" });
  file?.xhr?.abort();
  file = null;
  remember(null);
  working.hidden = true;
  report.replaceChildren();
  report.classList.remove("at-a-section");
  report.removeAttribute("aria-busy");
}

// Sending, and waiting for the preview.

function showProgress(sentence, fraction) {
  const bar = working.querySelector("progress");
  working.querySelector("[role=status]").textContent = sentence;
  if (fraction === undefined) bar.removeAttribute("value");
  else bar.value = fraction;
  if (!working.hidden) return;
  working.hidden = false;
  working.scrollIntoView({ block: "nearest" });
}

async function preview(blob, filename) {
  cancel();
  const mine = (file = { key: newKey(), book: chosenBook });
  showProgress("Sending…", 0);
  const opening = await blob.slice(0, Number(picker.dataset.opening)).arrayBuffer().catch(() => null);
  if (!opening) return refuse(mine, "That could not be opened. Choose a file, not a folder.");
  if (blob.size > Number(picker.dataset.mostBytes)) {
    const reply = await request(`import/opening?${new URLSearchParams({ filename, size: blob.size })}`, { method: "POST", body: opening });
    if (!reply.ok) return refuse(mine, isLost(reply) ? NO_ANSWER : await reply.text());
  }
  if (mine !== file) return;
  const { status, responseText } = await sent(mine, blob, filename);
  if (mine !== file) return;
  if (status === 200) return arrive(mine, responseText);
  if (status && status <= 500) return refuse(mine, responseText);
  return mine.hasArrived ? resume(mine) : refuse(mine, "The file did not arrive. Check the connection, and choose it again.");
}

// Not fetch, which cannot tell how much it has sent.
function sent(mine, blob, filename) {
  const xhr = (mine.xhr = new XMLHttpRequest());
  xhr.open("POST", `import/${mine.key}/file?${new URLSearchParams({ filename, ...choiceIn(mine) })}`);
  xhr.setRequestHeader("HX-Request", "true"); // asks for a refusal as a fragment
  xhr.upload.onprogress = ({ loaded, total }) => showProgress(`Sending: ${Math.floor((100 * loaded) / total)}%`, loaded / total);
  xhr.upload.onload = async () => {
    mine.hasArrived = true;
    remember(mine.key);
    showProgress("Reading…");
    await pause(ASK_EVERY_MS);
    followReading(mine, () => xhr.readyState !== XMLHttpRequest.DONE);
  };
  xhr.send(blob);
  return new Promise((done) => (xhr.onloadend = () => done(xhr)));
}

async function followReading(mine, goesOn = () => true) {
  while (mine === file && goesOn()) {
    const reply = await ask(mine, "progress");
    const sentence = isLost(reply) ? "Waiting for the connection…" : reply.ok && (await reply.text());
    if (!sentence || mine !== file || !goesOn()) return;
    const [, done, total] = sentence.match(/(\d+) of (\d+)/) ?? [];
    showProgress(sentence, total && done / total);
    await pause(ASK_EVERY_MS);
  }
}

// After a reload, or a reply that a proxy did not wait for.
async function resume(mine) {
  showProgress("Reading…");
  await followReading(mine);
  if (mine !== file) return;
  const reply = await ask(mine, "preview", choiceIn(mine), { signal: null });
  if (reply.ok) arrive(mine, await reply.text());
  else refuse(mine, isLost(reply) ? NO_ANSWER : await reply.text());
}

function refuse(mine, html) {
  if (mine !== file) return;
  cancel();
  showRefusal(html);
}

function showRefusal(html) {
  const box = create("div", { className: "refusal", innerHTML: html });
  box.setAttribute("role", "alert");
  report.querySelector(".refusal")?.remove();
  (report.querySelector(".report-bar") ?? report).append(box);
  box.scrollIntoView({ block: "nearest" });
}

async function arrive(mine, html) {
  if (mine !== file) return;
  working.hidden = true;
  await draw(report, html, "innerHTML");
  mine.book = report.querySelector("select[name=book]")?.value ?? mine.book ?? "";
  const next = report.querySelector("[data-import], a.button");
  next?.focus({ preventScroll: true });
  report.scrollIntoView({ block: report.querySelector(".proof") ? "start" : "nearest" });
}

// The preview. Only the reply to the newest request is drawn.

async function answerTo(what, query, options) {
  const mine = file;
  const asked = (mine.lastAsked = {});
  report.setAttribute("aria-busy", "true");
  const reply = await ask(mine, what, query, { ...options, signal: null }); // a long book takes its time
  const html = await reply.text();
  if (mine !== file || asked !== mine.lastAsked) return null;
  report.removeAttribute("aria-busy");
  if (!reply.ok) showRefusal(isLost(reply) ? NO_ANSWER : html);
  return reply.ok ? html : null;
}

async function redraw(place = {}) {
  const html = await answerTo("preview", { book: file.book, ...place });
  if (html) await draw(report, html);
  return Boolean(html);
}

async function openSection({ section, printed }) {
  if (!(await redraw({ section, ...(printed && { page: printed }) }))) return;
  const wasInSight = report.classList.contains("at-a-section");
  report.classList.add("at-a-section");
  if (wasInSight && printed) return;
  report.querySelector(".proof [aria-current]").scrollIntoView({ block: "nearest" });
  report.querySelector(".proof-section").focus({ preventScroll: true });
  report.scrollIntoView({ block: "start" });
}

async function importIt(thenOpen) {
  const mine = file;
  if (mine.isImporting) return;
  mine.isImporting = true;
  const query = new URLSearchParams({ book: mine.book });
  for (const box of report.querySelectorAll("[name=replace]:checked")) query.append("replace", box.value);
  const html = await answerTo("confirm", query, { method: "POST" });
  mine.isImporting = false;
  if (!html) return;
  mine.isImported = true;
  remember(null);
  paste.reset();
  clipboard = null;
  document.getElementById("import-edited").hidden = true;
  await arrive(mine, html);
  if (thenOpen) report.querySelector("a.button").click();
  else document.body.dispatchEvent(new Event("imported"));
}

report.addEventListener("click", ({ target }) => {
  if (target.matches("[data-import]")) importIt(target.dataset.import === "and open");
  if (target.matches("[data-cancel]")) cancel();
  if (target.matches("[data-section]")) openSection(target.dataset);
  if (target.matches("[data-contents]")) {
    report.classList.remove("at-a-section");
    report.querySelector(".proof [aria-current] button").focus();
  }
});

report.addEventListener("change", async ({ target }) => {
  if (target.tagName !== "SELECT") return;
  file.book = target.value;
  for (const button of report.querySelectorAll("[data-import]")) button.disabled = true; // until the preview is of this choice
  const html = await answerTo("preview", { book: file.book });
  if (html) arrive(file, html);
});

// A fix is a form like any other. A split opens its new section, and the server chooses for one that has gone.
document.addEventListener("action:done", ({ detail: { form, job } }) => {
  if (!file || !job?.startsWith("do/import/")) return;
  const section = report.querySelector("[data-open-section]").dataset.openSection;
  redraw(form.elements.part ? {} : { section });
});

working.querySelector("button").addEventListener("click", cancel);
setInterval(() => file && !file.isImported && ask(file, "progress"), KEEP_EVERY_MS);
if (address.searchParams.has("file")) resume((file = { key: encodeURIComponent(address.searchParams.get("file")), book: chosenBook }));
if (address.searchParams.has("brought")) previewWhatWasBrought();

async function previewWhatWasBrought() {
  address.searchParams.delete("brought");
  remember(null);
  const brought = await pickUp();
  if (brought) preview(brought, brought.name);
}

// The ways in: choosing, pasting and dropping.

picker.addEventListener("change", () => {
  const [chosen] = picker.files;
  if (chosen) preview(chosen, chosen.name);
  picker.value = ""; // so that the same file can be chosen again once it is corrected
});

paste.elements.text.addEventListener("paste", (event) => {
  const { clipboardData, target } = event;
  const [copied] = clipboardData.files;
  const text = clipboardData.getData("text/plain").replace(/\r\n?/g, "\n");
  const fillsTheBox = !(target.value.slice(0, target.selectionStart) + target.value.slice(target.selectionEnd)).trim();
  if (copied && !text.trim()) preview(copied, copied.name); // a spreadsheet's cells come with a picture of them
  if (fillsTheBox) clipboard = { text, html: clipboardData.getData("text/html") };
});

// The HTML is only ever sent, and never put into this page. The server chooses between it and the text.
function pasted(text) {
  if (!clipboard?.html || clipboard.text.trim() !== text.trim()) return new Blob([text]);
  const both = new Blob(["tableside.paste\n", JSON.stringify(text), "\n", clipboard.html]);
  return both.size > Number(paste.dataset.mostBytes) ? new Blob([text]) : both;
}

// Once the text is changed, the HTML no longer says the same.
paste.addEventListener("input", ({ target }) => {
  const wasFormatted = /<(h[1-6]|table|section)\b/i.test(clipboard?.html ?? "");
  const isChanged = target.value.trim() && target.value.trim() !== clipboard?.text.trim();
  document.getElementById("import-edited").hidden = !(wasFormatted && isChanged);
});

paste.querySelector("button").addEventListener("click", () => {
  const waiting = report.querySelector("[data-import]");
  const { value } = paste.elements.text;
  if (value || !waiting) preview(pasted(value), "");
  else waiting.focus(); // a file's preview is there already, perhaps out of sight
});

document.addEventListener("dragover", (event) => event.dataTransfer.types.includes("Files") && event.preventDefault());
document.addEventListener("drop", (event) => {
  const [dropped, ...others] = event.dataTransfer.files;
  if (!dropped) return;
  event.preventDefault();
  if (others.length) showRefusal("Drop one file at a time.");
  else preview(dropped, dropped.name);
});
