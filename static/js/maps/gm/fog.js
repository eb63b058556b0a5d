// Drawing on the map: revealing, covering, giving a room its shape, and blotting out.
import { onPress, say } from "../panel.js";
import { spotOfPin } from "../pins.js";
import { pixelOf, size } from "../view.js";
import { desk, openMap, update, usualTool } from "./desk.js";
import { box, brush, outline } from "./pens.js";
import { perform } from "./steps.js";

const asText = (points) => points.map((point) => point.map((part) => part.toFixed(4))).join(" ");

function paramsOf({ points, brush }) {
  return { map: desk.map, points: asText(points), ...(brush && { "brush.0": brush[0], "brush.1": brush[1] }) };
}

// Those nearest its middle come first.
function pinsInside({ points, brush }) {
  if (brush) return [];
  const pixels = points.map(pixelOf);
  const path = new Path2D(`M${pixels.map(({ x, y }) => `${x},${y}`).join(" ")}Z`);
  const canvas = document.createElement("canvas").getContext("2d");
  const pixelOfPin = (pin) => pixelOf(spotOfPin(pin));
  const fromTheMiddle = (pin) => pixelOfPin(pin).distanceTo(L.bounds(pixels).getCenter());
  const inside = openMap().pins.filter((pin) => canvas.isPointInPath(path, pixelOfPin(pin).x, pixelOfPin(pin).y));
  return inside.sort((one, other) => fromTheMiddle(one) - fromTheMiddle(other));
}

const EFFECTS = {
  // A shape around several pins is no one room's.
  reveal(shape) {
    const [pin, another] = pinsInside(shape);
    const itsRoom = desk.shaping ?? (pin && !another && !pin.points.length && pin.id);
    perform("map.reveal", { ...paramsOf(shape), ...(itsRoom && !shape.brush && { pin: itsRoom }) }, { shape });
  },
  cover: (shape) => perform("map.cover", paramsOf(shape), { shape }),
  blot: (shape) => perform("map.blot", paramsOf(shape), { shape }),
  room(shape) {
    const pin = desk.shaping ?? pinsInside(shape)[0]?.id;
    if (pin) perform("pin.edit", { ...paramsOf(shape), pin }, { shape });
    else say("Draw the shape around its room’s pin.");
  },
};

function drawn(shape) {
  EFFECTS[desk.effect](shape);
  if (desk.shaping) update({ tool: desk.effect === "reveal" ? "enter" : usualTool(openMap()) });
}

const PENS = { box, outline, brush };
let inHand = { name: "" };

// The same one until something about it changes, or an update would end a stroke.
export function fogTool() {
  const name = [desk.map, desk.effect, desk.pen].join();
  if (name !== inHand.name) inHand = { name, tool: PENS[desk.pen](drawn) };
  return inHand.tool;
}

export function putThePenDown() {
  inHand = { name: "" };
}

// A pin cannot remember a brush's track.
const penFor = (effect) => (effect === "room" && desk.pen === "brush" ? "box" : desk.pen);

function change(changes) {
  putThePenDown();
  update(changes);
}

onPress("effect", ({ value }) => change({ effect: value, pen: penFor(value), shaping: null }));
onPress("pen", ({ value }) => change({ pen: value }));
onPress("draw-room", ({ pin = null }) => change({ tool: "fog", effect: "room", pen: penFor("room"), shaping: pin }));
onPress("reveal-room", () => change({ tool: "fog", effect: "reveal", pen: penFor("room"), shaping: openMap().party }));
onPress("circle-rooms", () => {
  perform("map.circle_rooms", { map: desk.map, aspect: size.width / size.height });
  update({ tool: usualTool(openMap()) });
});
onPress("unblot", ({ blot }) => perform("map.unblot", { blot }));
