// News for screen readers: each entry as it arrives, and each prompt.

const MOST_KEPT = 5;
const announcer = document.getElementById("announcer");
const announced = new Set();

export function announce(text) {
  announcer.append(Object.assign(document.createElement("p"), { textContent: text.replace(/\s+/g, " ").trim() }));
  while (announcer.childElementCount > MOST_KEPT) announcer.firstElementChild.remove();
}

document.addEventListener("htmx:after:swap", () => {
  for (const news of document.querySelectorAll("#entries .arrived .headline, .prompt .question")) {
    const { id } = news.closest(".entry, .prompt");
    if (!announced.has(id)) announce(news.textContent);
    announced.add(id);
  }
});
