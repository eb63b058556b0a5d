// What a form's fields show. docs/architecture.md explains it, under "Forms".
import { emit, paramsOf, thisDevice, thisTab } from "./common.js";

// One field: what the server drew in it, and what it shows now. A group of radios is one field.

const FIELD = ":is(input, select, textarea):not([type=hidden], [type=file], [readonly], [hx-ignore] *)";

const isField = (element) => element.matches(FIELD);
export const fieldsIn = (root) => (isField(root) ? [root] : [...root.querySelectorAll(FIELD)]);

// Most swaps, such as a new entry or a number, bring no field and take none away.
function afterFieldsAreDrawn(callback) {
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

const radiosLike = (field) =>
  fieldsIn(field.form ?? field.closest("fieldset")).filter(({ type, name }) => type === "radio" && name === field.name);

function shownIn(field) {
  if (field.type === "radio") return radiosLike(field).find((radio) => radio.checked)?.value ?? null;
  return field.type === "checkbox" ? field.checked : field.value;
}

function drawnIn(field) {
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
function show(field, edit) {
  const value = edit !== undefined && offers(field, edit) ? edit : drawnIn(field);
  const property = ["radio", "checkbox"].includes(field.type) ? "checked" : "value";
  const wanted = field.type === "radio" ? field.value === value : value;
  const before = field[property];
  if (before !== wanted) field[property] = wanted;
  return before !== field[property];
}

// The list that a name is part of, if any: "attacks.0.name", "targets[]" or "targets:list". See app/web/forms.py.
const listOf = (name) => name.match(/^(.+?)(\[|:list$|\.\d{1,4}(?=[.:]|$))/)?.[1];

// A field shows what the server drew, unless the person has edited it. Edits are kept here, by what their form is for,
// because an update may turn any element into another. They are shown again after each swap.
//
// A form hears "edited" whenever its fields change, whether by hand or from here.

const thisPage = new Map();
const awaited = new Map(); // name -> a save that the stream has yet to draw

// A place holds one form's record: its `edits`, and whatever else a draft needs.
function placeIn(store, name) {
  return {
    name,
    read: () => store.get(name),
    amend: (changes) => store.get(name) && store.set(name, { ...store.get(name), ...changes }),
    write: (record) => (Object.keys(record.edits).length ? store.set(name, record) : store.delete(name)),
    clear: () => store.delete(name),
  };
}

export const allDrafts = () =>
  thisDevice.keys().filter((name) => name.startsWith("draft ")).map((name) => placeIn(thisDevice, name));

export function placeOf(scope) {
  const { remember, draft, autosave } = scope.dataset;
  if (remember) return placeIn(thisTab, `options ${remember}`);
  if (draft) return placeIn(thisDevice, `draft ${draft}`);
  const purpose = [scope.getAttribute("id"), scope.closest("dialog")?.id, scope.getAttribute("hx-post"), paramsOf(scope)];
  if (autosave !== undefined) purpose.push(fieldsIn(scope)[0]?.name);
  return placeIn(thisPage, purpose.join(" "));
}

export const editsOf = (place) => place.read()?.edits ?? {};

const SCOPE = "[data-remember], form[hx-post]";
const IN_PLACE = "form.in-place";
const scopeOf = (field) => (field.closest("[data-preference]") ? null : field.closest(SCOPE));
const ownFields = (scope) => fieldsIn(scope).filter((field) => scopeOf(field) === scope);
const tellOfEdit = (field) => field.dispatchEvent(new Event("edited", { bubbles: true }));

// An editor keeps a list whole once any of it is touched: its rows have only their numbers to be known by.
function touchedAmong(fields, scope) {
  const changed = fields.filter((field) => shownIn(field) !== drawnIn(field));
  const lists = "editor" in scope.dataset ? changed.map(({ name }) => listOf(name)).filter(Boolean) : [];
  return fields.filter((field) => changed.includes(field) || lists.includes(listOf(field.name)));
}

function record(scope, place, touched) {
  const before = place.read();
  const edits = { ...before?.edits };
  for (const field of ownFields(scope)) delete edits[keyOf(field)];
  for (const field of touched) edits[keyOf(field)] = shownIn(field);
  // A draft goes on from the revision that it began with, so that someone else's writing is never lost unseen.
  const revision = scope.querySelector(":scope > [name=revision]")?.value;
  const known = scope.matches(IN_PLACE) ? knownValues(scope, place) : undefined;
  place.write({ params: revision ? { revision } : {}, began: Date.now(), ...before, edits, known });
}

const awaitedValues = (place) => awaited.get(place.name)?.values ?? [];

// What the person began to type over, and what their own saves may yet draw there.
function knownValues(form, place) {
  const drawn = drawnIn(fieldsIn(form)[0]);
  const values = [...(place.read()?.known ?? [drawn]), ...awaitedValues(place)];
  return values.slice(Math.max(values.lastIndexOf(drawn), 0)); // those before it have come and gone
}

// What a value that is edited in place has become, unseen, while it was typed over.
export function changedMeanwhile(form) {
  const known = placeOf(form).read()?.known;
  if (!known) return null;
  const drawn = drawnIn(fieldsIn(form)[0]);
  return known.includes(drawn) ? null : drawn;
}

function redraw(scope, place) {
  const edits = editsOf(place);
  const fields = ownFields(scope);
  const isAwaited = awaited.has(place.name);
  const changed = fields.filter((field) => (keyOf(field) in edits || !isAwaited) && show(field, edits[keyOf(field)]));
  // An edit that the server now draws too is an edit no longer.
  if (!isAwaited && Object.keys(edits).length) record(scope, place, touchedAmong(fields, scope));
  return changed;
}

export function showEdits() {
  const onPage = new Map(); // name of a place -> the keys of its fields
  const changed = [];
  for (const scope of new Set(fieldsIn(document.body).map(scopeOf).filter(Boolean))) {
    const place = placeOf(scope);
    changed.push(...redraw(scope, place));
    onPage.set(place.name, [...(onPage.get(place.name) ?? []), ...ownFields(scope).map(keyOf)]);
  }
  for (const [name, { edits }] of thisPage) {
    for (const key in edits) if (!onPage.get(name)?.includes(key)) delete edits[key];
    if (!Object.keys(edits).length) thisPage.delete(name);
  }
  changed.forEach(tellOfEdit);
  emit("edits:shown");
}

// Whatever was typed after they were sent is still an edit.
export function forget(place, sent) {
  const edits = Object.entries(editsOf(place)).filter(([key, value]) => sent[key] !== value);
  place.write({ ...place.read(), edits: Object.fromEntries(edits) });
}

// Until `drawn`, the page has the old value, which must not flicker back.
export async function holdUntil(place, drawn) {
  const save = { values: [...awaitedValues(place), ...Object.values(editsOf(place))] };
  awaited.set(place.name, save);
  await drawn;
  if (awaited.get(place.name) === save) awaited.delete(place.name);
  showEdits();
}

// Where radios and a box for another value share a name, the last one used is the answer.
function clearRivals(field, scope) {
  if (field.type === "radio") {
    for (const box of ownFields(scope)) if (box.type === "text" && box.name === field.name) box.value = "";
  } else if (field.type === "text" && field.form) {
    for (const radio of radiosLike(field)) radio.checked = !field.value && radio.defaultChecked;
  }
}

document.addEventListener("input", ({ target }) => {
  const scope = isField(target) && scopeOf(target);
  if (scope) {
    const place = placeOf(scope);
    clearRivals(target, scope);
    const touched = touchedAmong(ownFields(scope), scope);
    record(scope, place, awaited.has(place.name) ? [...touched, target] : touched);
  }
  tellOfEdit(target);
});
afterFieldsAreDrawn(showEdits);
addEventListener("storage", showEdits);

// An editor sends only what was touched, so that it cannot put back what someone else has changed meanwhile.

export function touchedOnly(form, body, edits) {
  const fields = fieldsIn(form);
  const touched = fields.filter((field) => keyOf(field) in edits || field.closest("[data-always-sent]"));
  const lists = new Set(touched.map(({ name }) => listOf(name)).filter(Boolean));
  const kept = new FormData();
  for (const list of lists) kept.append(`${list}:list`, "");
  for (const [name, value] of body) {
    const field = fields.find((each) => each.name === name);
    if (listOf(name)) {
      if (lists.has(listOf(name))) kept.append(name, value);
    } else if (!field) {
      kept.append(name, value);
    } else if (touched.some((each) => each.name === name)) {
      kept.append(...(value.trim() || name.includes(":") ? [name, value] : emptied(field)));
    }
  }
  return kept;
}

// A blank field would be left out, and its old value would stay.
function emptied({ name, dataset }) {
  return "ifEmpty" in dataset ? [name, dataset.ifEmpty] : [`${name}:null`, ""];
}

// In the editor of steps, a row shows the fields that its verb reads, under that verb's names for them.
function showFieldsOfVerbs() {
  for (const select of document.querySelectorAll("select[data-verb]")) {
    const row = select.closest("li");
    row.classList.toggle("blank", !select.value);
    for (const field of row.querySelectorAll("[data-shown-for]")) {
      const label = select.selectedOptions[0].dataset[field.dataset.shownFor];
      field.hidden = !label;
      if (label && label !== "yes") field.placeholder = label;
    }
  }
}

for (const type of ["edited", "edits:shown"]) document.addEventListener(type, showFieldsOfVerbs);

// Ticks a whole list of names, or clears it if they are all ticked.
document.addEventListener("click", ({ target }) => {
  if (!target.matches("[data-tick-all]")) return;
  const boxes = [...target.closest("fieldset").querySelectorAll("[type=checkbox]")];
  const tick = boxes.some((box) => !box.checked);
  for (const box of boxes) box.checked = tick;
  boxes[0].dispatchEvent(new Event("input", { bubbles: true }));
});

// Choices that last on this device until they are changed. Every control for one shows the same value.

const ownKeys = {
  visibility: `visibility for ${document.body.dataset.seat}`,
  real_dice: `real dice at ${location.pathname.replace(/[^/]*$/, "")}`,
};
const keyFor = (name) => ownKeys[name] ?? name;

export const preference = (name) => localStorage.getItem(keyFor(name));

export function showPreferences() {
  for (const field of [...document.querySelectorAll("[data-preference]")].flatMap(fieldsIn)) {
    const kept = preference(field.name) ?? undefined;
    show(field, field.type === "checkbox" && kept ? kept === "true" : kept);
  }
  emit("preferences:shown");
}

document.addEventListener("input", ({ target }) => {
  if (!target.closest("[data-preference]")) return;
  localStorage.setItem(keyFor(target.name), shownIn(target));
  showPreferences();
});
afterFieldsAreDrawn(showPreferences);
addEventListener("storage", showPreferences);
