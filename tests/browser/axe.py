"""axe-core's WCAG 2.2 AA rules, run on a page and on each kind of menu in it, in both themes.

It also checks that a keyboard reaches all that takes a click, and that each menu takes the focus.
"""

from urllib.parse import urljoin

from axe_playwright_python.base import AXE_SCRIPT

# axe's time grows with the whole document, whatever it is asked to look at, so the rest is set aside while it runs.
_AUDIT = """async ({ scope, seen }) => {
    const everything = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"];
    const ofColour = ["color-contrast", "link-in-text-block"];  // all that a theme can change
    const themes = { light: everything, dark: ofColour };
    const faults = [];
    const all = (selector, root) => [...root.querySelectorAll(selector)];
    const pause = () => new Promise((resume) => setTimeout(resume, 10));
    const general = (...words) => words.join().replace(/[0-9a-f]{6,}|\\d+/g, "");  // without ids and numbers
    const kindOf = (each) => general(each.tagName, each.getAttribute("class"), each.name, each.getAttribute("hx-get"));
    const kindsIn = (root) => [...new Set(all("*", root).map(kindOf))].sort();

    // Two rows of a kind stay, so that their spacing is checked, and any other that holds something new.
    function repeats(root) {
        const rows = {}, parts = new Set();
        return all("li, tr, option, section, dl > div, .type, .paper, .pick, .portrait", root).filter((row) => {
            if (row.closest("[hx-ignore]")) return false;
            const kind = general(kindOf(row.parentElement), kindOf(row), row.closest(".sheet") && row.id);
            const known = parts.size;
            for (const part of kindsIn(row)) parts.add(kind + part);
            return (rows[kind] = (rows[kind] ?? 0) + 1) > 2 && parts.size === known;
        });
    }

    function around(element) {
        if (element === document.body) return [];
        const siblings = [...element.parentElement.children].filter((each) => each !== element);
        return [...siblings, ...around(element.parentElement)];
    }

    // Each element that shows words, with all that their contrast depends on.
    function looksIn(element, behind = backingOf(element.parentElement)) {
        const backing = behind + layerOf(element);
        const looks = [...element.children].flatMap((child) => looksIn(child, backing));
        const words = [...element.childNodes].some((node) => node instanceof Text && /\\w/.test(node.data))
            || (element.matches("textarea, select, input:not([type=checkbox], [type=radio])") && element.value);
        if (!words || !element.checkVisibility() || element.closest(":disabled, .visually-hidden")) return looks;
        const { color, fontSize, fontWeight, textShadow, textDecorationLine } = getComputedStyle(element);
        const link = element.closest("a");
        const around = link ? [kindOf(link), kindOf(link.parentElement), textDecorationLine] : [];
        return [[element, [color, fontSize, fontWeight, textShadow, backing, ...around].join()], ...looks];
    }

    function layerOf(element) {
        // axe would take a plain ground for a picture, and judge nothing that stands on it.
        if (getComputedStyle(element).backgroundImage === "none, none") element.style.backgroundImage = "none";
        const { backgroundColor, backgroundImage, opacity, filter, position } = getComputedStyle(element);
        const layer = [backgroundColor, backgroundImage.slice(0, 80), opacity, filter].join();
        // What floats may stand on anything, so it is judged every time.
        if (/absolute|fixed/.test(position) && element.id !== "menu") return layer + Math.random();
        return layer === "rgba(0, 0, 0, 0),none,1,none" ? "" : layer;
    }

    const backingOf = (element) => (element ? backingOf(element.parentElement) + layerOf(element) : "");

    // Contrast is most of axe's work, so it is judged only for looks that have not been passed before.
    async function auditIn(theme, root) {
        document.documentElement.dataset.theme = theme;
        for (const animation of document.getAnimations()) animation.cancel();
        const news = new Map(looksIn(root).filter(([, look]) => !seen.includes(look)));
        if (!news.size && themes[theme] === ofColour) return;
        for (const element of news.keys()) element.toggleAttribute("data-new-look", true);
        const { violations, passes } = await axe.run(root === document.body ? document : root, {
            runOnly: themes[theme],
            resultTypes: ["violations", "passes"],
            checks: { "color-contrast": { options: { ignorePseudo: true } } },
            elementRef: true,
            preload: false,
            selectors: false,
        });
        for (const element of news.keys()) element.toggleAttribute("data-new-look", false);
        const passed = passes.find(({ id }) => id === "color-contrast")?.nodes ?? [];
        seen.push(...new Set(passed.map(({ element }) => news.get(element))));
        for (const { id, nodes } of violations) {
            for (const { html, failureSummary } of nodes) faults.push(`${theme}, ${id}: ${html} ${failureSummary}`);
        }
    }

    // axe cannot tell what takes a click. These attributes say so.
    function forPointersOnly(root) {
        const clickable = "[data-menu], [data-close], [data-show], :is([hx-get], [hx-post]):not(form, [hx-trigger])";
        return all(clickable, root).filter((each) => each.checkVisibility() && !each.matches(":disabled")
            && (each.tabIndex < 0 || each.matches("a:not([href], [tabindex])")));
    }

    async function audit(root, aside) {
        for (const details of all("details", root)) Object.assign(details, { name: "", open: true });
        for (const each of forPointersOnly(root)) faults.push(`no key reaches ${each.cloneNode().outerHTML}`);
        const places = aside.map((element) => [element, new Comment()]);
        for (const [element, place] of places) element.replaceWith(place);
        for (const theme in themes) await auditIn(theme, root);
        for (const [element, place] of places.reverse()) place.replaceWith(element);
    }

    async function auditMenus(root) {
        const menu = document.getElementById("menu");
        for (const button of all("[data-menu]:enabled", root).filter((each) => each.checkVisibility())) {
            const { game } = document.documentElement.dataset;
            const name = general("menu", button.dataset.menu, game, document.body.className);
            if (seen.includes(name)) continue;
            seen.push(name);
            button.click();
            // A forecast's first figures have the markup of its last, which would take seconds more.
            const busy = "#menu-body:empty, .htmx-request, [aria-busy=true]:not(:has(.verdicts))";
            const awaited = () => document.querySelector(busy);
            const givenUpAt = Date.now() + 30000;
            do await pause(); while (awaited() && Date.now() < givenUpAt);
            if (awaited()) throw new Error(`${name} never finished opening: ${awaited().outerHTML.slice(0, 200)}`);
            const trouble = menu.querySelector("#menu-trouble:not([hidden])");
            if (trouble) faults.push(`${name} did not open: ${trouble.textContent.trim()}`);
            if (!menu.contains(document.activeElement)) faults.push(`${name} did not take the focus`);
            const news = kindsIn(menu).filter((kind) => !seen.includes(kind));
            seen.push(...news);
            if (news.length) await audit(menu, [...repeats(menu), ...around(menu)]);
            menu.querySelector("[data-close]").click();
        }
    }

    axe.configure({ rules: [{ id: "color-contrast", selector: "[data-new-look]" }] });
    await document.fonts.ready;
    document.documentElement.style.setProperty("--ground", "none");  // over any pattern, axe would not judge contrast
    const root = document.querySelector(scope);
    const outOfSight = all("[hx-ignore], .column", root).filter((each) => !each.checkVisibility());
    await audit(root, [...repeats(root), ...outOfSight.flatMap((each) => [...each.children]), ...around(root)]);
    await auditMenus(root);
    return { faults, seen };
}"""

