// In the page itself, so that it never flashes in the wrong theme.
{
  const apply = (theme) => (document.documentElement.dataset.theme = theme);
  apply(localStorage.getItem("theme") ?? "");

  addEventListener("DOMContentLoaded", () => {
    for (const choice of document.querySelectorAll("[data-theme-switch] input")) {
      choice.checked = choice.value === document.documentElement.dataset.theme;
      choice.addEventListener("change", () => localStorage.setItem("theme", apply(choice.value)));
    }
  });
}
