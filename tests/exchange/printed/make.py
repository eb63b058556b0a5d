"""Sets a dungeon of two levels whose keys restart, with maps that are drawn in lines. Run it with `python -m`."""

import shutil

from playwright.sync_api import sync_playwright

from tests.browser.conftest import BROWSERS
from tests.exchange.printed.books import GULL_POINT, ROOMS

LEVELS = {
    "The Lighthouse": ("Porch", "Oil Store", "Keeper’s Bunk", "Stair", "Lamp Room"),
    "The Sea Caves": ("Landing", "Smugglers’ Nook", "Tide Pool", "Chimney", "Grotto"),
}
TEXT = "Wet rope hangs from 3 hooks, and the wind gets in under every one of the shutters."


def at(x, y):
    return f'x="{100 * x}%" y="{100 * y}%"'


def drawn(level):
    """With numbers that are no keys: a scale, a stair that leads to room 1, and in the caves a second 5."""
    shapes = [f'<rect {at(x - 0.05, y - 0.08)} width="10%" height="16%" class="{level}"/>' for x, y in ROOMS.values()]
    shapes += [f"<text {at(*middle)}>{key}</text>" for key, middle in ROOMS.items()]
    shapes += [f"<text {at(0.1 + 0.03 * step, 0.8)}>{step}</text>" for step in range(4)]
    shapes += [f"<text {at(0.36, 0.8)}>5 ft</text>", f'<text {at(0.26, 0.5)} font-size="6pt">1</text>']
    shapes += [f"<text {at(0.45, 0.46)}>5</text>"] if level == "caves" else []
    return f"<svg>{''.join(shapes)}</svg>"


def html():
    pages = ""
    for level, (title, rooms) in zip(("tower", "caves"), LEVELS.items(), strict=True):
        keyed = "".join(f"<h3>{key}. {name}</h3><p>{TEXT}" for key, name in enumerate(rooms, 1))
        pages += f"<section>{drawn(level)}<div><h2>{title}</h2>{keyed}</div></section>"
    return f"""<style>
    @page {{ size: 210mm 148mm; margin: 0 }} body {{ margin: 0; font: 10pt/1.25 serif }}
    section {{ position: relative; height: 148mm; break-after: page; counter-increment: sheet }}
    section::after {{ content: counter(sheet); position: absolute; left: 25%; bottom: 6mm }}
    div {{ padding: 8mm 10mm 0 55% }} h3, p {{ margin: 0 0 3pt }}
    svg {{ position: absolute; width: 100%; height: 100%; text-anchor: middle; dominant-baseline: middle }}
    rect {{ stroke: black }} .tower {{ fill: gold }} .caves {{ fill: aqua }}
    </style><section><div><h1>Gull Point</h1><p>{TEXT}</div></section>{pages}"""


if __name__ == "__main__":
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=next(filter(None, map(shutil.which, BROWSERS)))).new_page()
        page.set_content(html())
        page.pdf(path=GULL_POINT, prefer_css_page_size=True, print_background=True)
