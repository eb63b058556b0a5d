// A book's printed pages: turning, zooming, and marking the part to cut out. The form holds the page and that part.
import { isLost, parsed, request } from "./common.js";

const WHOLE_PAGE = { left: 0, top: 0, right: 1, bottom: 1 };
const ZOOM_STEP = 1.5;
const MOST_ZOOM = 6;
const LEAST_DRAG = 0.02; // of the page. A shorter one is a tap
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const OPPOSITE = { left: "right", right: "left", top: "bottom", bottom: "top" };

const viewer = () => document.querySelector(".page-viewer");
const part = (selector) => viewer().querySelector(selector);
const field = (name) => part("form").elements[`area.${name}`];
const between = (least, value, most) => Math.min(Math.max(value, least), most);

function on(type, selector, handle) {
  const listener = (event) => {
    const element = event.target.closest?.(selector);
    if (element?.closest(".page-viewer")) handle(event, element);
  };
  document.addEventListener(type, listener, true); // a picture's events do not bubble
}

// Turning. A page is known by its place in the file, and shown by the number that is printed on it.

const pageShown = () => Number(field("page").value);
const frontPages = () => Number(viewer().dataset.frontPages);
const lastPage = () => Number(part("[type=number]").max) + frontPages();
const addressOf = (page) => viewer().dataset.pages + page;

function turnTo(wanted) {
  const page = between(1, Math.round(wanted), lastPage());
  const folio = page > frontPages() ? page - frontPages() : "";
  field("page").value = page;
  part("[type=number]").value = folio;
  part("[data-pages-on='-1']").setAttribute("aria-disabled", page === 1);
  part("[data-pages-on='1']").setAttribute("aria-disabled", page === lastPage());
  viewer().setAttribute("aria-busy", true);
  Object.assign(part("img"), { src: addressOf(page), alt: `${folio ? `Page ${folio}` : "A front page"}, as printed` });
  mark(WHOLE_PAGE);
}

function arrived() {
  viewer().setAttribute("aria-busy", false);
  part(".notice").hidden = true;
  if (viewer().matches(".cutting") && zoom() <= 1) zoomTo(0);
  part(".printed-view").scrollTo(0, 0);
  if (pageShown() < lastPage()) new Image().src = addressOf(pageShown() + 1);
}

// A picture that fails does not say why, so it is asked for again.
async function explainFailure() {
  const address = addressOf(pageShown());
  const reply = await request(address);
  const reason = parsed(await reply.text()).body.textContent;
  if (!viewer() || address !== addressOf(pageShown())) return;
  viewer().setAttribute("aria-busy", false);
  part(".notice").hidden = false;
  part(".notice span").textContent = reply.ok || isLost(reply) ? "That page did not arrive." : reason;
}

on("load", "img", arrived);
on("error", "img", explainFailure);
on("click", "[data-pages-on]", (event, button) => turnTo(pageShown() + Number(button.dataset.pagesOn)));
on("change", "[type=number]", (event, input) => turnTo(input.value ? input.valueAsNumber + frontPages() : pageShown()));
on("keydown", ".printed-view, .printed-tools button", ({ key }) => {
  const [across] = ARROWS[key] ?? [];
  if (across && zoom() <= 1 && !viewer().matches(".cutting")) turnTo(pageShown() + across);
});

// Zooming. At 1 the page is as wide as the view.

const zoom = () => Number(viewer().style.getPropertyValue("--zoom") || 1);

function zoomOfWholePage() {
  const view = part(".printed-view");
  const { naturalWidth, naturalHeight } = part("img");
  return Math.min(1, (view.clientHeight / view.clientWidth) * (naturalWidth / naturalHeight) || 1);
}

function zoomTo(wanted) {
  const view = part(".printed-view");
  const factor = between(zoomOfWholePage(), wanted, MOST_ZOOM) / zoom();
  const keepingTheMiddle = (scrolled, seen) => (scrolled ? (scrolled + seen / 2) * factor - seen / 2 : 0);
  const left = keepingTheMiddle(view.scrollLeft, view.clientWidth);
  const top = keepingTheMiddle(view.scrollTop, view.clientHeight);
  viewer().style.setProperty("--zoom", zoom() * factor);
  view.scrollTo(left, top);
}

on("click", "[data-zoom=in]", () => zoomTo(zoom() < 1 ? Math.min(zoom() * ZOOM_STEP, 1) : zoom() * ZOOM_STEP));
on("click", "[data-zoom=out]", () => zoomTo(zoom() > 1 ? Math.max(zoom() / ZOOM_STEP, 1) : zoom() / ZOOM_STEP));

// Cutting. Each side is a share of the page, from its top left.

const side = (name) => Number(field(name).value);

function mark(sides) {
  for (const [name, share] of Object.entries(sides)) field(name).value = share.toFixed(4);
  const insets = [side("top"), 1 - side("right"), 1 - side("bottom"), side("left")];
  part(".cut").style.setProperty("inset", insets.map((share) => `${100 * share}%`).join(" "));
}

function pointOf({ clientX, clientY }) {
  const { left, top, width, height } = part(".printed-sheet").getBoundingClientRect();
  return { x: between(0, (clientX - left) / width, 1), y: between(0, (clientY - top) / height, 1) };
}

function markBetween(one, other) {
  const [left, right] = [one.x, other.x].sort((a, b) => a - b);
  const [top, bottom] = [one.y, other.y].sort((a, b) => a - b);
  if (right - left >= LEAST_DRAG && bottom - top >= LEAST_DRAG) mark({ left, top, right, bottom });
}

const cornerOpposite = ({ across, down }) => ({ x: side(OPPOSITE[across]), y: side(OPPOSITE[down]) });

on("click", "[data-cutting]", (event, button) => {
  const isCutting = viewer().classList.toggle("cutting", button.dataset.cutting === "true");
  mark(WHOLE_PAGE);
  if (zoom() <= 1) zoomTo(isCutting ? 0 : 1);
  part(isCutting ? ".cut button" : "[data-cutting=true]").focus({ preventScroll: true });
});

let anchor = null; // the corner that a drag leaves where it is

on("pointerdown", ".cutting .printed-sheet", (event, sheet) => {
  const corner = event.target.closest("[data-across]");
  anchor = corner ? cornerOpposite(corner.dataset) : pointOf(event);
  if (!event.isPrimary || event.button) anchor = null;
  else sheet.setPointerCapture(event.pointerId);
});
on("pointermove", ".cutting .printed-sheet", (event) => anchor && markBetween(anchor, pointOf(event)));
on("lostpointercapture", ".printed-sheet", (event, sheet) => event.target === sheet && (anchor = null));

on("keydown", "[data-across]", (event, { dataset }) => {
  if (!(event.key in ARROWS)) return;
  event.preventDefault();
  const [across, down] = ARROWS[event.key].map((way) => way * (event.shiftKey ? 0.1 : 0.01));
  const moved = { x: between(0, side(dataset.across) + across, 1), y: between(0, side(dataset.down) + down, 1) };
  markBetween(cornerOpposite(dataset), moved);
});

// The first page may have arrived, or failed, before this script did.
if (viewer() && part("img").complete) (part("img").naturalWidth ? arrived : explainFailure)();
