// A roll's options are remembered in this tab, and their summary always says which are set.

const restored = new WeakSet();
const controlsOf = (options) => [...options.querySelectorAll("input, select")];
const isTick = (control) => ["checkbox", "radio"].includes(control.type);

function summarize(options) {
  const said = controlsOf(options)
    .filter((control) => control.dataset.says && (isTick(control) ? control.checked : control.value))
    .map((control) => control.dataset.says.replace("{}", control.value));
  const summary = options.querySelector("[data-summary]");
  summary.textContent = said.join(" · ") || "Options";
  summary.classList.toggle("set", said.length > 0);
}

function restore() {
  for (const options of document.querySelectorAll("[data-remember]")) {
    if (restored.has(options)) continue;
    restored.add(options);
    const saved = JSON.parse(sessionStorage.getItem(options.id)) ?? [];
    const controls = controlsOf(options);
    if (saved.length === controls.length) {
      controls.forEach((control, index) => (control[isTick(control) ? "checked" : "value"] = saved[index]));
    }
    summarize(options);
  }
}

document.addEventListener("input", ({ target }) => {
  const options = target.closest("[data-remember]");
  if (!options) return;
  const values = controlsOf(options).map((control) => (isTick(control) ? control.checked : control.value));
  sessionStorage.setItem(options.id, JSON.stringify(values));
  summarize(options);
});
// Opened low on a phone, they would unfold out of sight.
document.addEventListener("click", ({ target }) => {
  const options = target.closest("summary")?.closest(".options, .odds-detail");
  if (options && !options.open) requestAnimationFrame(() => options.scrollIntoView({ block: "nearest" }));
});
// Enter would press the form's first button, which here is a roll that nobody chose.
document.addEventListener("keydown", (event) => {
  if (event.key === "Enter" && event.target.matches("[data-remember] input")) event.preventDefault();
});
document.addEventListener("htmx:after:swap", restore);
restore();
