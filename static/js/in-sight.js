// What is marked `data-keep-in-sight`, such as a hand of cards, is not pushed off the screen by what arrives above it.

let watched = []; // those in sight before a swap

function isInSight(element) {
  const box = element.firstElementChild.getBoundingClientRect();
  const column = element.closest(".column").getBoundingClientRect();
  const middle = (box.top + box.bottom) / 2;
  return middle > column.top && middle < column.bottom;
}

const marked = () => [...document.querySelectorAll(".column [data-keep-in-sight]")];

document.addEventListener("htmx:before:swap", () => (watched = marked().filter(isInSight)));
document.addEventListener("htmx:after:swap", () => {
  if (!watched.length) return;
  for (const element of marked()) if (!isInSight(element)) element.firstElementChild.scrollIntoView({ block: "nearest" });
});
