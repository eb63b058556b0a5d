// Nobody can scroll the display. Words are set as large as fits, and what is still too long turns its own pages.
// Sizes are in rem, which display.css ties to the screen. Nothing is set smaller than 1.

const CLOSE_ENOUGH = 0.04;
const LETTERS_A_SECOND = 18;
const SHORTEST_PAGE_MS = 6000;

const fitted = new WeakMap(); // by box: what it held, and how large it was, when it was last fitted
const turners = new WeakMap(); // by box: the timer of its pages

export const rem = () => parseFloat(getComputedStyle(document.documentElement).fontSize);

export const overflows = (box) => box.scrollHeight > box.clientHeight + 1 || box.scrollWidth > box.clientWidth + 1;

// Leaves the largest size that fits applied, or else the least. Tells whether that fits.
export function largest(least, most, apply, fits) {
  const tryOut = (size) => {
    apply(size);
    return fits();
  };
  if (tryOut(most)) return true;
  if (!tryOut(least)) return false;
  while (most - least > CLOSE_ENOUGH) {
    const middle = (least + most) / 2;
    if (tryOut(middle)) least = middle;
    else most = middle;
  }
  apply(least);
  return true;
}

export const setType = (box, least, most) =>
  largest(least, most, (size) => (box.style.fontSize = `${size}rem`), () => !overflows(box));

// One column down to the size `roomy`, then columns down to `least`, and then pages.
export function fitWords(box, { least, roomy = least, most }) {
  if (!box?.clientWidth) return;
  const pictures = [...box.querySelectorAll("img")].map(({ complete }) => complete);
  const state = [box.textContent, box.offsetWidth, box.offsetHeight, rem(), document.fonts.status, pictures].join();
  if (box.style.fontSize && fitted.get(box) === state) return; // a reader keeps their page while play goes on
  fitted.set(box, state);
  clearInterval(turners.get(box));
  delete box.parentElement.dataset.leaf;
  delete box.dataset.inColumns;
  if (setType(box, roomy, most)) return;
  box.dataset.inColumns = "";
  if (!setType(box, least, most)) turnPages(box);
}

function turnPages(box) {
  const stride = box.clientWidth + parseFloat(getComputedStyle(box).columnGap);
  const pages = Math.ceil(box.scrollWidth / stride);
  if (pages < 2) return;
  const letters = box.innerText.length / pages;
  let page = 0;
  const turn = () => {
    if (!box.isConnected) return clearInterval(turners.get(box));
    box.scrollLeft = page * stride;
    box.parentElement.dataset.leaf = `${page + 1} of ${pages}`;
    page = (page + 1) % pages;
  };
  turners.set(box, setInterval(turn, Math.max(SHORTEST_PAGE_MS, (1000 * letters) / LETTERS_A_SECOND)));
  turn();
}
