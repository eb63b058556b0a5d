// One map in the frame: its picture, with its pins on it.
import { emit } from "../common.js";
import { Picture } from "./picture.js";
import { showPins } from "./pins.js";
import { WHOLE_MAP, frame, turnTo } from "./view.js";

const picture = new Picture({ className: "map-picture", zIndex: 1 });
const allFog = document.getElementById("all-fog");
let wanted = null;
let proportions = null; // of the picture in the frame

export const isReady = () => proportions !== null;

// `map` is the seat's view of it. `home` gives the box to show, and `query` chooses the picture.
export function showMap(map, home, query = `version=${map.version}`) {
  if (map.id !== wanted?.map.id) clearBoard();
  wanted = { map, home };
  picture.show(`maps/${map.id}/picture?${query}`, makeRoomFor);
  if (isReady()) showPins(map);
  if (allFog) allFog.hidden = !isReady() || Boolean(map.revealed) || map.pins.length > 0;
}

export function clearBoard() {
  wanted = proportions = null;
  picture.clear();
  showPins({ pins: [] });
  frame.setAttribute("aria-busy", true);
}

function makeRoomFor(image) {
  const itsProportions = image.naturalWidth / image.naturalHeight;
  if (itsProportions === proportions) return;
  proportions = itsProportions;
  turnTo(wanted.map.id, image, () => wanted?.home() ?? WHOLE_MAP);
  showPins(wanted.map);
  frame.removeAttribute("aria-busy");
  emit("map:ready");
}
