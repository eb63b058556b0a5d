// An editor sends only what was touched, so that it cannot put back what someone else has changed meanwhile.
import { fieldsIn, keyOf, listOf } from "./fields.js";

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
