// The summary of a roll's options always says which are set.

const isTick = (control) => ["checkbox", "radio"].includes(control.type);

function summarize() {
  for (const summary of document.querySelectorAll("[data-summary]:not([hx-ignore] *)")) {
    const said = [...summary.closest("details").querySelectorAll("[data-says]")]
      .filter((control) => (isTick(control) ? control.checked : control.value))
      .map((control) => control.dataset.says.replace("{}", control.value));
    const text = said.join(" · ") || "Options";
    if (summary.textContent !== text) summary.textContent = text;
    summary.classList.toggle("set", said.length > 0);
  }
}

for (const type of ["edited", "edits:shown", "preferences:shown"]) document.addEventListener(type, summarize);
// Opened low on a phone, they would unfold out of sight.
document.addEventListener("click", ({ target }) => {
  const options = target.closest("summary")?.closest(".options, .odds-detail");
  if (options && !options.open) requestAnimationFrame(() => options.scrollIntoView({ block: "nearest" }));
});
// Enter would press the form's first button, which here is a roll that nobody chose.
document.addEventListener("keydown", (event) => {
  if (event.key === "Enter" && event.target.matches(".options input")) event.preventDefault();
});
summarize();
