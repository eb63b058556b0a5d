// Starts a seated page, and guides its reader about it. The server draws everything and holds every rule.
import { create, isVisible, thisDevice } from "./common.js";
import "./drafts.js";
import { preference, showEdits, showPreferences } from "./edits.js";
import { connect } from "./live.js";
import { keepPlace } from "./log.js";
import { announce } from "./messages.js";
import "./sending.js";
import { shieldEveryButton } from "./taps.js";

// What the page holds is noted on its root for the styles. With :has() there, any change would restyle everything.

const NOTED = {
  "data-prompted": ".prompt",
  "data-asked": ".prompt:not(.waiting)",
  "data-own-turn": ".end-turn",
  "data-page-or-fight": ".read-toggle",
  "data-by-hand": "[data-real-dice-allowed]",
};

function noteOnRoot() {
  const root = document.documentElement;
  for (const [name, selector] of Object.entries(NOTED)) root.toggleAttribute(name, Boolean(document.querySelector(selector)));
  const look = document.querySelector("[data-chosen-look]")?.dataset.chosenLook;
  if (!look) delete root.dataset.look;
  else if (look !== root.dataset.look) root.dataset.look = look;
}
document.addEventListener("table:changed", noteOnRoot);
noteOnRoot();

// The table page: its tabs and the open sheet.

function showTab(tab) {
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
    if (tab) showTab(tab.dataset.show);
    if (sheet && !event.metaKey && !event.ctrlKey) {
      event.preventDefault();
      history.replaceState(history.state, "", sheet.href);
      connect(); // a new stream begins by drawing every region
      showTab("sheet");
      document.querySelector("[data-panel=sheet]").scrollTop = 0;
    }
  });
  if (["#fight", "#map-panel"].includes(location.hash)) showTab("fight");
}

// What the GM has just shown lies on top of the page until it is put away, on this device.

const shown = document.getElementById("shown");
const showing = () => shown.querySelector("[data-showing]")?.dataset.showing;
const putAway = () => thisDevice.get("put away") ?? [];
const showHandout = () => shown.toggleAttribute("data-up", Boolean(showing()) && !putAway().includes(showing()));

if (shown) {
  shown.addEventListener("click", ({ target }) => {
    if (!target.closest("[data-put-away]")) return;
    thisDevice.set("put away", [...putAway().slice(-200), showing()]);
    showHandout();
  });
  document.addEventListener("table:changed", showHandout);
  showHandout();
}

// The search. The keyboard of a phone comes up too, since there is nothing else to do there.

document.addEventListener("menu:opened", ({ detail: { id } }) => {
  if (id !== "search") return;
  document.getElementById("finder-words").focus();
  import("./finder.js");
});

// The map. Its scripts, styles and library are fetched only when it is unfolded and in sight.

const mapPanel = document.getElementById("map-panel");
const mapBody = document.getElementById("map-body");
const mapFacts = () => document.getElementById("map-facts")?.dataset ?? {};
const sceneTab = document.querySelector("[data-show=fight]");
let isMapAside = null;
let mapWatcher = null;

async function loadMap() {
  mapWatcher.disconnect();
  const { library, styles, script } = mapFacts();
  const link = document.head.appendChild(create("link", { rel: "stylesheet", href: styles }));
  try {
    await Promise.all([import(library), new Promise((onload, onerror) => Object.assign(link, { onload, onerror }))]);
    mapBody.append(document.getElementById("map-parts").content.cloneNode(true));
    await import(script);
  } catch (fault) {
    mapBody.replaceChildren(create("p", { className: "notice", textContent: "The map did not load. Reload to try again." }));
    console.warn(fault);
  }
}

