import os
import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from scripts.bootstrap import BROWSERS
from tests.browser.people import PATIENCE_MS, SCREENSHOTS, Browsers
from tests.forked import ForkedServer

expect.set_options(timeout=PATIENCE_MS)

# This list takes the place of Playwright's, so it begins with those of its own that a test could notice.
FEATURES_OFF = (
    *("AvoidUnnecessaryBeforeUnloadCheckSync", "AvoidCorsURLLoaderRestartOnRedirect", "PaintHolding", "HttpsUpgrades"),
    *("ThirdPartyStoragePartitioning", "MediaRouter", "OptimizationHints", "NetworkTimeServiceQuerying"),
    *("RenderDocument", "SpareRendererForSitePerProcess", "EnablePerfettoSystemTracing"),
    # These guard memory, or save it.
    *("PartitionAllocBackupRefPtr", "PartitionAllocSchedulerLoopQuarantine", "PartitionAllocWithAdvancedChecks"),
    *("PartitionAllocEventuallyZeroFreedMemory", "PartitionAllocMemoryReclaimer", "CompressParkableStrings"),
)
# The same pages for less work: fewer processes, no emulated GPU, and scripts compiled only as they are called.
# No page lives long enough to repay an optimising compiler.
THRIFTY = [
    "--disable-gpu",
    "--disable-software-rasterizer",
    "--in-process-gpu",
    "--enable-features=NetworkServiceInProcess2",
    f"--disable-features={','.join(FEATURES_OFF)}",
    "--disable-threaded-animation",
    "--disable-site-isolation-trials",
    "--js-flags=--max-lazy --no-turbofan --no-maglev --no-flush-bytecode --single-threaded-gc --min-semi-space-size=16",
]
# With no memory for pixels, pages are laid out and hit-tested as ever, and nothing is rasterised.
UNSEEN = [] if SCREENSHOTS else ["--force-gpu-mem-available-mb=0"]


@pytest.fixture(scope="session")
def chromium():
    """The one on PATH, or else Playwright's own. With neither, these tests fail: they are never skipped."""
    os.environ.setdefault("NODE_OPTIONS", "--max-semi-space-size=64")  # so that Playwright's own process collects less
    with sync_playwright() as playwright:
        program = next(filter(None, map(shutil.which, BROWSERS)), None)
        browser = playwright.chromium.launch(executable_path=program, args=THRIFTY + UNSEEN)
        yield browser
        browser.close()


@pytest.fixture(scope="session")
def shared_server(tmp_path_factory):
    with ForkedServer(tmp_path_factory.mktemp("server")) as server:
        yield server


@pytest.fixture
def server(shared_server):
    """Each test has campaigns and browsers of its own, so one process can serve them all."""
    server = shared_server
    server.load()
    server.errors.write_text("")
    if server.process.poll() is not None:  # a test that stops it has failed
        server.start()
    yield server
    assert server.errors.read_text() == ""


@pytest.fixture(scope="session")
def spare_tabs():
    return []


@pytest.fixture
def browsers(chromium, server, spare_tabs):
    browsers = Browsers(chromium, server, spare_tabs)
    yield browsers
    assert browsers.hand_on() == []
