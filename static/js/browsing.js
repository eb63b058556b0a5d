// A list that is sent a screenful at a time. It is asked for again as its search, its page or the table changes.
const controls = document.getElementById("browsing");

function showFrom(skip) {
  controls.querySelector("[name=skip]").value = skip;
  controls.dispatchEvent(new Event("refresh"));
}

// A link to a journal card opens it over the Journal.
function openLinkedCard() {
  const address = new URL(location);
  const id = address.searchParams.get("open");
  if (!/^[\w-]+$/.test(id ?? "")) return;
  address.searchParams.delete("open");
  history.replaceState(history.state, "", address);
  const opener = Object.assign(document.createElement("button"), { hidden: true });
  Object.assign(opener.dataset, { menu: "journal-card", url: `journal/${id}` });
  document.body.append(opener);
  opener.click();
}

addEventListener("load", openLinkedCard);

if (controls) {
  controls.addEventListener("input", () => showFrom(0));
  document.addEventListener("table:changed", () => controls.dispatchEvent(new Event("refresh")));
  document.addEventListener("click", ({ target }) => {
    if (!target.matches("[data-skip]")) return;
    showFrom(target.dataset.skip);
    controls.scrollIntoView({ block: "nearest" });
  });
}
