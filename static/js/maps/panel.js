// What stands around a map at the table: the choice of map, zooming, the larger view and the list of pins.
import { emit, isVisible } from "../common.js";
import { closeMenu } from "../menus.js";
import { paragraph, showNote } from "../messages.js";
import { allMaps } from "./atlas.js";
import { goHome, leaflet, place } from "./view.js";

export const panel = document.getElementById("map-panel");
const chooser = document.getElementById("map-chooser");
const column = panel.closest(".column");
const placeInColumn = new Comment();
const presses = new Map();

export const part = (name) => panel.querySelector(`[data-map-do="${name}"]`);
const isLarge = () => document.body.hasAttribute("data-large-map");
export const say = (text) => showNote(paragraph(text), { control: document.getElementById("map-tools") });

// For each button marked `data-map-do`, in the panel or in a menu. `handle` is given its other `data-` attributes.
export const onPress = (name, handle) => presses.set(name, handle);

document.addEventListener("click", ({ target }) => {
  const button = target.closest("[data-map-do]");
  const handle = presses.get(button?.dataset.mapDo);
  if (!handle) return;
  if (button.closest("dialog")) closeMenu();
  handle(button.dataset);
});

export function setText(element, text) {
  if (element.textContent !== text) element.textContent = text; // or a screen reader would say it again
}

export function aimMenu(name, url) {
  const opener = panel.querySelector(`[data-map-menu="${name}"]`);
  opener.dataset.url = url;
  return opener;
}

// Maps that players have no name for are all called alike.
function namesOf(maps) {
  const isShared = (name) => maps.filter((map) => map.name === name).length > 1;
  return maps.map(({ name }, nth) => (isShared(name) ? `${name} ${nth + 1}` : name));
}

export function showPanelFor(map) {
  const maps = allMaps();
  const options = namesOf(maps).map((name, nth) => new Option(name, maps[nth].id));
  const isUpToDate = options.length === chooser.length && options.every((each, nth) => each.isEqualNode(chooser[nth]));
  if (!isUpToDate) chooser.replaceChildren(...options); // which would close the list under a finger
  chooser.value = map.id;
  chooser.disabled = maps.length === 1;
  if (panel.querySelector("[data-map-menu=list]")) aimMenu("list", `menus/pins-of-${map.id}`); // the GM's is in a menu
}

chooser.addEventListener("change", () => emit("map:chosen", chooser.value));

// The larger view takes the panel out of its column, and gives it a place of its own in the table's grid.
export function enlarge(large) {
  if (large === isLarge()) return;
  const focused = panel.contains(document.activeElement) && document.activeElement;
  if (large) {
    panel.replaceWith(placeInColumn);
    document.querySelector("main").prepend(panel);
  } else placeInColumn.replaceWith(panel);
  document.body.toggleAttribute("data-large-map", large);
  part("enlarge").setAttribute("aria-pressed", large);
  if (focused) focused.focus({ preventScroll: true });
  place();
}

// On a small screen the larger view leaves no room for the text.
export const makeWayForText = () => isVisible(column) || enlarge(false);

onPress("zoom-in", () => leaflet.zoomIn());
onPress("zoom-out", () => leaflet.zoomOut());
onPress("fit", goHome);
onPress("enlarge", () => enlarge(!isLarge()));
panel.addEventListener("toggle", () => panel.open || enlarge(false));
document.addEventListener("table:changed", () => allMaps().length || enlarge(false));
document.addEventListener("click", ({ target }) => target.closest("[data-show], #skip-links a") && enlarge(false), true);
// On the window, so that it comes before the skip links, which Escape otherwise leads to.
addEventListener(
  "keydown",
  (event) => {
    if (event.key !== "Escape" || !isLarge() || document.querySelector("dialog[open], #refusal:not([hidden])")) return;
    event.stopPropagation();
    enlarge(false);
  },
  true,
);
