// Choices that last on this device until they are changed. Every control for one shows the same value.
import { emit } from "../dom.js";
import { afterFieldsAreDrawn, fieldsIn, show, shownIn } from "./fields.js";

const ownKeys = {
  visibility: `visibility for ${document.body.dataset.seat}`,
  real_dice: `real dice at ${location.pathname.replace(/[^/]*$/, "")}`,
};
const keyFor = (name) => ownKeys[name] ?? name;

export const preference = (name) => localStorage.getItem(keyFor(name));

export function showPreferences() {
  for (const field of [...document.querySelectorAll("[data-preference]")].flatMap(fieldsIn)) {
    const kept = preference(field.name) ?? undefined;
    show(field, field.type === "checkbox" && kept ? kept === "true" : kept);
  }
  emit("preferences:shown");
}

document.addEventListener("input", ({ target }) => {
  if (!target.closest("[data-preference]")) return;
  localStorage.setItem(keyFor(target.name), shownIn(target));
  showPreferences();
});
afterFieldsAreDrawn(showPreferences);
addEventListener("storage", showPreferences);
