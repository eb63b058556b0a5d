"""Sets one small adventure in several layouts. Run it with `python -m`, after `pip install typst`, with LibreOffice."""

import base64
import shutil
import subprocess
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory

import typst
from PIL import Image
from playwright.sync_api import sync_playwright

from tests.browser.conftest import BROWSERS
from tests.exchange.pdf.books import writer

ROOMS = (
    "Gatehouse", "Flooded Office", "Eel Loft", "Brine Well", "Drying Racks", "Foreman’s Cot",
    "Sluice", "Counting Room", "Chapel", "Boiler", "Salt Store", "Low Jetty",
)  # fmt: skip
FOES = {3: ("Brine Hound", 4), 4: ("Salt Widow", 9), 10: ("Stoker", 6)}
RUMOURS = (
    "The foreman never left.",
    "Something enormous has been drinking from the well at night, and the ferryman says that he has counted its "
    "footprints all the way down to the water and back again.",
    "The eels can count.",
    "A bell rings under the jetty whenever the tide turns against the wind from the marshes.",
    "The salt is not salt.",
    "Nobody was ever paid.",
)
TEXT = (
    "Crystallised driftwood fills the northern corner, and an uncomfortable dampness rises through the floorboards. "
    "Whoever searches carefully finds {} tarnished coins underneath the overturned furniture."
)
SPOKEN = "The door swings open, and the smell of the sea rolls over you like a wet blanket."


IN_AN_OPENTYPE_FONT = """<p style="font: 11pt 'Linux Libertine O'">
The hall is dim, and <i>something drips behind the panelling</i> while <b>the Miller’s Hound</b> sleeps by the fire."""


def picture(colour, size):
    file = BytesIO()
    Image.new("RGB", size, colour).save(file, "PNG")
    return file.getvalue()


def stats(hp):
    return f"{hp} HP, 1 Armor, 12 STR, 11 DEX, 8 WIL, bite (d6)"


def html(key, columns, align):
    def address(*picture_of):
        return f"data:image/png;base64,{base64.b64encode(picture(*picture_of)).decode()}"

    rooms = ""
    for number, name in enumerate(ROOMS, 1):
        rooms += key.format(number=number, name=name, capitals=name.upper(), text=TEXT.format(number + 40))
        if number == 1:
            rooms += f"<aside>{SPOKEN}</aside><ul><li>A <i>rusted</i> key<li>A <b>loose</b> stone</ul>"
        if number in FOES:
            rooms += f"<p><b>{FOES[number][0]}</b><br>{stats(FOES[number][1])}<p>It flees from fire."
    rows = "".join(f"<tr><td>{roll}<td>{rumour}" for roll, rumour in enumerate(RUMOURS, 1))
    return f"""<style>
    @page {{ size: 210mm 148mm; margin: 18mm 12mm; @top-left {{ content: "Saltworks of Marl"; font: 8pt serif }}
      @bottom-center {{ content: counter(page); font: 8pt serif }} }}
    body {{ font: 10pt/1.25 serif; text-align: {align} }} p {{ margin: 0 0 4pt }} h1, h2, h3 {{ break-after: avoid }}
    h2 {{ column-span: all; font-variant: small-caps }} main {{ columns: {columns}; column-gap: 14pt }}
    aside {{ border: 1px solid; background: #ddd; padding: 5pt }} td, th {{ padding: 1pt 5pt; text-align: left }}
    table {{ font: inherit }}
    </style><img src="{address("linen", (90, 60))}" style="position: fixed; width: 100%; height: 100%; z-index: -1">
    <h1>The Saltworks</h1><main><h2>Before Play</h2><p>{TEXT.format("no")}<h3>Rumours</h3>
    <table><tr><th>d6<th>Rumour{rows}</table><h2>The Works</h2>{rooms}</main>
    <img src="{address("teal", (200, 120))}" style="break-before: page">"""


