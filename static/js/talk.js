// A line that was said leaves the box, and the speaker stays chosen. Whatever has been typed since is kept.

const form = document.getElementById("talk");
const box = document.getElementById("talk-text");
let sent = "";

form?.addEventListener("htmx:before:request", ({ target }) => {
  if (target === form) sent = box.value;
});

form?.addEventListener("htmx:after:request", ({ target, detail: { ctx } }) => {
  if (target === form && ctx.response.status < 400 && box.value.startsWith(sent)) box.value = box.value.slice(sent.length);
});
