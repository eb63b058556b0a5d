// Makes each sheet and card fit its paper, and the paper fit the screen.

const POINTS_IN_A_PIXEL = 0.75;
const papers = document.getElementById("papers");
const choices = document.getElementById("print-choices");
const isTooWide = (title) => title.scrollWidth > title.clientWidth;
const overflows = (box) => box.scrollHeight > box.clientHeight || [...box.querySelectorAll(".title")].some(isTooWide);

function shrinkToFit(box) {
  box.classList.remove("too-long");
  box.style.fontSize = "";
  let points = parseFloat(getComputedStyle(box).fontSize) * POINTS_IN_A_PIXEL;
  while (overflows(box) && points > box.dataset.leastPoints) box.style.fontSize = `${(points -= 0.5)}pt`;
  box.classList.toggle("too-long", overflows(box));
}

function fit() {
  papers.style.removeProperty("--preview"); // measure at full size
  papers.querySelectorAll("[data-least-points]").forEach(shrinkToFit);
  document.getElementById("too-long").hidden = !papers.querySelector(".too-long");
  const paper = papers.querySelector(".paper");
  if (paper) papers.style.setProperty("--preview", Math.min(1, papers.clientWidth / paper.offsetWidth));
  papers.dataset.fitted = "";
}

choices.addEventListener("change", ({ target }) => (target.name === "what" ? choices.submit() : fit()));
document.getElementById("print").addEventListener("click", () => print());
document.fonts.addEventListener("loadingdone", fit);
addEventListener("resize", fit);
document.fonts.ready.then(fit);
