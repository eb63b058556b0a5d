// The maps that this seat has, as the region `maps` last described them.

const region = document.getElementById("maps");
const parsed = new WeakMap(); // an element -> its text, and the map that was read from it

function mapIn(element) {
  const text = element.dataset.map;
  if (parsed.get(element)?.text !== text) parsed.set(element, { text, map: JSON.parse(text) });
  return parsed.get(element).map;
}

export const allMaps = () => [...region.querySelectorAll("[data-map]")].map(mapIn);
export const findMap = (id) => allMaps().find((map) => map.id === id);
export const mapOnTop = () => allMaps().find((map) => map.on_top);
export const mapOfTheParty = () => allMaps().find((map) => map.has_party); // only a GM is told
export const partyOn = (map) => map.pins.find((pin) => pin.id === map.party);
