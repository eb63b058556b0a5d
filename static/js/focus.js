// An update can take away the control that has the focus: an answered prompt, an undone entry's button. The focus
// then goes to the nearest thing around it that is left, so that a keyboard carries on from there.

const main = document.querySelector("main");
let trail = []; // what has the focus, then each element around it

document.addEventListener("focusin", (event) => (trail = event.composedPath().filter((stop) => stop instanceof Element)));
document.addEventListener("pointerdown", () => (trail = []));

const isThere = (element) => element.isConnected && element.checkVisibility() && !element.matches(":disabled");

function rescue() {
  const [lost] = trail;
  if (!lost || isThere(lost) || ![document.body, lost].includes(document.activeElement)) return;
  const around = trail.map((each) => document.getElementById(each.id) ?? each).filter((each) => !each.contains(main));
  const heir = [...around, ...main.querySelectorAll(".column"), main].find((each) => isThere(each) && each.offsetHeight);
  if (!heir) return;
  if (heir.tabIndex < 0) heir.tabIndex = -1;
  heir.focus({ preventScroll: true });
}

new MutationObserver(rescue).observe(document.body, { subtree: true, childList: true });
