"""axe-core's WCAG 2.2 AA rules, run on a page and on each kind of menu in it, in both themes."""

from urllib.parse import urljoin

from axe_playwright_python.base import AXE_SCRIPT

# axe's time grows with the whole document, whatever it is asked to look at, so the rest is set aside while it runs.
_AUDIT = """async ({ scope, seen }) => {
    const everything = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"];
    const ofColour = ["color-contrast", "link-in-text-block"];  // all that a theme can change
    const faults = [];
    const all = (selector, root = document) => [...root.querySelectorAll(selector)];
    const pause = () => new Promise((resume) => setTimeout(resume, 10));

    function markupOf(root) {
        const words = (each) => [each.tagName, each.getAttribute("class"), each.name, each.getAttribute("hx-get")];
        const kinds = [root, ...all("*", root)].map((each) => words(each).join().replace(/[0-9a-f]{6,}|\\d+/g, ""));
        return [...new Set(kinds)].sort().join();
    }

    // Two of a kind stay, so that their spacing is checked.
    function repeats(root) {
        const counts = {};
        return all("li, tr, option, section, dl > div, .type, .paper, .pick, .portrait", root).filter((item) => {
            const kind = item.parentElement.className + markupOf(item);
            return (counts[kind] = (counts[kind] ?? 0) + 1) > 2;
        });
    }

    function around(element) {
        if (element === document.body) return [];
        const siblings = [...element.parentElement.children].filter((each) => each !== element);
        return [...siblings, ...around(element.parentElement)];
    }

    async function audit(root, aside) {
        for (const details of all("details", root)) Object.assign(details, { name: "", open: true });
        const places = aside.map((element) => [element, new Comment()]);
        for (const [element, place] of places) element.replaceWith(place);
        for (const [theme, runOnly] of [["light", everything], ["dark", ofColour]]) {
            document.documentElement.dataset.theme = theme;
            for (const animation of document.getAnimations()) animation.cancel();
            const options = { runOnly, resultTypes: ["violations"], preload: false, selectors: false };
            const { violations } = await axe.run(root === document.body ? document : root, options);
            for (const { id, nodes } of violations) {
                for (const { html, failureSummary } of nodes) faults.push(`${theme}, ${id}: ${html} ${failureSummary}`);
            }
        }
        for (const [element, place] of places.reverse()) place.replaceWith(element);
    }

    async function auditMenus(root) {
        for (const button of all("[popovertarget]:not([popovertargetaction])", root)) {
            const menu = button.popoverTargetElement, kind = markupOf(menu);
            if (!button.checkVisibility() || seen.includes(kind)) continue;
            seen.push(kind);
            button.click();
            do await pause(); while (document.querySelector(".htmx-request"));  // some fetch what they show
            await audit(menu, [...repeats(menu), ...around(menu)]);
            await auditMenus(menu);
            menu.hidePopover();
        }
    }

    await document.fonts.ready;
    const root = document.querySelector(scope);
    const outOfSight = all(".menu, .column", root).filter((each) => !each.checkVisibility());
    await audit(root, [...repeats(root), ...outOfSight.flatMap((each) => [...each.children]), ...around(root)]);
    await auditMenus(root);
    return { faults, seen };
}"""

_SCROLLING = """async (scope) => (await axe.run(scope, { runOnly: ["scrollable-region-focusable"], preload: false }))
    .violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`))"""

# axe cannot judge the contrast of what is scrolled out of a column, and calls a target that is half under a sticky bar
# too small. So all but the rule about scrolling run in a window that is tall enough to hold everything.
TALL = 4000


class Audit:
    """Collects faults. `seen` lists the kinds of menu that need no second look, and grows."""

    def __init__(self, seen):
        self.faults, self._seen = [], seen

    def check(self, person, scope="body"):
        page = person.page
        if not page.evaluate("'axe' in window"):
            page.evaluate(AXE_SCRIPT)
        live = page.locator("body[data-page]").count()
        if live:  # an update must not arrive while its place is set aside
            person.is_live()
            page.evaluate("dispatchEvent(new Event('pagehide'))")
        size = page.viewport_size
        faults = page.evaluate(_SCROLLING, scope)
        page.set_viewport_size(size | {"height": TALL})
        found = page.evaluate(_AUDIT, {"scope": scope, "seen": self._seen})
        page.set_viewport_size(size)
        if live:
            page.evaluate("dispatchEvent(new Event('online'))")
        self._seen[:] = found["seen"]
        self.faults += [f"{page.url}, {fault}" for fault in faults + found["faults"]]

    def visit(self, person, *addresses):
        for address in addresses:
            person.page.goto(urljoin(person.page.url, address))
            self.check(person)