def typeset(key, columns):
    rooms = ""
    for number, name in enumerate(ROOMS, 1):
        rooms += key.format(number=number, name=name, text=TEXT.format(number + 40)) + "\n\n"
        if number == 1:
            rooms += f"#block(fill: silver, inset: 5pt)[{SPOKEN}]\n\n- A _rusted_ key\n- A *loose* stone\n\n"
        if number in FOES:
            rooms += f"*{FOES[number][0]}:* {stats(FOES[number][1])}\n\nIt flees from fire.\n\n"
    rows = "".join(f"[{roll}], [{rumour}], " for roll, rumour in enumerate(RUMOURS, 1))
    return f"""#set page("a5", flipped: true, columns: {columns}, numbering: "1", header: [_Saltworks of Marl_])
#set text(10pt, hyphenate: true)
#set par(justify: true)
#place(top, float: true, scope: "parent", text(24pt)[The Saltworks])
= #smallcaps[Before Play]
{TEXT.format("no")}
== Rumours
#table(columns: 2, [*d6*], [*Rumour*], {rows})
= The Works
{rooms}"""


def written(key, columns):
    """In two levels, each of which counts its rooms from 1."""
    rows = [("<b>d6</b>", "<b>Rumour</b>"), *((str(roll), rumour) for roll, rumour in enumerate(RUMOURS, 1))]
    opening = writer.paragraph(TEXT.format("no")) + writer.paragraph("Rumours", "room") + writer.table(rows)
    storeys = {"Before Play": opening, "The Works": "", "The Cellars": ""}
    for number, name in enumerate(ROOMS, 1):
        level = (number - 1) // 6
        room = key.format(number=number - 6 * level, letter="AB"[level], name=name, text=TEXT.format(number + 40))
        if number in FOES:
            room += writer.paragraph(f"<b>{FOES[number][0]}</b>", "box") + writer.paragraph(
                stats(FOES[number][1]), "box"
            )
        storeys[("The Works", "The Cellars")[level]] += room + writer.paragraph(f"A door leads out of the {name}.")
    return writer.document("The Saltworks", storeys, columns)


POSTER = f"""#set page("a4", margin: 0pt)
#place(dx: 1cm, dy: 1cm, text(24pt)[The Saltworks])
#for (at, name) in {ROOMS + ROOMS[:6]}.enumerate() {{
  place(dx: 8mm + calc.rem(at * 67, 170) * 1mm, dy: 3cm + at * 14mm)[#name \\ and its stair]
}}""".replace("'", '"')


def make(folder, printed, set_in_typst, set_in_writer):
    for name, layout in set_in_writer.items():
        with TemporaryDirectory() as scratch:
            source = Path(scratch, f"{name}.fodt")
            source.write_text(written(*layout))
            subprocess.run(["soffice", "--headless", "--convert-to", "pdf", "--outdir", folder, source], check=True)
    (folder / "typst-poster.pdf").write_bytes(typst.compile(POSTER.encode()))
    for name, layout in set_in_typst.items():
        (folder / f"{name}.pdf").write_bytes(typst.compile(typeset(*layout).encode()))
    with sync_playwright() as playwright:
        program = next(filter(None, map(shutil.which, BROWSERS)), None)
        page = playwright.chromium.launch(executable_path=program).new_page()
        for name, layout in printed.items():
            page.set_content(html(*layout))
            page.pdf(path=folder / f"{name}.pdf", prefer_css_page_size=True, print_background=True)
        page.set_content(IN_AN_OPENTYPE_FONT)
        page.pdf(path=folder / "chromium-type-3.pdf")


if __name__ == "__main__":
    make(
        Path(__file__).parent,
        {
            "chromium-headings": ("<h3>{number}. {name}</h3><p>{text}", 2, "justify"),
            "chromium-bare-numbers": ("<p><b>{number}</b> {name}. {text}", 3, "left"),
        },
        {"typst-run-in": ("*{number}\\. {name}.* {text}", 3)},
        {
            "writer-letters": (writer.paragraph("{letter}{number} {name}", "room") + writer.paragraph("{text}"), 2),
            "writer-numbers-last": (writer.paragraph("<b>{name} ({number}).</b> {text}"), 3),
        },
    )
