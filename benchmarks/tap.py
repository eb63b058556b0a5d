"""From a tap on a score to its painted roll, on a phone-sized page with Chromium's CPU slowed four times.

python -m benchmarks.tap
"""

import shutil
import statistics
import tempfile
from pathlib import Path

from playwright.sync_api import Page, sync_playwright

from scripts.bootstrap import BROWSERS
from tests.browser.people import PHONE, Browsers
from tests.servers import Server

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


def main() -> None:
    with tempfile.TemporaryDirectory() as folder, Server(Path(folder)) as server, sync_playwright() as playwright:
        chromium = playwright.chromium.launch(executable_path=next(filter(None, map(shutil.which, BROWSERS)), None))
        browsers = Browsers(chromium, server)
        for game, character in {"Luck & Nerve": "Big Tom", "Stress & Fallout": "Marit Osei"}.items():
            browsers.gm(game).page.close()
            player = browsers.player("Ann", PHONE, hasty=True, reduced_motion="no-preference", device_scale_factor=1)
            player.tap(character, exact=False)
            player.sees("#status", character)
            devtools = player.page.context.new_cdp_session(player.page)
            devtools.send("Emulation.setCPUThrottlingRate", {"rate": SLOWDOWN})
            times = [time_a_tap(player.page) for _ in range(WARM_UP + TAPS)][WARM_UP:]
            print(f"{game}: median {statistics.median(times):.0f} ms, slowest {max(times):.0f} ms, of {TAPS} taps")
            player.page.close()


if __name__ == "__main__":
    main()
