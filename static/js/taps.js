// The second half of a double tap, or a tap aimed at what was there a moment ago, lands on a shield and does nothing.
// A shield lies for a moment under the finger, and over each button that has just appeared, moved or changed its job.
import { create, paramsOf } from "./common.js";

const MOMENT_MS = 400; // a double tap takes up to 300, and seeing a change and stopping takes about as long
const STEPPING_MS = 2500;
const FINGER_PX = 48;
const NUDGE_PX = 8; // a button that moves less is still under the finger
const ACTS = "button:not([type=button], [data-repeats] *), [data-menu], [data-close], [data-answer], [data-discard], [data-put-away]";

const holder = document.getElementById("messages") ?? document.body;
let before = null; // the buttons in sight before the swaps of this frame

function shield({ left, top, width, height }) {
  const cover = create("div", { className: "shield" });
  Object.assign(cover.style, { left: `${left}px`, top: `${top}px`, width: `${width}px`, height: `${height}px` });
  // A phone moves a tap to the nearest thing that listens, so this must listen too. The focus stays where it is.
  for (const type of ["mousedown", "click"]) cover.addEventListener(type, (event) => event.preventDefault());
  holder.append(cover);
  setTimeout(() => cover.remove(), MOMENT_MS);
}

function jobOf({ form, name, value, dataset }) {
  return [form?.getAttribute("hx-post"), form && paramsOf(form), name, value, dataset.menu, dataset.answer].join(" ");
}

function buttonsInSight() {
  return [...document.querySelectorAll(":is(form[hx-post] button:not([type=button]), [data-answer]):enabled")]
    .map((button) => ({ button, box: button.getBoundingClientRect() }))
    .filter(({ box }) => box.width && box.bottom > 0 && box.top < innerHeight)
    .map(({ button, box }) => ({ button, box, job: jobOf(button) }));
}

function isOnTop({ button, box }) {
  const under = document.elementsFromPoint(box.left + box.width / 2, box.top + box.height / 2);
  return button.contains(under.find((element) => !element.matches(".shield")) ?? null);
}

function shieldWhatIsNew() {
  if (!before) return;
  const isNear = (one, other) => Math.hypot(one.left - other.left, one.top - other.top) < NUDGE_PX;
  const wasThere = ({ job, box }) => before.some((old) => old.job === job && isNear(old.box, box));
  const fresh = buttonsInSight().filter((each) => !wasThere(each) && isOnTop(each));
  before = null;
  for (const { box } of fresh) shield(box);
}

export function shieldEveryButton() {
  before = [];
  requestAnimationFrame(shieldWhatIsNew);
}

document.addEventListener("htmx:before:swap", () => (before ??= buttonsInSight()));
// Last of all, so that whatever scrolls in this frame has scrolled.
document.addEventListener("htmx:finally:swap", () => document.hidden ? (before = null) : requestAnimationFrame(shieldWhatIsNew));
document.addEventListener(
  "click",
  ({ target, detail, clientX, clientY }) => {
    // A click that a key or a script made has no `detail`. A tap on the dialog itself is one on the shade around it.
    if (!detail || !(target.closest(ACTS) || target.matches("dialog"))) return;
    shield({ left: clientX - FINGER_PX / 2, top: clientY - FINGER_PX / 2, width: FINGER_PX, height: FINGER_PX });
  },
  true,
);
// A stepper is tapped again without looking, so the newest entry must not grow over it and put Undo there.
const latest = document.getElementById("latest");
let steppingEnds = 0;

document.addEventListener("click", ({ target }) => {
  const column = target.closest("[data-repeats]")?.closest(".column");
  if (!column || !latest) return;
  const gap = column.getBoundingClientRect().bottom - target.getBoundingClientRect().bottom;
  latest.style.setProperty("--room", `${latest.offsetHeight + Math.max(gap, 0)}px`);
  clearTimeout(steppingEnds);
  steppingEnds = setTimeout(() => latest.style.removeProperty("--room"), STEPPING_MS);
});
// A key that is held down presses once.
document.addEventListener("keydown", (event) => {
  if (event.repeat && event.key === "Enter" && event.target.closest(ACTS)) event.preventDefault();
});
