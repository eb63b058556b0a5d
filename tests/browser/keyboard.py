"""Someone with no pointer."""

from playwright.sync_api import expect

MOST_TABS = 30

_FAULT = """() => {
    const focused = document.activeElement, { left, top, width, height } = focused.getBoundingClientRect();
    if (focused === document.body || !focused.checkVisibility()) return "lost";
    if (getComputedStyle(focused).outlineStyle === "none") return "without a ring";
    const onTop = document.elementFromPoint(left + width / 2, top + Math.min(height / 2, 20));
    return focused.contains(onTop) ? "" : "hidden";
}"""


class Typist:
    def __init__(self, person):
        self.page, self.sees, self.is_live = person.page, person.sees, person.is_live
        self.press, self.type = self.page.keyboard.press, self.page.keyboard.type

    def reach(self, role, name, key="Tab"):
        """Tab to the first control with this in its name."""
        controls = self.page.get_by_role(role, name=name)
        expect(controls.first).to_be_visible()
        for _ in range(MOST_TABS):
            if controls.evaluate_all("controls => controls.includes(document.activeElement)"):
                return self.has_focus()
            self.press(key)
        raise AssertionError(f"{name} is more than {MOST_TABS} Tabs away")

    def use(self, name, role="button", key="Tab"):
        self.reach(role, name, key)
        self.press("Enter")

    def skip_to(self, part):
        # Escape would close a menu that still waits for its reply, and pass over a link that has yet to appear.
        expect(self.page.locator("#menu[open], #refusal:visible")).to_have_count(0)
        expect(self.page.get_by_role("link", name=f"Skip to the {part}")).to_be_visible()
        self.press("Escape")
        self.use(f"Skip to the {part}", "link")

    def has_focus(self):
        """Something has it, in sight and with a ring, once the request is over and its menu has closed."""
        expect(self.page.locator("form.htmx-request")).to_have_count(0)
        self.page.evaluate("new Promise(requestAnimationFrame).then(() => new Promise(requestAnimationFrame))")
        assert self.page.evaluate(_FAULT) == "", self.page.evaluate("document.activeElement.cloneNode().outerHTML")
