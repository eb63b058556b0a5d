"""Takes the pictures of the home page, the README and the manual from the demos: python scripts/pictures.py

It needs what the tests need, so run scripts/test once first.
"""

import json
import os
import re
import shutil
import subprocess
import sys
from base64 import b64encode
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, Literal, cast

import pypdfium2
from bootstrap import BROWSERS
from markdown_it import MarkdownIt
from PIL import Image
from playwright.sync_api import Browser, Page, sync_playwright

Theme = Literal["light", "dark"]

ROOT = Path(__file__).parents[1]
HOME, DOCS, PACKS = ROOT / "static/pictures", ROOT / "docs/pictures", ROOT / "packs"
CAIRN = "stress/cairn"
LAPTOP, PHONE, TV = (1366, 860), (360, 640), (1280, 800)
SETTLING_MS = 2_500  # for a map, and for the odds that a page asks for after it is drawn

PRINTED = """@page { size: A4; margin: 16mm }
body { font: 10.5pt/1.35 Georgia, serif; columns: 2; column-gap: 8mm }
h1, h2, figure { column-span: all } h1 { margin: 0; font-size: 30pt; text-align: center }
section { break-inside: avoid } h3 { margin: 0; padding-top: 6pt } p { margin: 0 0 5pt }
figure { position: relative; margin: 6pt 0 } img { display: block; width: 100% }
figure b { position: absolute; translate: -50% -50%; font-size: 16pt }
blockquote { margin: 0; font-style: italic }"""


@contextmanager
def server() -> Iterator[str]:
    """The real command, with a database that is thrown away. Gives its address."""
    with TemporaryDirectory() as folder:
        settings = {
            "TABLESIDE_DATABASE_URL": f"sqlite:///{folder}/tableside.db",
            "TABLESIDE_ORIGINALS_FOLDER": folder,
            "TABLESIDE_RATE_LIMITS": "off",
        }
        command = [sys.executable, "-m", "app", "serve", "--port", "0"]
        with subprocess.Popen(command, cwd=ROOT, env=os.environ | settings, stdout=subprocess.PIPE, text=True) as app:
            try:
                addresses = (re.search(r"http://127\.0\.0\.1:\d+", line) for line in app.stdout or ())
                yield next(filter(None, addresses))[0]
            finally:
                app.terminate()


@contextmanager
def window(browser: Browser, size: tuple[int, int], theme: Theme = "light") -> Iterator[Page]:
    with browser.new_context(
        viewport={"width": size[0], "height": size[1]},
        device_scale_factor=2,
        has_touch=size == PHONE,
        color_scheme=theme,
        reduced_motion="reduce",
        bypass_csp=True,  # so that the demo's strip can be hidden
    ) as context:
        context.set_default_timeout(90_000)
        yield context.new_page()


def sit_as(page: Page, seat: str) -> None:
    with page.expect_navigation():
        page.locator(".demo-bar").get_by_role("button", name=seat).click()


def open_demo(page: Page, url: str, rules: str = CAIRN, seat: str = "") -> None:
    opened = page.request.post(f"{url}/demo", form={"rules": rules}, headers={"Origin": url}, max_redirects=0)
    page.goto(url + opened.headers["location"])
    if seat:
        sit_as(page, seat)
    page.add_style_tag(content=".demo-bar, #previously { display: none !important }")


@contextmanager
def players_at(gm: Page) -> Iterator[None]:
    """Each player has the table open, so the GM's screen does not call them away."""
    browser = gm.context.browser
    assert browser
    with ExitStack() as phones:
        for name in ("Priya", "Jo", "Sam"):
            phone = phones.enter_context(window(browser, PHONE))
            phone.context.add_cookies(cast("Any", gm.context.cookies()))
            phone.goto(gm.url)
            sit_as(phone, name)
            phone.locator("body[data-live]").wait_for()
        yield


def taken(page: Page, selector: str = "") -> Image.Image:
    page.wait_for_timeout(SETTLING_MS)
    return Image.open(BytesIO(page.locator(selector).screenshot() if selector else page.screenshot()))


