// The home page: a PDF that is chosen here, or dropped anywhere on it, goes with the new campaign.
import { pickUp, putDown } from "./brought.js";

const LONGEST_NAME = 80;

const form = document.getElementById("start");
const picker = document.getElementById("brought");
const name = form.elements.name;
let suggested = "";

function noteTheFile() {
  const isACampaign = /\.tableside\b/.test(picker.files[0]?.name ?? "");
  document.getElementById("whole-campaign").hidden = !isACampaign;
  if (isACampaign) picker.value = "";
  suggestAName();
}

function suggestAName() {
  if (name.value !== suggested) return;
  const words = (picker.files[0]?.name ?? "").replace(/\.\w+$/, "").replace(/[_\s-]+/g, " ");
  name.value = suggested = words.trim().replace(/(^| )\p{Ll}/gu, (first) => first.toUpperCase()).slice(0, LONGEST_NAME);
}

function choose(file) {
  const chosen = new DataTransfer();
  chosen.items.add(file);
  picker.files = chosen.files;
  noteTheFile();
}

picker.addEventListener("change", noteTheFile);

form.addEventListener("submit", async (event) => {
  const [file] = picker.files;
  form.action = file ? "/?importing=true" : "/";
  if (!file) return;
  event.preventDefault();
  await putDown(file);
  form.submit();
});

const isForThePreset = ({ target }) => target.closest?.("#preset");

document.addEventListener("dragover", (event) => {
  if (!event.dataTransfer.types.includes("Files") || isForThePreset(event)) return;
  event.preventDefault();
  form.classList.add("takes-a-drop");
});
document.addEventListener("dragleave", () => form.classList.remove("takes-a-drop"));
document.addEventListener("drop", (event) => {
  const [file] = event.dataTransfer.files;
  if (!file || isForThePreset(event)) return;
  event.preventDefault();
  form.classList.remove("takes-a-drop");
  choose(file);
  form.scrollIntoView();
  name.focus({ preventScroll: true });
});

// A refusal keeps the file, as it keeps what was typed.
if (form.querySelector(".refusal")) pickUp().then((file) => file && choose(file));
