// Words that the GM selects in the open section, to make a button, a handout or a journal card of them.
const offers = document.getElementById("for-words");
const offer = document.getElementById("make-of-words");
const introduce = document.getElementById("introduce-words");
const hint = document.getElementById("mending");

const MOST_LETTERS = 2000;
const CONTEXT = 120; // letters before the words, by which the server tells them from others alike
const LINGER_MS = 400; // a tap on the offer ends the selection before it counts as a click

const wordsAround = (node) => (node instanceof Element ? node : node.parentElement).closest("[data-words-of]");

// As the page reads, without what Tableside has added to it.
function textOf(range) {
  const copy = range.cloneContents();
  for (const added of copy.querySelectorAll(".visually-hidden, .aside, pre, .block > :not([data-words-of])")) added.remove();
  for (const edge of copy.querySelectorAll("p, li, tr, br, h4, h5, h6")) edge.after("\n");
  for (const cell of copy.querySelectorAll("td, th")) cell.after(" ");
  return copy.textContent;
}

function aimAt(range) {
  const { wordsOf: section } = wordsAround(range.startContainer).dataset;
  const earlier = new Range();
  earlier.setStartBefore(document.querySelector(`[data-words-of="${section}"]`));
  earlier.setEnd(range.startContainer, range.startOffset);
  const words = textOf(range).trim().replace(/\s*\n\s*/g, "\n").slice(0, MOST_LETTERS);
  const before = textOf(earlier).replace(/\s+/g, " ").slice(-CONTEXT);
  offer.dataset.url = `preview/selection?${new URLSearchParams({ section, "words:text": words, "before:text": before })}`;
  introduce.dataset.url = `preview/introduce?${new URLSearchParams({ section, "words:text": words })}`;
  return words;
}

let timer = null;

document.addEventListener("selectionchange", () => {
  const selection = getSelection();
  const range = selection.rangeCount && !selection.isCollapsed ? selection.getRangeAt(0) : null;
  clearTimeout(timer);
  if (range && wordsAround(range.startContainer) && aimAt(range)) offers.hidden = false;
  else timer = setTimeout(() => (offers.hidden = true), LINGER_MS);
});
offers.addEventListener("click", () => setTimeout(() => getSelection().removeAllRanges()));

// A button's own words are hard to select. A right click mends it, and so does a tap after "Mend a button".

function mend(event) {
  const button = event.target.closest("[data-words-of] .phrase");
  if (!button) return;
  event.preventDefault();
  event.stopPropagation();
  const range = new Range();
  range.selectNodeContents(button);
  aimAt(range);
  offer.click();
}

document.addEventListener("contextmenu", mend);
document.addEventListener(
  "click",
  (event) => {
    const wasMending = !hint.hidden;
    hint.hidden = wasMending || !event.target.closest("[data-mend]");
    if (wasMending) mend(event);
  },
  true,
);
