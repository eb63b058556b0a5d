// Faces at a size that suits their number: three fill the screen, and twenty-six still fit it.
import { isVisible } from "../common.js";
import { largest, overflows, rem } from "./fitting.js";

// The room that a tile wants, in em: with its face above its name, or beside it. `widest` is in heights.
const UPRIGHT = { width: 8, height: 11.5, widest: 0.8 };
const LYING = { width: 13, height: 3.9, widest: 3.6 };
const LEAST_UPRIGHT = 1.15; // rem. Any smaller, and a name reads better beside its face
const LARGEST_TYPE = 2;
const LEAST_SHRINK = 0.72; // one very long name is cut short, before all the others are made small
const LEAST_SHARE = 0.27; // of the room, for the smaller side
const AROUND_A_FACE = 1.8; // em, above and below it
const NEARLY_ALIKE = 1.3;
const MOST_CUTS = 5; // cast.css says what each leaves out of a tile that is too full

const setLength = (side, name, pixels) => side.style.setProperty(name, `${pixels}px`);

export function arrangeCast(cast) {
  if (!cast?.clientWidth) return;
  const sides = [...cast.querySelectorAll(".tiles")].filter(isVisible);
  const weights = sides.map((side) => side.children.length ** 0.8);
  const total = weights.reduce((sum, weight) => sum + weight, 0);
  sides.forEach((side, nth) => (side.style.flexGrow = 100 * Math.max(weights[nth] / total, LEAST_SHARE)));
  sides.forEach(arrange);
  growFaces(sides.filter((side) => side.dataset.pose === "upright"));
}

// Of all the numbers of columns, the one that allows the largest type.
function bestGrid(side, wanted) {
  const count = side.children.length;
  const gap = parseFloat(getComputedStyle(side).columnGap);
  const share = (length, among) => Math.floor((length - gap * (among - 1) - 1) / among);
  const grids = Array.from({ length: count }, (_, nth) => {
    const rows = Math.ceil(count / (nth + 1));
    const columns = Math.ceil(count / rows);
    const height = share(side.clientHeight, rows);
    const widest = rows === 1 ? height * wanted.widest : Infinity; // narrower tiles would move up a row
    const width = Math.min(share(side.clientWidth, columns), widest);
    return { width, height, type: Math.min(width / wanted.width, height / wanted.height) / rem() };
  });
  return grids.reduce((best, grid) => (grid.type > best.type ? grid : best));
}

function arrange(side) {
  const tiles = [...side.children];
  side.dataset.pose = "upright";
  const isUpright = bestGrid(side, UPRIGHT).type >= LEAST_UPRIGHT;
  if (!isUpright) side.dataset.pose = "lying";
  const { width, height, type } = bestGrid(side, isUpright ? UPRIGHT : LYING);
  setLength(side, "--tile-width", width);
  setLength(side, "--tile-height", isUpright ? height : Math.min(height, width * 0.42));
  setLength(side, "--likeness", isUpright ? Math.min(width * 0.6, height * 0.42) : Math.min(height * 0.8, width * 0.27));
  for (const { dataset } of tiles) {
    delete dataset.cuts;
    delete dataset.roomy;
  }

  const most = Math.min(Math.max(type, 1), LARGEST_TYPE);
  const isTooFull = (tile) => overflows(tile) || overflows(tile.querySelector(".tile-words"));
  largest(Math.max(most * LEAST_SHRINK, 1), most, (size) => (side.style.fontSize = `${size}rem`), () => !tiles.some(isTooFull));
  for (let cuts = 1; cuts <= MOST_CUTS; cuts++) {
    for (const tile of tiles.filter(isTooFull)) tile.dataset.cuts = `${tile.dataset.cuts ?? ""} ${cuts}`;
  }
  if (isUpright) return;
  const whole = tiles.filter(({ dataset }) => !dataset.cuts);
  for (const tile of whole) tile.dataset.roomy = "";
  for (const tile of whole.filter(isTooFull)) delete tile.dataset.roomy;
}

function roomInTilesOf(side) {
  const { offsetWidth, offsetHeight } = side.firstElementChild;
  const captions = [...side.querySelectorAll(".tile-words")].map((caption) => caption.offsetHeight);
  const words = Math.max(...captions) + AROUND_A_FACE * parseFloat(getComputedStyle(side).fontSize);
  return { side, words, height: offsetHeight, face: Math.min(offsetWidth * 0.82, offsetHeight - words) };
}

// Upright faces take whatever the words have left. Two sides that are nearly alike are made the same.
function growFaces(sides) {
  const rooms = sides.map(roomInTilesOf);
  const smallest = Math.min(...rooms.map(({ face }) => face));
  const mostWords = Math.max(...rooms.map(({ words }) => words));
  for (const { side, words, height, face } of rooms) {
    const isAlike = face < smallest * NEARLY_ALIKE;
    setLength(side, "--likeness", isAlike ? smallest : face);
    setLength(side, "--tile-height", Math.min(height, isAlike ? smallest + mostWords : face + words));
  }
}
