// A demo's phone beside its display.

const phone = document.querySelector(".demo-phone iframe");
const display = document.querySelector(".demo-display iframe");

// The display is laid out at a TV's size, and then made to fit.
new ResizeObserver(([{ contentRect }]) => {
  display.style.scale = contentRect.width / display.width;
}).observe(display.parentElement);

// This page has the demo's strip already.
const dropTheStrip = () => phone.contentDocument.querySelector(".demo-bar")?.remove();
phone.addEventListener("load", dropTheStrip);
dropTheStrip();
