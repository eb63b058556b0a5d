// When the table is waiting for this player, the tab's title says so, and so do a chime and a buzz if they chose them.
import { announce } from "./announcer.js";
import { preference } from "./forms/preferences.js";

const NOTES_HZ = [660, 880];
const campaignName = () => document.getElementById("title")?.textContent.trim() ?? "";
const firstTitle = document.title;
const firstName = campaignName();
const isPlayer = document.body.matches("[data-screen=table]:not(.gm)");
const wants = (name) => preference(name) === "true";
let speaker = null;
let known = new Set(); // what was already waiting

function waiting() {
  const prompts = [...document.querySelectorAll(".prompt:not(.waiting)")];
  return {
    calls: new Set([...prompts.map(({ id }) => id), ...(document.querySelector("#status .turn.mine") ? ["turn"] : [])]),
    question: prompts[0]?.querySelector(".question").textContent.trim(),
  };
}

function update({ quietly }) {
  const { calls, question } = isPlayer ? waiting() : { calls: new Set() };
  const plainTitle = firstTitle.replace(firstName, campaignName);
  const title = calls.size ? `● ${question ?? "Your turn"} · ${plainTitle}` : plainTitle;
  if (document.title !== title) document.title = title;
  const fresh = [...calls].filter((call) => !known.has(call));
  known = calls;
  if (quietly || !fresh.length) return;
  if (fresh.includes("turn")) announce("Your turn");
  ring();
}

function ring() {
  // A browser allows neither until the page has been touched.
  if (navigator.userActivation?.hasBeenActive === false) return;
  if (wants("buzz")) navigator.vibrate?.([120, 80, 120]);
  if (wants("sound")) NOTES_HZ.forEach((hertz, nth) => play(hertz, nth * 0.15));
}

function wakeSpeaker() {
  speaker ??= new AudioContext();
  speaker.resume();
}

function play(frequency, delay) {
  wakeSpeaker();
  const at = speaker.currentTime + delay;
  const [tone, volume] = [new OscillatorNode(speaker, { frequency }), new GainNode(speaker)];
  volume.gain.setValueAtTime(0.25, at).exponentialRampToValueAtTime(0.001, at + 0.5);
  tone.connect(volume).connect(speaker.destination);
  tone.start(at);
  tone.stop(at + 0.5);
}

document.body.classList.toggle("cannot-buzz", !navigator.vibrate);
document.addEventListener("change", ({ target }) => target.matches("[name=sound]:checked, [name=buzz]:checked") && ring());
document.addEventListener("click", () => isPlayer && wants("sound") && wakeSpeaker()); // Safari wakes it only during a tap
document.addEventListener("table:changed", () => update({ quietly: false }));
update({ quietly: true });