_AT_REAL_HEIGHT = """async (scope) => {
    const scrolls = (box) => box.scrollHeight > box.clientHeight || box.scrollWidth > box.clientWidth;
    const suspect = (box) => scrolls(box) && /auto|scroll/.test(getComputedStyle(box).overflow) && box.tabIndex < 0
        && !box.querySelector("a[href], button:enabled");
    const runOnly = [...document.body.querySelectorAll("*")].some(suspect) ? ["scrollable-region-focusable"] : [];
    if (matchMedia("(pointer: coarse)").matches) runOnly.push("target-size");
    if (!runOnly.length) return [];
    const { violations } = await axe.run(scope, { runOnly, resultTypes: ["violations"], preload: false });
    return violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`));
}"""

# axe cannot judge the contrast of what is scrolled out of a column. So after the rules that depend on a screen's real
# height, a person's window is made tall enough to hold everything.
TALL = 4000


class Audit:
    """Collects faults. A menu is skipped if all that it holds is of a kind in `seen`, which grows."""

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
        faults = page.evaluate(_AT_REAL_HEIGHT, scope)
        real_size = page.viewport_size
        page.set_viewport_size(real_size | {"height": TALL})
        found = page.evaluate(_AUDIT, {"scope": scope, "seen": self._seen})
        page.set_viewport_size(real_size)
        if live:
            page.evaluate("dispatchEvent(new Event('online'))")
        self._seen[:] = found["seen"]
        self.faults += [f"{page.url}, {fault}" for fault in faults + found["faults"]]

    def visit(self, person, *addresses):
        for address in addresses:
            person.page.goto(urljoin(person.page.url, address))
            self.check(person)
