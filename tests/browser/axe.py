"""axe-core's WCAG 2.2 AA rules, run on a page and on each kind of menu in it, in both themes."""

from axe_playwright_python.base import AXE_SCRIPT

_AUDIT = """async (menusDone) => {
    const everything = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"];
    const ofColour = ["color-contrast", "link-in-text-block"];  // all that a theme can change
    const faults = [];
    async function audit(scope) {
        for (const [theme, runOnly] of [["light", everything], ["dark", ofColour]]) {
            document.documentElement.dataset.theme = theme;
            for (const animation of document.getAnimations()) animation.cancel();
            const options = { runOnly, resultTypes: ["violations"], preload: false, selectors: false };
            for (const { id, nodes } of (await axe.run(scope, options)).violations) {
                for (const { html, failureSummary } of nodes) faults.push(`${theme}, ${id}: ${html} ${failureSummary}`);
            }
        }
    }
    for (const details of document.querySelectorAll("details:not([name])")) details.open = true;
    await audit(document);
    for (const button of document.querySelectorAll("[popovertarget]:not([popovertargetaction])")) {
        const menu = button.popoverTargetElement, kind = menu.id.replace(/[0-9a-f]{6,}|\\d+/g, "");
        if (!button.checkVisibility() || menusDone.includes(kind)) continue;
        menusDone.push(kind);
        button.click();
        await audit(menu);
        menu.hidePopover();
    }
    return { faults, menusDone };
}"""


class Audit:
    def __init__(self):
        self.faults, self._menus_done = [], []

    def check(self, page):
        if not page.evaluate("'axe' in window"):
            page.evaluate(AXE_SCRIPT)
        found = page.evaluate(_AUDIT, self._menus_done)
        self._menus_done = found["menusDone"]
        self.faults += [f"{page.url}, {fault}" for fault in found["faults"]]
