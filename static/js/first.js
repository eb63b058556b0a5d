// In the page itself, so that it never flashes in the wrong theme. Old syntax only: the oldest browser must run it.
(function () {
  var root = document.documentElement;

  function showTheme() {
    root.setAttribute("data-theme", localStorage.getItem("theme") || "");
    var choices = document.querySelectorAll("[data-theme-switch] [value='" + root.getAttribute("data-theme") + "']");
    for (var nth = 0; nth < choices.length; nth++) choices[nth].checked = true;
  }

  addEventListener("change", function (event) {
    if (event.target.name !== "theme") return;
    localStorage.setItem("theme", event.target.value);
    showTheme();
  });
  addEventListener("storage", showTheme);
  addEventListener("DOMContentLoaded", function () {
    var recent = window.CSS && CSS.supports("selector(:has(a))") && CSS.supports("height", "1dvh");
    document.getElementById("too-old").hidden = recent && "requestSubmit" in HTMLFormElement.prototype;
    showTheme();
  });
  showTheme();
})();
