// Menus are popovers, which the browser opens and closes. This adds what a popover lacks.

// A tap on the shade around a menu only closes it. Otherwise it would also press what lies under the shade.
let onTheShade = false;
document.addEventListener(
  "pointerdown",
  ({ target }) => (onTheShade = Boolean(document.querySelector(".menu:popover-open")) && !target.closest(":popover-open")),
  true,
);
document.addEventListener(
  "click",
  (event) => {
    // A click that a key or a script made has no `detail`.
    if (!onTheShade || !event.detail) return;
    event.preventDefault();
    event.stopPropagation();
  },
  true,
);

// A menu that opens on a field is ready to be typed in, where there is a keyboard to type on.
document.addEventListener(
  "toggle",
  ({ target, newState }) => {
    if (newState !== "open" || !target.matches(".menu") || !matchMedia("(pointer: fine)").matches) return;
    if (target.contains(document.activeElement)) return;
    const controls = target.querySelectorAll(":scope > :not(.menu-head) :is(button:not([data-tick-all]), select, input):enabled");
    const first = [...controls].find((control) => control.checkVisibility());
    (first ?? target.querySelector(".menu-head button")).focus({ preventScroll: true });
  },
  true,
);

// Tabbing out of a menu closes it, or it would hide whatever has the focus.
document.addEventListener("keyup", ({ key, target }) => {
  if (key !== "Tab" || target.closest(":popover-open")) return;
  document.querySelector(".menu:popover-open")?.hidePopover();
});

// Ticks a whole list of names, or clears it if they are all ticked.
document.addEventListener("click", ({ target }) => {
  if (!target.matches("[data-tick-all]")) return;
  const boxes = [...target.closest("fieldset").querySelectorAll("[type=checkbox]")];
  const tick = boxes.some((box) => !box.checked);
  for (const box of boxes) box.checked = tick;
  boxes[0].dispatchEvent(new Event("input", { bubbles: true }));
});
