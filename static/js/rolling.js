// Two choices that hold for every control that rolls: who sees the roll, and whether the dice are real ones.

const realDice = document.querySelector("#real-dice input");
const reminder = document.getElementById("roll-mode");
const audience = () => document.querySelector(".dice-box [name=visibility]:checked")?.value;
const byHand = () => realDice.checked && document.querySelector("[data-real-dice-allowed]");

function remind() {
  const modes = [audience() && `${audience()} rolls`, byHand() && "real dice"].filter(Boolean);
  reminder.textContent = modes.join(", ");
  reminder.hidden = !modes.length;
}

if (realDice) {
  const key = `real dice at ${location.pathname}`;
  realDice.checked = localStorage.getItem(key) === "true";
  realDice.addEventListener("change", () => localStorage.setItem(key, realDice.checked));
  document.addEventListener("change", remind);
  document.addEventListener("htmx:after:swap", remind);

  document.addEventListener("htmx:config:request", ({ detail: { ctx } }) => {
    // A form in the refusal note is one sent again, and already says both.
    if (!ctx.request.action.startsWith("do/") || ctx.sourceElement.closest("#refusal")) return;
    if (audience()) ctx.request.body.set("roll_visibility", audience());
    if (byHand()) ctx.request.body.set("ask_for_faces", "true");
  });
}