// In a fight the tracker leads, and in a book with no map its text does.
// A player's Scene tab is marked while there is something on the map that they have not seen.
function noteTheMap() {
  const { inFight, news } = mapFacts();
  const isAside = Boolean(inFight || (!mapPanel.dataset.asked && document.querySelector("#reader [data-has-no-map]")));
  if (isAside !== isMapAside) mapPanel.open = !isAside && !thisDevice.get("map folded");
  isMapAside = isAside;
  if (news && isVisible(mapPanel)) thisDevice.set("map seen", news);
  sceneTab?.toggleAttribute("data-new-map", Boolean(news) && news !== thisDevice.get("map seen"));
}

if (mapPanel) {
  mapWatcher = new IntersectionObserver((seen) => seen.some(({ isIntersecting }) => isIntersecting) && loadMap());
  mapWatcher.observe(mapBody);
  mapPanel.firstElementChild.addEventListener("click", () => isMapAside || thisDevice.set("map folded", mapPanel.open));
  sceneTab?.addEventListener("click", () => setTimeout(noteTheMap));
  for (const type of ["table:changed", "reader:drawn"]) document.addEventListener(type, noteTheMap);
  noteTheMap();
}

// An update can take away the control that has the focus: an answered prompt, an undone entry's button. The focus
// then goes to the nearest thing around it that is left, so that a keyboard carries on from there.

const main = document.querySelector("main");
let trail = []; // what has the focus, then each element around it
let nextLook = 0;

document.addEventListener("focusin", (event) => (trail = event.composedPath().filter((stop) => stop instanceof Element)));
document.addEventListener("pointerdown", () => (trail = []));

const isThere = (element) => element.isConnected && isVisible(element) && !element.matches(":disabled");

function focusOn(element, options) {
  if (element.tabIndex < 0) element.tabIndex = -1; // updates leave this alone: see morphIgnore in base.html
  element.focus(options);
}

function rescue({ moved } = {}) {
  const [lost] = trail;
  if (!lost || ![document.body, lost].includes(document.activeElement)) return;
  if (isThere(lost) && !moved) return;
  const around = trail.map((each) => document.getElementById(each.id) ?? each).filter((each) => !each.contains(main));
  const hasRoom = (each) => isThere(each) && each.offsetHeight && each.offsetWidth;
  const heir = [...around, ...main.querySelectorAll(".column"), main].find(hasRoom);
  if (heir) focusOn(heir, { preventScroll: true });
}

// Whether it has only gone out of sight is asked with the next frame, since asking makes the browser lay out the page.
function noteChanges(changes) {
  const [lost] = trail;
  if (!lost) return;
  const moved = changes.some(({ removedNodes }) => [...removedNodes].some((node) => node.contains(lost)));
  if (moved || lost.matches(":disabled, [hidden] *")) return rescue({ moved });
  cancelAnimationFrame(nextLook);
  nextLook = requestAnimationFrame(() => rescue());
}

new MutationObserver(noteChanges).observe(document.body, { subtree: true, childList: true, attributeFilter: ["disabled", "hidden"] });
// A menu hands the focus back to whatever had it before, but that may be gone, or have been nothing.
document.addEventListener("menu:closed", () => rescue());

// Links to each part of the table, since a sheet or a log is dozens of Tabs long. Escape goes to them, and back.

const links = document.getElementById("skip-links");
let cameFrom = null;

