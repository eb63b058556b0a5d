// The Copy button beside a link.

document.addEventListener("click", ({ target }) => {
  const source = document.getElementById(target.dataset.copy);
  if (!source) return;
  source.select();
  // The clipboard API is missing over plain HTTP.
  if (document.execCommand("copy")) target.textContent = "Copied";
});
