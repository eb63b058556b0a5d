// The question before a costly tap. Its words come from the rules, in `data-question`.
import { hideNote, paragraph, showNote } from "./messages.js";

let asking = null; // the request that waits for an answer

export function questionFor({ sourceElement: form, request }) {
  const isSecret = request.body.has("roll_visibility");
  const asked = [
    ...(request.submitter?.querySelectorAll("[data-question]") ?? []),
    ...form.querySelectorAll("[data-question]:not(button, button *)"),
    form,
  ];
  return asked.find(({ dataset }) => dataset.question && (isSecret || !("onlyInSecret" in dataset)))?.dataset;
}

document.addEventListener("htmx:confirm", (event) => {
  event.preventDefault();
  const { ctx } = event.detail;
  const aboutSecrecy = "onlyInSecret" in (questionFor(ctx) ?? {});
  const answers = `<div class="row end">
    <button type="button" class="quiet small" data-answer="no">Cancel</button>
    ${aboutSecrecy ? '<button type="button" class="small" data-answer="openly">Roll in the open</button>' : ""}
    <button type="button" class="small primary" data-answer="yes">Go ahead</button></div>`;
  showNote(paragraph(ctx.confirm) + answers, { control: ctx.request.submitter ?? ctx.sourceElement });
  asking = event.detail;
});

document.addEventListener("click", ({ target }) => {
  const { answer } = target.dataset;
  if (!answer || !asking) return;
  if (answer === "openly") asking.ctx.request.body.delete("roll_visibility");
  if (answer !== "no") asking.issueRequest();
  hideNote();
});

// This does nothing to a request that was let through.
document.addEventListener("note:hidden", () => {
  asking?.dropRequest();
  asking = null;
});
