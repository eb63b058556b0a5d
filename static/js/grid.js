// Many small buttons in a menu, such as the emblems. Arrow keys move among them, and typing goes to one by its name.
const SAME_WORD_MS = 900;
let [typed, typedAt] = ["", 0];

const buttonsBeside = (button) => [...button.closest("form").querySelectorAll("[data-grid] > button")];

// Rows are as long as the screen allows, so the next one is found by where its buttons are.
function inNextRow(buttons, from) {
  const here = from.getBoundingClientRect();
  const others = buttons.slice(buttons.indexOf(from)).map((button) => ({ button, box: button.getBoundingClientRect() }));
  const top = others.find(({ box }) => box.top !== here.top)?.box.top;
  const row = others.filter(({ box }) => box.top === top);
  row.sort((a, b) => Math.abs(a.box.left - here.left) - Math.abs(b.box.left - here.left));
  return row[0]?.button;
}

function named(buttons, { key, timeStamp }) {
  typed = (timeStamp - typedAt < SAME_WORD_MS ? typed : "") + key.toLowerCase();
  typedAt = timeStamp;
  return buttons.find((button) => button.textContent.trim().toLowerCase().startsWith(typed));
}

const MOVES = {
  ArrowRight: (buttons, from) => buttons[buttons.indexOf(from) + 1],
  ArrowLeft: (buttons, from) => buttons[buttons.indexOf(from) - 1],
  ArrowDown: (buttons, from) => inNextRow(buttons, from),
  ArrowUp: (buttons, from) => inNextRow(buttons.reverse(), from),
};

document.addEventListener("keydown", (event) => {
  const { target, key } = event;
  if (!target.matches("[data-grid] > button") || event.ctrlKey || event.metaKey || event.altKey) return;
  if (!(key in MOVES || /^[a-z]$/i.test(key))) return;
  event.preventDefault();
  const buttons = buttonsBeside(target);
  (key in MOVES ? MOVES[key](buttons, target) : named(buttons, event))?.focus();
});

export function focusTheCurrent(menu) {
  menu.querySelector("[data-grid] > [aria-current]")?.focus({ preventScroll: true });
}
