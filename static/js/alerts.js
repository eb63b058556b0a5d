// When the table is waiting for this player, the tab's title says so, and so do a chime and a buzz if they chose them.
import { announce } from "./announcer.js";

const NOTES_HZ = [660, 880];
const plainTitle = document.title;
const [sound, buzz] = ["sound", "buzz"].map((name) => document.querySelector(`#alerts [name=${name}]`));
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
  const { calls, question } = waiting();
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
  if (buzz.checked) navigator.vibrate?.([120, 80, 120]);
  if (sound.checked) NOTES_HZ.forEach((hertz, nth) => play(hertz, nth * 0.15));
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

if (sound) {
  buzz.closest("label").hidden = !navigator.vibrate;
  for (const choice of [sound, buzz]) {
    choice.checked = localStorage.getItem(choice.name) === "true";
    choice.addEventListener("change", () => {
      localStorage.setItem(choice.name, choice.checked);
      if (choice.checked) ring();
    });
  }
  document.addEventListener("click", () => sound.checked && wakeSpeaker()); // Safari wakes it only during a tap
  // An observer, because a message of the stream is many swaps.
  const watcher = new MutationObserver(() => update({ quietly: false }));
  for (const region of document.querySelectorAll("#status, #prompts")) {
    watcher.observe(region, { subtree: true, childList: true, attributeFilter: ["class", "id"] });
  }
  update({ quietly: true });
}