links?.addEventListener("click", (event) => {
  const link = event.target.closest("a");
  if (!link) return;
  event.preventDefault();
  const part = document.querySelector(link.hash);
  const panel = part.closest("[data-panel]");
  if (panel && !isVisible(panel)) (document.querySelector(`[data-show=${panel.dataset.panel}]`) ?? document.querySelector("[data-show=log]")).click();
  part.querySelector(".folded > details")?.setAttribute("open", "");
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

// What is marked `data-keep-in-sight`, such as a hand of cards, is not pushed off the screen by what arrives above it.

let watched = []; // those in sight before a swap

function isInSight(element) {
  const box = element.firstElementChild.getBoundingClientRect();
  const column = element.closest(".column").getBoundingClientRect();
  const middle = (box.top + box.bottom) / 2;
  return middle > column.top && middle < column.bottom;
}

const marked = () => [...document.querySelectorAll(".column [data-keep-in-sight]")];

document.addEventListener("htmx:before:swap", () => (watched = marked().filter(isInSight)));
document.addEventListener("htmx:after:swap", () => {
  if (!watched.length) return;
  for (const element of marked()) if (!isInSight(element)) element.firstElementChild.scrollIntoView({ block: "nearest" });
});

// What a new prompt is answered with comes into sight, and so does whatever a choice has just uncovered.

let calledFor = null;

document.addEventListener("table:changed", () => {
  const answer = document.querySelector("[data-called-for]");
  const isNew = answer && answer.dataset.calledFor !== calledFor;
  calledFor = answer?.dataset.calledFor;
  if (isNew && !document.activeElement.matches("textarea")) answer.scrollIntoView({ block: "start" });
});
document.addEventListener("change", ({ target }) => {
  target.closest("li")?.querySelector("[data-follows-choice]")?.scrollIntoView({ block: "nearest" });
});

// When the table is waiting for this player, the tab's title says so, and so do a chime and a buzz if they chose them.

const NOTES_HZ = [660, 880];
const campaignName = () => document.getElementById("title")?.textContent.trim() ?? "";
const firstTitle = document.title;
const firstName = campaignName();
const isPlayer = document.body.matches("[data-screen=table]:not(.gm)");
const wants = (name) => preference(name) === "true";
let speaker = null;
let known = new Set(); // what was already waiting

function waiting() {
  const prompts = [...document.querySelectorAll(".prompt:not(.waiting)")];
  return {
    calls: new Set([...prompts.map(({ id }) => id), ...(document.querySelector("#status .turn.mine") ? ["turn"] : [])]),
    question: prompts[0]?.querySelector(".question").textContent.trim(),
  };
}

function alertIfWaiting({ quietly }) {
  const { calls, question } = isPlayer ? waiting() : { calls: new Set() };
  const plainTitle = firstTitle.replace(firstName, campaignName);
  const title = calls.size ? `● ${question ?? "Your turn"} · ${plainTitle}` : plainTitle;
  if (document.title !== title) document.title = title;
  const fresh = [...calls].filter((call) => !known.has(call));
  known = calls;
  if (quietly || !fresh.length) return;
  if (fresh.includes("turn")) announce("Your turn");
  ring();
}

function ring() {
  // A browser allows neither until the page has been touched.
  if (navigator.userActivation?.hasBeenActive === false) return;
  if (wants("buzz")) navigator.vibrate?.([120, 80, 120]);
  if (wants("sound")) NOTES_HZ.forEach((hertz, nth) => play(hertz, nth * 0.15));
}

function wakeSpeaker() {
  speaker ??= new AudioContext();
  speaker.resume();
}

function play(frequency, delay) {
  wakeSpeaker();
  const at = speaker.currentTime + delay;
  const [tone, volume] = [new OscillatorNode(speaker, { frequency }), new GainNode(speaker)];
  volume.gain.setValueAtTime(0.25, at).exponentialRampToValueAtTime(0.001, at + 0.5);
  tone.connect(volume).connect(speaker.destination);
  tone.start(at);
  tone.stop(at + 0.5);
}

document.body.classList.toggle("cannot-buzz", !navigator.vibrate);
document.addEventListener("change", ({ target }) => target.matches("[name=sound]:checked, [name=buzz]:checked") && ring());
document.addEventListener("click", () => isPlayer && wants("sound") && wakeSpeaker()); // Safari wakes it only during a tap
document.addEventListener("table:changed", () => alertIfWaiting({ quietly: false }));
alertIfWaiting({ quietly: true });

showPreferences();
showEdits();
shieldEveryButton(); // the tap that led to this page may have been a double one
if (navigator.standalone) import("./downloads.js");
