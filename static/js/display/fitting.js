// Nobody can scroll the display. Words are set as large as fits, and what is still too long turns its own pages.
// Sizes are in rem, which display.css ties to the screen. Nothing is set smaller than 1.

const CLOSE_ENOUGH = 0.04;
const LETTERS_A_SECOND = 18;
const SHORTEST_PAGE_MS = 6000;

const settings = new WeakMap(); // by box: how it was last fitted, and the page that it is on

export const rem = () => parseFloat(getComputedStyle(document.documentElement).fontSize);

export const overflows = (box) => box.scrollHeight > box.clientHeight + 1 || box.scrollWidth > box.clientWidth + 1;

// Leaves the largest size that fits applied, or else the least. Tells whether that fits.
export function largest(least, most, use, fits) {
  const tryOut = (size) => {
    use(size);
    return fits();
  };
  if (tryOut(most)) return true;
  if (!tryOut(least)) return false;
  while (most - least > CLOSE_ENOUGH) {
    const middle = (least + most) / 2;
    if (tryOut(middle)) least = middle;
    else most = middle;
  }
  use(least);
  return true;
}

export const setType = (box, least, most) =>
  largest(least, most, (size) => (box.style.fontSize = `${size}rem`), () => !overflows(box));

// One column down to the size `roomy`, then columns down to `least`, and then pages.
export function fitWords(box, { least, roomy = least, most }) {
  if (!box?.clientWidth) return;
  const pictures = [...box.querySelectorAll("img")].map(({ complete }) => complete);
  const fittedTo = [box.textContent, box.offsetWidth, box.offsetHeight, rem(), document.fonts.status, pictures].join();
  const last = settings.get(box);
  if (last?.fittedTo === fittedTo) return apply(box, last); // a reader keeps their page while play goes on
  clearInterval(last?.timer);

  delete box.dataset.inColumns;
  const inColumns = !setType(box, roomy, most);
  box.toggleAttribute("data-in-columns", inColumns);
  const isTooLong = inColumns && !setType(box, least, most);
  const pages = isTooLong ? Math.ceil(box.scrollWidth / strideOf(box)) : 1;
  const setting = { fittedTo, size: box.style.fontSize, inColumns, pages, page: 0 };
  settings.set(box, setting);
  apply(box, setting);
  if (pages > 1) turnPages(box, setting);
}

const strideOf = (box) => box.clientWidth + parseFloat(getComputedStyle(box).columnGap);

function apply(box, { size, inColumns, pages, page }) {
  box.style.fontSize = size;
  box.toggleAttribute("data-in-columns", inColumns);
  box.scrollLeft = page && page * strideOf(box);
  if (pages > 1) box.parentElement.dataset.leaf = `${page + 1} of ${pages}`;
  else delete box.parentElement.dataset.leaf;
}

function turnPages(box, setting) {
  const seconds = box.innerText.length / setting.pages / LETTERS_A_SECOND;
  const turn = () => {
    if (!box.isConnected) return clearInterval(setting.timer);
    setting.page = (setting.page + 1) % setting.pages;
    apply(box, setting);
  };
  setting.timer = setInterval(turn, Math.max(1000 * seconds, SHORTEST_PAGE_MS));
}
