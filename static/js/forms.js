// Sending forms: each request gets a key that makes a retry harmless, and a refusal appears beside its control.

const note = document.getElementById("refusal");
let control = null; // what the note is about
let refused = null; // its form, which the note may send again
let unanswered = null; // a request that may or may not have arrived

const isAction = (request) => /(^|\/)(do|manage)\//.test(request.action);
const signature = (request) => `${request.action}?${new URLSearchParams(request.body)}`;
// Not crypto.randomUUID, which plain HTTP lacks.
const newKey = () => crypto.getRandomValues(new Uint32Array(4)).join("-");

document.addEventListener("htmx:config:request", ({ detail: { ctx } }) => {
  if (!isAction(ctx.request)) return;
  // A form that was drawn before the last hit must not put the old HP back along with what was really edited.
  const hp = ctx.sourceElement.closest("[data-fetched]")?.querySelector("[name='sheet.hp']");
  if (hp && hp.value === hp.defaultValue) ctx.request.body.delete(hp.name);
  const retry = unanswered?.signature === signature(ctx.request);
  ctx.request.headers["Idempotency-Key"] = retry ? unanswered.key : newKey();
  unanswered = null;
  ctx.menu = ctx.sourceElement.closest(".menu"); // noted now: the stream may take the form away before the reply comes
  if (ctx.sourceElement.matches(".draft")) ctx.sourceElement.removeAttribute("hx-morph-skip");
});

document.addEventListener("htmx:after:request", ({ detail: { ctx } }) => {
  const form = note.contains(ctx.sourceElement) ? refused : ctx.sourceElement;
  if (ctx.response.status >= 500) return lost(ctx);
  if (ctx.response.status >= 400) return refuse(ctx, ctx.text);
  if (!isAction(ctx.request)) return;
  if (form !== ctx.sourceElement) form.removeAttribute("hx-morph-skip");
  note.togglePopover(false);
  if ("reset" in form.dataset) form.reset();
  if (!("stay" in form.dataset)) close(ctx.menu ?? form.closest(".menu"));
});

document.addEventListener("htmx:error", ({ detail: { ctx } }) => ctx?.request && lost(ctx));

function close(menu) {
  if (menu?.matches(":popover-open")) menu.hidePopover();
}

function lost(ctx) {
  unanswered = { signature: signature(ctx.request), key: ctx.request.headers["Idempotency-Key"] };
  refuse(ctx, "<p>The table did not answer. Try again; it will not count twice.</p>");
}

function refuse(ctx, html) {
  const form = ctx.sourceElement;
  if (!note.contains(form)) {
    refused = form;
    control = ctx.request.submitter ?? form.querySelector("input:not([type=hidden]), textarea") ?? form;
  }
  if (form.matches(".draft")) form.setAttribute("hx-morph-skip", "");
  note.togglePopover(false); // shown anew, so that it lies over any open menu
  note.innerHTML = html;
  htmx.process(note);
  note.showPopover();
  place();
  note.querySelector("button")?.focus();
}

// The browser does this only for popovers that it closes by itself.
note.addEventListener("beforetoggle", ({ newState }) => {
  if (newState === "closed" && note.contains(document.activeElement)) control?.focus({ preventScroll: true });
});

function place() {
  if (!note.matches(":popover-open")) return;
  const gap = 8;
  const gone = { left: innerWidth / 2 - note.offsetWidth / 2, top: 0, bottom: 56 };
  const box = control?.checkVisibility() ? control.getBoundingClientRect() : gone;
  const fitsBelow = box.bottom + note.offsetHeight + 2 * gap < innerHeight;
  note.style.left = `${Math.max(gap, Math.min(box.left, innerWidth - note.offsetWidth - gap))}px`;
  note.style.top = `${Math.max(gap, fitsBelow ? box.bottom + gap : box.top - note.offsetHeight - gap)}px`;
}

addEventListener("scroll", place, true);
addEventListener("resize", place);
for (const type of ["pointerdown", "input"]) {
  document.addEventListener(type, ({ target }) => note.contains(target) || note.togglePopover(false));
}
document.addEventListener("keydown", ({ key }) => key === "Escape" && note.togglePopover(false));

// Live updates leave a draft alone, so it keeps both its text and the revision that it started from.
document.addEventListener("input", ({ target }) => target.closest(".draft")?.setAttribute("hx-morph-skip", ""));
