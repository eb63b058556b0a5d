// The log's own pages follow no stream, so they show for themselves what was done on them.

function turnStar(star) {
  const isStarred = star.form.id === "star";
  star.setAttribute("aria-pressed", isStarred);
  star.setAttribute("form", isStarred ? "unstar" : "star");
}

document.addEventListener("action:done", ({ detail: { control, kind } }) => {
  if (control?.matches(".star")) turnStar(control);
  else if (kind.draft?.startsWith("recap.edit")) location.reload();
});
