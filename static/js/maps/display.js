// The table display's map. Nobody touches it, so it fits itself to what has been revealed.
import { mapOnTop } from "./atlas.js";
import { clearBoard, showMap } from "./board.js";
import { showPointers } from "./pointing.js";
import { boxAround, goHome } from "./view.js";

const LEAST_IN_VIEW = 0.3; // of the map

// A pin can be shown where the fog still lies.
function allThatIsKnown() {
  const { revealed, pins = [] } = mapOnTop() ?? {};
  const boxes = [...(revealed ? [revealed] : []), ...pins.map(({ x, y }) => [x, y, x, y])];
  const sides = (nth) => boxes.map((box) => box[nth]);
  const around = [Math.min(...sides(0)), Math.min(...sides(1)), Math.max(...sides(2)), Math.max(...sides(3))];
  return boxAround(boxes.length ? around : null, LEAST_IN_VIEW);
}

function draw() {
  if (!mapOnTop()) return clearBoard();
  showMap(mapOnTop(), allThatIsKnown);
  goHome();
}

showPointers(() => mapOnTop()?.id);
for (const type of ["table:changed", "map:ready"]) document.addEventListener(type, draw);
draw();
