"""From a tap on a score to its painted roll, on a phone-sized page with Chromium's CPU slowed four times.

python -m benchmarks.tap [--against CHECKOUT]
"""

import argparse
import shutil
import tempfile
from contextlib import ExitStack
from pathlib import Path
from statistics import median

from playwright.sync_api import Page, sync_playwright

from scripts.bootstrap import BROWSERS
from tests.browser.people import PHONE, Browsers
from tests.servers import ROOT, Server

CHARACTERS = {"Luck & Nerve": "Big Tom", "Stress & Fallout": "Marit Osei"}
SLOWDOWN = 4
WARM_UP, TAPS = 5, 30
BETWEEN_TAPS_MS = 900

# The clock runs from the finger lifting to the end of the first frame that holds the new entry.
_STOPWATCH = """() => {
    window.painted = new Promise((resolve) => {
        const latest = document.getElementById("latest"), newest = () => latest.querySelector(".entry")?.id;
        const before = newest();
        let began;
        addEventListener("pointerup", ({ timeStamp }) => (began = timeStamp), { once: true, capture: true });
        const watcher = new MutationObserver(() => {
            if (newest() === before) return;
            watcher.disconnect();
            requestAnimationFrame(() => {
                const channel = new MessageChannel();
                channel.port1.onmessage = () => resolve(performance.now() - began);
                channel.port2.postMessage("");
            });
        });
        watcher.observe(latest, { childList: true, subtree: true });
    });
}"""


def time_a_tap(page: Page) -> float:
    page.wait_for_timeout(BETWEEN_TAPS_MS)
    box = page.locator("button.score").first.bounding_box()
    assert box
    page.evaluate(_STOPWATCH)
    page.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
    return float(page.evaluate("painted"))


def seated_phone(browsers: Browsers, game: str) -> Page:
    browsers.gm(game).page.close()
    player = browsers.player("Ann", PHONE, hasty=True, reduced_motion="no-preference", device_scale_factor=1)
    player.tap(CHARACTERS[game], exact=False)
    player.sees("#status", CHARACTERS[game])
    player.page.context.new_cdp_session(player.page).send("Emulation.setCPUThrottlingRate", {"rate": SLOWDOWN})
    return player.page


def main(checkouts: dict[str, Path]) -> None:
    with ExitStack() as stack:
        playwright = stack.enter_context(sync_playwright())
        chromium = playwright.chromium.launch(executable_path=next(filter(None, map(shutil.which, BROWSERS)), None))
        servers = {}
        for name, checkout in checkouts.items():
            folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
            servers[name] = stack.enter_context(Server(folder, cwd=checkout))
        for game in CHARACTERS:
            phones = [seated_phone(Browsers(chromium, server), game) for server in servers.values()]
            rounds = [[time_a_tap(phone) for phone in phones] for _ in range(WARM_UP + TAPS)][WARM_UP:]
            for name, times in zip(servers, zip(*rounds, strict=True), strict=True):
                print(f"{game}, {name}: median {median(times):.0f} ms, slowest {max(times):.0f} ms, of {TAPS} taps")
            for phone in phones:
                phone.close()


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--against", type=Path, help="another checkout, whose taps take turns with this one's")
    other = parser.parse_args().against
    main({"this": ROOT, "other": other} if other else {"this": ROOT})
