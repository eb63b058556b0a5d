// What the walker knows of a page. It uses nothing of Tableside's scripts, only what a person could see and touch.
window.eyes = (() => {
  const MENU = "dialog[open]";
  const OPENER = "[data-menu]";
  const NOTE = "#refusal";
  const FIELD = ":is(input, select, textarea):not([type=hidden], [type=file], [readonly])";
  const OFF_LIMITS = ".demo-bar *, .pause, [data-copy], [data-forecast], #site-menu-button, .skip-links *";

  const all = (selector, root = document) => [...root.querySelectorAll(selector)];
  const inReach = (element) => element.checkVisibility() && element.matches(":not(:disabled)") && !element.matches(OFF_LIMITS);
  const note = () => all(NOTE).find((each) => each.checkVisibility());
  const scope = () => document.querySelector(MENU) ?? document;
  const hiddenIn = (form) => all(":scope > [type=hidden]", form).map(({ name, value }) => `${name}=${value}`);
  const purposeOf = (form) => (form ? [form.getAttribute("id"), form.getAttribute("hx-post"), ...hiddenIn(form)].join(" ") : "");
  const isAction = (button) => button.type === "submit" && button.form?.matches("[hx-post]");
  const isUndo = (button) => button.form?.getAttribute("hx-post") === "do/undo";

  let lastEdited = null;
  const kinds = {
    action: () => all("button", scope()).filter((button) => isAction(button) && !isUndo(button) && !button.closest(NOTE)),
    answer: () => all(".prompt button, .ways button, .offer", scope()).filter(isAction),
    save: () => all("button", scope()).filter((button) => isAction(button) && button.form === lastEdited?.form),
    undo: () => all("button", scope()).filter(isUndo).filter(inReach).slice(-1),
    opener: () => all(OPENER, scope()),
    field: () => all(FIELD, scope()).filter((field) => !field.closest(NOTE)),
    "next field": () => kinds.field().filter((field) => field.form === lastEdited?.form),
    "note button": () => (note() ? all("button", note()) : []),
    fold: () => all("details:not([open]) > summary", scope()),
    tab: () => all("[data-show]", scope()),
    sheet: () => all("[data-sheet]", scope()),
  };

  // Choices that the walker has made and not sent are its own doing, so it takes them back before pages are compared.
  const unsent = new Set();
  addEventListener("input", ({ target }) => {
    lastEdited = target;
    if (!target.closest("[data-remember], [data-preference], [data-draft]")) unsent.add(purposeOf(target.form));
  }, true);
  addEventListener("htmx:config:request", ({ detail: { ctx } }) => {
    if (ctx.sourceElement.matches("form")) ctx.purpose = purposeOf(ctx.sourceElement);
  }, true);
  addEventListener("htmx:after:request", ({ detail: { ctx } }) => ctx.response.status < 400 && unsent.delete(ctx.purpose), true);

  function takeBack(field) {
    if (field.options) field.value = ([...field.options].find((option) => option.defaultSelected) ?? field.options[0])?.value;
    else if (["radio", "checkbox"].includes(field.type)) field.checked = field.defaultChecked;
    else field.value = field.defaultValue;
  }

  const ATTRIBUTES = ["hx-post", "name", "href", "src", "hidden", "disabled", "aria-label", "data-question", "data-unsaved"];
  const PASSING_CLASS = /^(arrived|htmx-.*)$/;
  // Odds are asked only for what is in sight, a used page holds more of the log, and a map has a tool in hand.
  const UNLIKE = ".odds, .odds-detail, #messages, #refusal, #announcer, #to-newest, #map-body, script, svg, .older, .beginning, .entry:has(+ .entry) form:has(.take-back)"
    + ", #entries > :nth-last-child(10) time"; // the oldest entry on a fresh page has none above it that gives its minute

  function describe(node, lines) {
    if (node.nodeType === Node.TEXT_NODE && node.data.trim()) lines.push(node.data.trim().replace(/\s+/g, " "));
    if (node.nodeType !== Node.ELEMENT_NODE || node.matches(UNLIKE)) return lines;
    // These are fetched anew as they come into sight.
    if (node.matches("dialog:not([open]), .found, #reader") && !node.checkVisibility()) return lines;
    const said = ATTRIBUTES.filter((name) => node.hasAttribute(name)).map((name) => `${name}=${node.getAttribute(name)}`);
    if (node.matches("input, select, textarea, button[value]")) said.push(`value=${node.value}`, node.checked ? "checked" : "");
    lines.push(`<${[node.localName, ...[...node.classList].filter((name) => !PASSING_CLASS.test(name)), ...said].join(" ")}>`);
    for (const child of node.id === "entries" ? [...node.children].slice(-10) : node.childNodes) describe(child, lines);
    return lines;
  }

  let requests = 0;
  const realFetch = fetch;
  window.fetch = (...given) => {
    requests += 1;
    return realFetch(...given).finally(() => (requests -= 1));
  };

  // Every refusal that was ever in sight, however briefly.
  let complaints = 0;
  const COMPLAINT = `${NOTE}:not(:empty), #menu-trouble, .failure`;
  new MutationObserver(() => (complaints += all(COMPLAINT).some((each) => each.checkVisibility()))).observe(document, {
    subtree: true, childList: true, attributeFilter: ["hidden"],
  });

  return {
    pick(kind, chance) {
      // One kind of form at a time, or twenty buttons of one form would crowd out the rest.
      const groups = Object.values(Object.groupBy(kinds[kind]().filter(inReach), (each) => each.form?.getAttribute("hx-post") ?? each.id));
      const group = groups[Math.floor(chance * groups.length)];
      return group?.[Math.floor(((chance * groups.length) % 1) * group.length)] ?? null;
    },
    aimAt(element) {
      element.scrollIntoView({ block: "center" });
      const { left, top, width, height } = element.getBoundingClientRect();
      const [x, y] = [left + width / 2, top + height / 2];
      const name = element.getAttribute("aria-label") || element.name || element.textContent.trim().replace(/\s+/g, " ");
      const repeats = Boolean(element.closest("[data-repeats], [hx-sync*='queue all']"));
      return element.contains(document.elementFromPoint(x, y)) ? { x, y, name, repeats, id: element.id } : null;
    },
    takeBackChoices() {
      document.activeElement.blur();
      const isUnsent = (form) => unsent.has(purposeOf(form));
      const fields = all(FIELD).filter((field) => isUnsent(field.form) && !field.closest("[data-remember], [data-preference], [data-draft]"));
      fields.forEach(takeBack);
      for (const field of fields) field.dispatchEvent(new Event("input", { bubbles: true }));
      unsent.clear();
    },
    async rest() {
      const isBusy = () => requests || document.readyState !== "complete" || document.querySelector(".shield, form.htmx-request");
      for (let quiet = 0, looks = 0; quiet < 3; quiet = isBusy() ? 0 : quiet + 1) {
        if (++looks > 1000) throw new Error("The page never came to rest.");
        await new Promise((resume) => setTimeout(resume, 20));
      }
    },
    hasMenu: () => Boolean(document.querySelector(MENU)),
    hasNote: () => Boolean(note()),
    stillOffers: ([url, body]) => all("form[hx-post]").some((form) => url.endsWith(form.getAttribute("hx-post"))
      && [...form.querySelectorAll(":scope > [type=hidden]")].every(({ name, value }) => new URLSearchParams(body).has(name, value))),
    complaints: () => complaints,
    describe: () => [document.title, ...describe(document.querySelector(MENU) ?? document.body, []).slice(1)],
    stored: () => ({ local: { ...localStorage }, session: { ...sessionStorage } }),
  };
})();
