// Taps and drags on the map, given to the tool in hand. Two fingers, the wheel and the arrow keys are Leaflet's.
//
// A tool has `tap(spot)`. One that draws also has `drag(track)`, `finish(track)`, `cancel()` and `putDown()`.
import { isReady } from "./board.js";
import { allowDragging, frame, leaflet, setDrawing, spotOf } from "./view.js";

const SLOP_PX = 8; // a hasty tap slides a little, and is still a tap
const MIDDLE_BUTTON = 1;

L.Draggable.mergeOptions({ clickTolerance: SLOP_PX });

let tool = null;
let press = null;

const spotUnder = (event) => spotOf(leaflet.mouseEventToLatLng(event));
const isOnAControl = ({ target }) => Boolean(target.closest("button:not(.pin)"));

export function takeUp(newTool) {
  if (newTool === tool) return;
  tool?.putDown?.();
  press = null;
  tool = newTool;
  setDrawing(Boolean(tool.drag));
}

function abandon() {
  if (press?.isDrag) tool.cancel?.();
  press = null;
}

frame.addEventListener("pointerdown", (event) => {
  frame.classList.remove("by-keys");
  abandon(); // a second finger makes it a pinch
  if (!event.isPrimary || !isReady() || isOnAControl(event)) return;
  if (event.altKey || event.button === MIDDLE_BUTTON) return leaflet.dragging.enable();
  allowDragging();
  if (event.button === 0) press = { began: event, track: [spotUnder(event)], isDrag: false };
});

document.addEventListener("pointermove", (event) => {
  if (event.pointerId !== press?.began.pointerId) return;
  press.isDrag ||= Math.hypot(event.clientX - press.began.clientX, event.clientY - press.began.clientY) > SLOP_PX;
  press.track.push(spotUnder(event));
  if (press.isDrag) tool.drag?.(press.track);
});

document.addEventListener("pointerup", (event) => {
  if (event.pointerId !== press?.began.pointerId) return;
  const { isDrag, track } = press;
  press = null;
  if (isDrag) tool.finish?.(track);
  else tool.tap(track[0]);
});

document.addEventListener("pointercancel", abandon);
document.addEventListener("map:pin-held", abandon);
frame.addEventListener("contextmenu", (event) => (press?.isDrag ? event.preventDefault() : abandon()));
// A tap may have changed the page, and the click that follows it would land on whatever is there now.
frame.addEventListener("touchend", (event) => event.cancelable && !isOnAControl(event) && event.preventDefault());

// With a keyboard, Enter taps the middle of the frame.
frame.addEventListener("keyup", ({ key }) => key !== "Alt" && frame.classList.add("by-keys"));
frame.addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || event.target !== frame || event.repeat || !isReady()) return;
  event.preventDefault();
  tool.tap(spotOf(leaflet.getCenter()));
});
