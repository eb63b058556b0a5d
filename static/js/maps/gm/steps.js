// What the GM has done on the maps since this page was loaded, so that Undo is at hand even where the log is not.
import { update } from "./desk.js";
import { send, takeBack } from "./outbox.js";

let steps = []; // each has a `letter`, an `undo` for this page, or both

const entryOf = ({ letter }) => document.getElementById(`entry-${letter?.receipt?.entry}`);
const stands = (step) => entryOf(step)?.matches(".live") ?? true; // it may have been undone in the log

export const canUndo = () => steps.some(stands);

export function perform(action, params, { undo, ...more } = {}) {
  steps.push({ letter: send(action, params, more), undo });
  update();
}

export function noteStep(undo) {
  steps.push({ undo });
  update();
}

export function undoLastStep() {
  steps = steps.filter(stands);
  const { letter, undo } = steps.pop() ?? {};
  if (letter) takeBack(letter);
  undo?.();
  update();
}

document.addEventListener("map:taken", ({ detail: letter }) => {
  const step = steps.find((each) => each.letter?.key === letter.key);
  if (step) step.letter = letter;
});
document.addEventListener("map:refused", ({ detail: { key } }) => (steps = steps.filter(({ letter }) => letter?.key !== key)));
