// A field shows what the server drew, unless the person has edited it. Edits are kept here, by what their form is for,
// because an update may turn any element into another. They are shown again after each swap.
//
// A form hears "edited" whenever its fields change, whether by hand or from here.
import { emit } from "../dom.js";
import { thisDevice, thisTab } from "../storage.js";
import { afterFieldsAreDrawn, drawnIn, fieldsIn, isField, keyOf, listOf, paramsOf, radiosLike, show, shownIn } from "./fields.js";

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
  place.write({ params: revision ? { revision } : {}, began: Date.now(), ...before, edits });
}

function takeOver(formId, place) {
  for (const [name, earlier] of thisPage) if (name.startsWith(`${formId} `)) place.write(earlier);
}

function redraw(scope, place) {
  if (scope.dataset.continues) takeOver(scope.dataset.continues, place);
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
  awaited.set(place.name, drawn);
  await drawn;
  if (awaited.get(place.name) === drawn) awaited.delete(place.name);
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
