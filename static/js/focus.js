// An update can take away the control that has the focus: an answered prompt, an undone entry's button. The focus
// then goes to the nearest thing around it that is left, so that a keyboard carries on from there.
import { isVisible } from "./dom.js";

const main = document.querySelector("main");
let trail = []; // what has the focus, then each element around it

document.addEventListener("focusin", (event) => (trail = event.composedPath().filter((stop) => stop instanceof Element)));
document.addEventListener("pointerdown", () => (trail = []));

const isThere = (element) => element.isConnected && isVisible(element) && !element.matches(":disabled");

export function focusOn(element, options) {
  if (element.tabIndex < 0) element.tabIndex = -1; // updates leave this alone: see morphIgnore in base.html
  element.focus(options);
}

function rescue(changes = []) {
  const [lost] = trail;
  if (!lost || ![document.body, lost].includes(document.activeElement)) return;
  const moved = changes.some(({ removedNodes }) => [...removedNodes].some((node) => node.contains(lost)));
  if (isThere(lost) && !moved) return;
  const around = trail.map((each) => document.getElementById(each.id) ?? each).filter((each) => !each.contains(main));
  const heir = [...around, ...main.querySelectorAll(".column"), main].find((each) => isThere(each) && each.offsetHeight);
  if (heir) focusOn(heir, { preventScroll: true });
}

new MutationObserver(rescue).observe(document.body, { subtree: true, childList: true, attributeFilter: ["disabled", "hidden"] });
// A menu hands the focus back to whatever had it before, but that may be gone, or have been nothing.
document.addEventListener("menu:closed", () => rescue());
