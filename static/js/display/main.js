// Lays out the table display whenever what it holds, or the screen, changes.
import { arrangeCast } from "./cast.js";
import { fitWords, setType } from "./fitting.js";
import { showHits } from "./hits.js";
import { offerInvite } from "./invite.js";
import { tellNews } from "./news.js";

const main = document.querySelector("main");
const find = (selector) => document.querySelector(selector);
let frame = null;

// One picture stands beside its words, or alone. Several stay where they were written.
function notePictures(shown) {
  const pictures = shown.querySelectorAll(".picture");
  const hasWords = shown.textContent.trim() !== "";
  shown.dataset.holds = pictures.length !== 1 || shown.matches(".of-a-card") ? "words" : hasWords ? "both" : "picture";
}

function fitSpotlight(words) {
  delete words.dataset.tooLong;
  if (!setType(words, 1, 1.8)) words.dataset.tooLong = "";
}

function layOut() {
  frame = null;
  const { stage, gathering, withMap } = find("[data-stage]").dataset;
  const scene = find(".on-screen") && stage !== "fight" ? "recap" : stage;
  main.dataset.scene = scene;
  main.toggleAttribute("data-with-map", withMap !== undefined);
  offerInvite(gathering !== undefined && scene !== "recap");
  if (find(".banner")) setType(find(".banner h2"), 1.8, 3.4);
  tellNews(scene);
  arrangeCast(find("#cast"));
  showHits();
  if (find(".on-show")) notePictures(find(".on-show"));
  fitWords(find(".on-show > .fit-words"), { least: 1.35, roomy: 1.7, most: find(".of-a-card") ? 2.1 : 3.2 });
  fitWords(find(".title-page > .fit-words"), { least: 1, most: 1.7 });
  if (find(".spotlight")) fitSpotlight(find(".spotlight > .fit-words"));
  if (find(".on-screen")) setType(find(".on-screen > aside"), 1, 1.4);
  fitWords(find(".on-screen > .fit-words"), { least: 1.1, roomy: 1.4, most: 2.3 });
}

// Before the next paint, so that nothing is seen at the wrong size.
const soon = () => (frame ??= requestAnimationFrame(layOut));

for (const id of ["stage", "counters", "entries", "invite", "previously"]) {
  new MutationObserver(soon).observe(document.getElementById(id), { subtree: true, childList: true, characterData: true });
}
new ResizeObserver(soon).observe(main);
document.addEventListener("htmx:after:swap", soon); // a morph takes away the sizes that were set here
document.addEventListener("load", soon, true); // of a picture or a stylesheet
document.fonts.addEventListener("loadingdone", soon);
layOut();
