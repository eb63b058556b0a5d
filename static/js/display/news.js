// The foot of the display: one entry in full, and the headlines around it. They are copies from its unseen log.
import { create } from "../common.js";
import { fitWords, overflows } from "./fitting.js";

const KEPT = 10; // entries: as many as a fresh page has
const HEADLINES = 3;
const TYPE = { least: 1, most: 1.7 };
const LONG_LINES = 140; // letters. An entry with more needs the headlines' room
const FRESH_MS = 12_000; // for which a roll lies over what the GM is showing
const WORTH_KEEPING = ".die, .verdict, .speech, [data-turning-point]";

const log = document.getElementById("entries");
const news = document.getElementById("news");
const newest = document.getElementById("newest");
const lately = document.getElementById("lately");
const landed = new Set(); // ids, so that a roll does not land again when what followed it is undone
let copied = "";
let freshTimer = null;

// In a fight, bookkeeping does not push the last roll aside.
function featuredAmong(entries, scene) {
  const keepsRolls = scene === "fight" && log.matches(".of-dice");
  const roll = keepsRolls && entries.slice(-1 - HEADLINES).findLast((entry) => entry.querySelector(WORTH_KEEPING));
  return roll || entries.at(-1);
}

function copyOf(entry, tag, parts) {
  const copy = create(tag, { className: "entry" });
  copy.append(...[...entry.querySelectorAll(parts)].map((part) => part.cloneNode(true)));
  return copy;
}

// The outcome is taken out of its sentence, and stamped beside it.
function withItsStamp(copy) {
  const verdicts = copy.querySelectorAll(".headline > .verdict");
  return verdicts.length === 1 ? [copy, verdicts[0]] : [copy];
}

function feature(entry) {
  const copy = entry && copyOf(entry, "div", ".headline, .lines");
  const words = copy ? entry.id + copy.innerHTML : "";
  if (words === copied) return;
  copied = words;
  copy?.classList.add("fit-words");
  newest.replaceChildren(...(copy ? withItsStamp(copy) : []));
  delete newest.dataset.leaf;
  clearTimeout(freshTimer);
  const lands = Boolean(entry?.matches(".arrived")) && !landed.has(entry.id);
  news.toggleAttribute("data-fresh", lands && Boolean(entry.querySelector(".die, .verdict")));
  if (!lands) return;
  landed.add(entry.id);
  for (const part of newest.children) part.classList.add("arrived");
  freshTimer = setTimeout(() => news.removeAttribute("data-fresh"), FRESH_MS);
}

export function tellNews(scene) {
  for (const old of [...log.querySelectorAll(".entry")].slice(0, -KEPT)) {
    landed.delete(old.id);
    old.remove();
  }
  const entries = [...log.querySelectorAll(".entry.live:not(.routine)")];
  const featured = featuredAmong(entries, scene);
  feature(featured);

  const others = scene === "fight" ? entries.slice(entries.indexOf(featured) + 1) : entries.slice(0, -1);
  const isLong = newest.querySelector(".lines")?.innerText.length > LONG_LINES;
  lately.replaceChildren(...(isLong ? [] : others.slice(-HEADLINES)).map((entry) => copyOf(entry, "li", ".headline")));
  while (lately.children.length > 1 && overflows(lately)) lately.firstElementChild.remove();
  fitWords(newest.firstElementChild, TYPE);
}
