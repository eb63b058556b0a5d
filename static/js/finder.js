// The keys of the search: the arrows go through the results, and Enter in the box takes the first.
import { closeMenu } from "./menus.js";

const box = () => document.getElementById("finder-words");
const results = () => [...document.querySelectorAll("#results .result")];

let entered = null; // the box, while Enter waits for the results of all that was typed

function takeFirst() {
  if (!entered?.isConnected || entered.value !== (entered.dataset.answered ?? "")) return;
  entered = null;
  results()[0]?.click();
}

function move(from, step) {
  const stops = [box(), ...results()];
  stops[stops.indexOf(from) + step]?.focus();
}

document.addEventListener("keydown", (event) => {
  const { key, target } = event;
  entered = key === "Enter" && target === box() ? target : null;
  const step = target.closest("#finder") && { ArrowDown: 1, ArrowUp: -1 }[key];
  if (entered || step) event.preventDefault(); // or Enter would press whatever gets the focus as the menu closes
  if (entered) takeFirst();
  else if (step) move(target, step);
  else if (key === "Escape" && target === box()) closeMenu(); // which would otherwise only empty the box
});

document.addEventListener("htmx:after:swap", ({ detail: { ctx } }) => {
  if (!box() || ctx.sourceElement !== box()) return;
  box().dataset.answered = ctx.request.body.get("q");
  takeFirst();
});