def save(picture: Image.Image, path: Path, width: int, quality: int = 72) -> None:
    path.parent.mkdir(exist_ok=True)
    smaller = picture.resize((width, picture.height * width // picture.width), Image.Resampling.LANCZOS)
    smaller.save(path.with_suffix(".webp"), quality=quality, method=6)


def side_by_side(pictures: list[Image.Image], gap: int = 48) -> Image.Image:
    width, height = pictures[0].size
    row = Image.new("RGBA", (len(pictures) * (width + gap) - gap, height))
    for nth, picture in enumerate(pictures):
        row.paste(picture, (nth * (width + gap), 0))
    return row


def printed_adventure(browser: Browser) -> bytes:
    """The rooms of Cairn's adventure as a PDF, with none of the marks that only Tableside reads."""
    text = (PACKS / f"{CAIRN}-adventure.md").read_text(encoding="utf-8")
    rooms = re.findall(r"^### \d.*?(?=^#)", re.sub(r"\[\[|\]\]", "", text), re.MULTILINE | re.DOTALL)
    [drawn] = json.loads((PACKS / "stress/maps/cairn-adventure.json").read_bytes())
    keys = "".join(
        f'<b style="left: {pin["x"]:.1%}; top: {pin["y"]:.1%}">{nth}</b>' for nth, pin in enumerate(drawn["pins"], 1)
    )
    plan = b64encode((PACKS / f"{CAIRN}-plan.webp").read_bytes()).decode()
    body = f'<h1>The Wicker Gate</h1><figure><img src="data:image/webp;base64,{plan}">{keys}</figure>'
    body += "".join(f"<section>{MarkdownIt().render(room)}</section>" for room in rooms)
    with window(browser, LAPTOP) as page:
        page.set_content(f"<title>The Wicker Gate</title><style>{PRINTED}</style>{body}")
        return page.pdf(prefer_css_page_size=True)


def for_the_home_page(browser: Browser, url: str, pdf: bytes) -> None:
    save(pypdfium2.PdfDocument(pdf)[0].render(scale=2).to_pil(), HOME / "pdf", 420, 55)
    for plan in PACKS.rglob("*-plan.webp"):
        save(Image.open(plan), HOME / f"demo-{plan.stem.removesuffix('-plan')}", 420, 45)
    themes: tuple[Theme, ...] = ("light", "dark")
    for theme in themes:
        with window(browser, (1366, 910), theme) as page:
            open_demo(page, url)
            column = taken(page, "[data-panel=fight]")
            save(column.crop((0, 0, column.width, column.width * 730 // 540)), HOME / f"gm-{theme}", 675, 50)
        with window(browser, PHONE, theme) as page:
            open_demo(page, url, seat="Priya")
            page.get_by_role("button", name="Scene").click()
            save(taken(page), HOME / f"phone-{theme}", 414, 55)


def of_the_table(browser: Browser, url: str) -> None:
    with window(browser, LAPTOP) as page:
        open_demo(page, url, "luck")
        save(taken(page), DOCS / "fight", 1366)
        open_demo(page, url)
        with players_at(page):
            save(taken(page), DOCS / "gm", 1600)
        table = page.url.partition("#")[0]
        page.goto(table + "journal")
        save(taken(page), DOCS / "journal", 1366)
        page.goto(table + "demo-screens")
        display = page.locator(".demo-display iframe").get_attribute("src")
    with window(browser, TV, "dark") as page:
        page.goto(f"{url}{display}")
        save(taken(page), DOCS / "display", 1280)


def of_the_phones(browser: Browser, url: str) -> None:
    with window(browser, PHONE) as page:
        open_demo(page, url, seat="Priya")
        sheet = taken(page)
        open_demo(page, url, seat="Jo")
        page.get_by_role("button", name="Scene").click()
        scene = taken(page)
        page.goto(page.url.partition("#")[0] + "journal")
        page.get_by_role("button", name="Bring Pim home").last.click()
        save(side_by_side([sheet, scene, taken(page)]), DOCS / "phones", 1400)


def of_the_way_in(browser: Browser, url: str, pdf: bytes) -> None:
    with window(browser, LAPTOP) as page:
        page.goto(url)
        page.add_style_tag(content=".pitch { padding: 2rem; margin: -2rem } .pitch :is(.row, .aside) { display: none }")
        save(taken(page, ".pitch"), DOCS / "story", 1600)
        page.set_input_files("#brought", {"name": "The Wicker Gate.pdf", "mimeType": "application/pdf", "buffer": pdf})
        page.get_by_role("button", name="Start as the GM").click()
        page.get_by_role("button", name="Import and play").wait_for()
        save(taken(page), DOCS / "import", 1366)


def main() -> None:
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=next(filter(None, map(shutil.which, BROWSERS)), None))
        pdf = printed_adventure(browser)
        with server() as url:
            for_the_home_page(browser, url, pdf)
        with server() as url:  # a new one, which serves the home page's new pictures
            of_the_way_in(browser, url, pdf)
            of_the_table(browser, url)
            of_the_phones(browser, url)


if __name__ == "__main__":
    main()
