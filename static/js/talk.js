// A line that was said leaves the box. Whatever has been typed after it stays.

const box = document.getElementById("talk-text");

document.addEventListener("action:done", ({ detail: { form, edits } }) => {
  const [said] = Object.values(edits);
  if (!box || form !== box.form || !said || said === box.value || !box.value.startsWith(said)) return;
  box.value = box.value.slice(said.length);
  box.dispatchEvent(new Event("input", { bubbles: true }));
});
