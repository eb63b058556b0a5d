// One discipline for every form. docs/architecture.md explains it, under "Forms".
import "./drafts.js";
import "./sending.js";
import { showEdits } from "./edits.js";
import { showPreferences } from "./preferences.js";
import { shieldEveryButton } from "./taps.js";

// Ticks a whole list of names, or clears it if they are all ticked.
document.addEventListener("click", ({ target }) => {
  if (!target.matches("[data-tick-all]")) return;
  const boxes = [...target.closest("fieldset").querySelectorAll("[type=checkbox]")];
  const tick = boxes.some((box) => !box.checked);
  for (const box of boxes) box.checked = tick;
  boxes[0].dispatchEvent(new Event("input", { bubbles: true }));
});

showPreferences();
showEdits();
shieldEveryButton(); // the tap that led to this page may have been a double one
