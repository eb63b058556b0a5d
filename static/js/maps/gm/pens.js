// The three ways to draw a shape. Each is a tool for gestures.js, and hands what it has drawn to `done`.
import { showShapes } from "./shapes.js";
import { isOnTheMap, leaflet, onTheMap, pixelOf, pixelsBetween, size, spotOf } from "../view.js";

const BRUSH_PX = 32; // on the screen, so zooming in makes it finer
const CLOSING_PX = 14;
const SMOOTHING_PX = 1.5;
const MOST_POINTS = 200; // which the rules keep as they are

const sketch = (...shapes) => showShapes("sketch", shapes.map((shape) => ({ ...shape, kind: "sketch" })));

function pen(shapeOf, done) {
  return {
    tap() {},
    drag: (track) => sketch(shapeOf(track)),
    cancel: () => sketch(),
    putDown: () => sketch(),
    finish(track) {
      sketch();
      const shape = shapeOf(track);
      if (shape.brush ? track.some(isOnTheMap) : hasAnInside(shape.points)) done(shape);
    },
  };
}

function hasAnInside(points) {
  const { x: width, y: height } = L.bounds(points.map(pixelOf)).getSize();
  return points.length >= 3 && Math.min(width, height) >= 2;
}

function smoothed(track) {
  let pixels = track.map(pixelOf);
  let tolerance = SMOOTHING_PX;
  do {
    pixels = L.LineUtil.simplify(pixels, tolerance);
    tolerance *= 1.5;
  } while (pixels.length > MOST_POINTS);
  return pixels.map((pixel) => onTheMap(spotOf(leaflet.unproject(pixel))));
}

export function box(done) {
  return pen((track) => {
    const [[left, top], [right, bottom]] = [track[0], track.at(-1)].map(onTheMap);
    return { points: [[left, top], [right, top], [right, bottom], [left, bottom]] };
  }, done);
}

export function brush(done) {
  const tool = pen((track) => {
    const across = BRUSH_PX / leaflet.getZoomScale(leaflet.getZoom(), 0);
    return { points: smoothed(track), brush: onTheMap([across / size.width, across / size.height]) };
  }, done);
  return { ...tool, tap: (spot) => tool.finish([spot]) };
}

// Drawn freehand, or corner by corner until the first or the last is tapped again.
export function outline(done) {
  let corners = [];
  const freehand = pen((track) => ({ points: [...corners, ...smoothed(track)] }), done);
  const sketchCorners = () => sketch(...(corners.length ? [{ points: corners }, { points: [corners[0]] }] : []));

  function finish(track) {
    freehand.finish(track);
    corners = [];
  }

  return {
    ...freehand,
    finish,
    cancel: sketchCorners, // a pinch between two corners keeps them
    tap(spot) {
      const closes = corners.length >= 3 && [corners[0], corners.at(-1)].some((end) => pixelsBetween(end, spot) < CLOSING_PX);
      if (closes) return finish([]);
      corners.push(onTheMap(spot));
      sketchCorners();
    },
  };
}
