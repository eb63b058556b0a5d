// Two choices that hold for every control that rolls: who sees the roll, and whether the dice are real ones.
import { preference } from "./forms/preferences.js";

const reminder = document.getElementById("roll-mode"); // only the table page has the choices
const audience = () => reminder && preference("visibility");
const byHand = () => preference("real_dice") === "true" && document.querySelector("[data-real-dice-allowed]");

export function addRollChoices({ action, body }) {
  if (!action.startsWith("do/")) return;
  if (audience()) body.set("roll_visibility", audience());
  if (byHand()) body.set("ask_for_faces", "true");
}

function remind() {
  if (!reminder) return;
  const modes = [audience() && `${audience()} rolls`, byHand() && "real dice"].filter(Boolean).join(", ");
  if (reminder.textContent !== modes) reminder.textContent = modes;
  reminder.hidden = !modes;
}

for (const type of ["preferences:shown", "table:changed"]) document.addEventListener(type, remind);
