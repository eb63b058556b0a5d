// Shapes drawn over the GM's map: rooms, blots, strokes on their way, and the one under the finger.
import { WHOLE_MAP, boundsOf, leaflet, size } from "../view.js";

const svg = L.SVG.create("svg");
const overlay = L.svgOverlay(svg, boundsOf(WHOLE_MAP), { className: "map-shapes" }).addTo(leaflet);
const groups = new Map();

// Each shape has `points`, perhaps a `brush`, and the `kind` that styles it. They replace those of that `name`.
export function showShapes(name, shapes) {
  if (!groups.has(name)) groups.set(name, svg.appendChild(L.SVG.create("g")));
  groups.get(name).replaceChildren(...shapes.map(pathOf));
  svg.setAttribute("viewBox", `0 0 ${size.width} ${size.height}`);
  overlay.setBounds(boundsOf(WHOLE_MAP));
}

function pathOf({ points, brush, kind }) {
  const path = L.SVG.create("path");
  const corners = points.map(([x, y]) => `${x * size.width},${y * size.height}`);
  path.setAttribute("d", `M${corners[0]} L${corners.join(" ")}${brush ? "" : "Z"}`);
  path.setAttribute("class", `${kind} ${brush ? "brushed" : points.length > 1 ? "outlined" : "dot"}`);
  if (brush) path.setAttribute("stroke-width", brush[0] * size.width);
  return path;
}
