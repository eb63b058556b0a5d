// A face flinches when its health or conditions change, so that the room can see whom the roll was about.
const FLINCH = { scale: [1, 1.12, 0.96, 1], filter: ["none", "brightness(1.5)", "none"] };
const FLINCH_MS = 600;

const isStill = matchMedia("(prefers-reduced-motion: reduce)");
let before = new Map(); // by tile

function standingOf(tile) {
  const states = [...tile.querySelectorAll(".vitals, .chip")].map((part) => (part.matches(".chip") ? part.firstChild : part));
  return states.map(({ textContent }) => textContent).join(); // a chip without its countdown, which moves every round
}

export function showHits() {
  const tiles = [...document.querySelectorAll(".tile")];
  const now = new Map(tiles.map((tile) => [tile.id, standingOf(tile)]));
  const changed = tiles.filter(({ id }) => before.has(id) && before.get(id) !== now.get(id));
  before = now;
  if (!isStill.matches) for (const tile of changed) tile.querySelector(".medal").animate(FLINCH, FLINCH_MS);
}
