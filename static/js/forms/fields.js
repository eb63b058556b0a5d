// One field: what the server drew in it, and what it shows now. A group of radios is one field.

const FIELD = ":is(input, select, textarea):not([type=hidden], [type=file], [readonly], [hx-ignore] *)";

export const isField = (element) => element.matches(FIELD);
export const fieldsIn = (root) => (isField(root) ? [root] : [...root.querySelectorAll(FIELD)]);

// Most swaps, such as a new entry or a number, bring no field and take none away.
export function afterFieldsAreDrawn(callback) {
  const swaps = new WeakSet();
  const hasFields = ({ target, fragment }) => [target, fragment].some((root) => root?.querySelector?.(FIELD));
  document.addEventListener("htmx:before:swap", ({ detail: { ctx, tasks } }) => {
    const drawn = tasks.filter(({ swapSpec }) => swapSpec.style !== "none");
    if (drawn.some((task) => hasFields(task) || task.target?.matches?.(FIELD))) swaps.add(ctx);
  });
  document.addEventListener("htmx:after:swap", ({ detail: { ctx } }) => swaps.has(ctx) && callback());
}

// Tells a field from the others in its form, wherever it moves. `data-about` names what it would be stale without.
export function keyOf(field) {
  const about = field.closest("[data-about]")?.dataset.about ?? "";
  const kind = field.type === "checkbox" ? field.value : field.type;
  return `${about} ${field.name} ${kind}`;
}

export const radiosLike = (field) =>
  fieldsIn(field.form ?? field.closest("fieldset")).filter(({ type, name }) => type === "radio" && name === field.name);

export function shownIn(field) {
  if (field.type === "radio") return radiosLike(field).find((radio) => radio.checked)?.value ?? null;
  return field.type === "checkbox" ? field.checked : field.value;
}

export function drawnIn(field) {
  if (field.type === "radio") return radiosLike(field).find((radio) => radio.defaultChecked)?.value ?? null;
  if (field.type === "checkbox") return field.defaultChecked;
  if (!field.options) return field.defaultValue;
  return ([...field.options].find((option) => option.defaultSelected) ?? field.options[0])?.value ?? "";
}

function offers(field, value) {
  const choices = field.type === "radio" ? radiosLike(field) : field.options;
  return !choices || value === null || [...choices].some((choice) => choice.value === value);
}

// Shows the edit, or what was drawn if there is none or it is no longer a choice. Says whether anything changed.
export function show(field, edit) {
  const value = edit !== undefined && offers(field, edit) ? edit : drawnIn(field);
  const property = ["radio", "checkbox"].includes(field.type) ? "checked" : "value";
  const wanted = field.type === "radio" ? field.value === value : value;
  const before = field[property];
  if (before !== wanted) field[property] = wanted;
  return before !== field[property];
}

// The list that a name is part of, if any: "attacks.0.name", "targets[]" or "targets:list". See app/web/forms.py.
export const listOf = (name) => name.match(/^(.+?)(\[|:list$|\.\d{1,4}(?=[.:]|$))/)?.[1];

export function paramsOf(form) {
  return [...form.querySelectorAll(":scope > [type=hidden]")].map(({ name, value }) => `${name}=${value}`).join("&");
}
