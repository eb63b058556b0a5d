"""Web pages, pastes, Word documents, journals and pictures, brought into a campaign."""

import base64
import json
from io import BytesIO
from zipfile import ZIP_DEFLATED, ZipFile

import pytest
from PIL import Image

from app.exchange.documents import converting, word
from app.rules.core.errors import Forbidden, Malformed
from app.rules.table.prep.random_tables import RandomTable
from app.rules.text.secrets import for_players
from tests.books.reading import bring, png, preview, whole_text, zipped

pytestmark = pytest.mark.parametrize("rules", ["stress"])

MAP = f"data:image/png;base64,{base64.b64encode(png((40, 30))).decode()}"
FINDS = "<table><tr><th>d4<th>Find<tr><td>1<td>A fork<tr><td>2<td>A nest<tr><td>3-4<td>A boot [left]</table>"
MILL = f"""<h1>The Tide Mill</h1><h2>1. Loft</h2><p><b>Sack Mite</b><br>2 HP, 4 STR, nip (d4)</p>
<h2>2. Race</h2><p>Cold as Bjørn.</p>{FINDS}<img alt="The map" src="{MAP}"><img src="mill_files/owl.png">"""
OFFICE = "http://schemas.openxmlformats.org"


def names(report, kind):
    return [piece.name for piece in report.content if piece.kind == kind]


def paste(text, html):
    return f"tableside.paste\n{json.dumps(text)}\n{html}"


def paragraph(text, style="Normal"):
    return f'<w:p><w:pPr><w:pStyle w:val="{style}"/></w:pPr><w:r><w:t>{text}</w:t></w:r></w:p>'


def docx(body, prologue="", **parts):
    namespaces = f'xmlns:w="{OFFICE}/wordprocessingml/2006/main" xmlns:r="{OFFICE}/officeDocument/2006/relationships"'
    styles = "".join(
        f'<w:style w:type="paragraph" w:styleId="{name}"><w:name w:val="{name}"/></w:style>'
        for name in ("Title", "Secret")
    )
    styles += '<w:style w:type="paragraph" w:styleId="Heading1"><w:name w:val="heading 1"/></w:style>'
    styles += '<w:style w:type="paragraph" w:styleId="Unseen"><w:rPr><w:vanish/></w:rPr></w:style>'
    styles += '<w:style w:type="character" w:styleId="Heir"><w:basedOn w:val="Unseen"/></w:style>'
    file = BytesIO()
    with ZipFile(file, "w", ZIP_DEFLATED) as archive:
        archive.writestr(
            "word/document.xml", f"{prologue}<w:document {namespaces}><w:body>{body}</w:body></w:document>"
        )
        archive.writestr("word/styles.xml", f"<w:styles {namespaces}>{styles}</w:styles>")
        for name, contents in parts.items():
            archive.writestr(name, contents)
    return file.getvalue()


@pytest.mark.parametrize(
    ("file", "name"),
    [
        (f"<!-- saved -->\n<!DOCTYPE html><nav>Home</nav>{MILL}", ""),
        (MILL.encode("utf-16"), "mill.htm"),
        (MILL, ""),
        (paste("The Tide Mill\n1. Loft", MILL), ""),
    ],
    ids=["page", "utf-16", "source", "paste"],
)
def test_a_web_page_becomes_a_book_with_the_pictures_that_it_holds(gm, file, name):
    report = bring(gm, file, name)
    assert report.format == "an adventure called “The Tide Mill”"
    assert (names(report, "creature"), names(report, RandomTable.kind)) == (["Sack Mite"], ["Race"])
    assert "1 picture did not come with the text, and none is fetched: “owl.png”." in report.warnings
    assert "## 2. Race\n\nCold as Bjørn." in whole_text(gm)
    assert "![The map](picture:" in whole_text(gm)
    assert "Home" not in whole_text(gm)


@pytest.mark.parametrize(
    ("text", "html"),
    [
        ("Name\tHP\nRat\t2\nOwl\t3", "<table><tr><td>Name<td>HP<tr><td>Rat<td>2<tr><td>Owl<td>3</table>"),
        ("d4\tFind\n1\tA fork\n2\tA nest\n3-4\tA boot [left]", FINDS),
        ("Finds\n1 A fork\n2 A nest", "<h3>Finds</h3><p>1 A fork<p>2 A nest"),
        ("# Mill\n\nIt *turns*.\n\nSlowly.", "<div># Mill</div><br><div>It *turns*.</div><br><div>Slowly.</div>"),
        ("Name\tHP\nRat\t2", "<div>" * 300),
    ],
    ids=["cells", "table", "lines", "editor", "too deep"],
)
def test_a_paste_whose_html_adds_nothing_is_read_as_its_text(gm, text, html):
    assert preview(gm, paste(text, html), "") == preview(gm, text, "")


@pytest.mark.parametrize(
    ("text", "html"),
    [
        ("d4\nFind\n1\nA fork\n2\nA nest\n3-4\nA boot [left]", FINDS),
        ("Find\nA fork\nA nest", "<h3>Find</h3><ol><li>A fork<li>A nest</ol>"),
    ],
    ids=["a cell to a line", "a list without its numbers"],
)
def test_a_lone_table_that_its_text_garbles_is_read_from_its_html(gm, text, html):
    report = bring(gm, paste(text, html), "")
    assert (report.format, names(report, RandomTable.kind)) == ("a random table", ["Find"])


def test_a_tables_rows_show_no_escapes(gm):
    bring(gm, FINDS.replace("A nest", "2*3 eggs, &lt;5 days old"), "finds.html")
    [table] = gm.seat.campaign.table.all(RandomTable)[-1:]
    assert [row.text for row in table.rows] == ["A fork", "2*3 eggs, <5 days old", "A boot [left]"]


def test_a_pasted_background_is_still_a_background(gm):
    html = "<h1>Eel Wife</h1><h2>Names</h2><p>Ada, Bo</p><h2>Starting Gear</h2><ul><li>Gaff (d6)<li>Rope</ul>"
    assert bring(gm, paste("Eel Wife", html), "").format == "1 background"


def test_a_pasted_secret_is_kept_even_with_no_heading(gm):
    bring(gm, paste("A door.\nIt bites.\nGo on.", "<p>A door.</p><section class=secret>It bites.</section>Go on."), "")
    assert for_players(whole_text(gm)) == "A door.\n\nGo on."


def test_a_word_document_keeps_its_headings_tables_and_secrets(gm):
    cells = (("d4", "Find"), ("1-2", "A fork"), ("3-4", "A nest"))
    rows = "".join(f"<w:tr>{''.join(f'<w:tc>{paragraph(it)}</w:tc>' for it in row)}</w:tr>" for row in cells)
    body = paragraph("The Tide Mill", "Title") + paragraph("1. Loft", "Heading1") + paragraph("It bites.", "Secret")
    report = bring(gm, docx(f'{body}<w:tbl>{rows}</w:tbl><w:p><w:commentReference w:id="0"/></w:p>'), "a.docx")
    assert whole_text(gm).startswith("# The Tide Mill\n\n## 1. Loft\n\n%% It bites. %%\n\n| d4 | Find |")
    assert names(report, RandomTable.kind) == ["Loft"]
    assert report.warnings == ("Its comments were left out.",)


def test_what_word_hides_is_the_gms(gm):
    def run(text, properties=""):
        return f'<w:r><w:rPr>{properties}</w:rPr><w:t xml:space="preserve">{text} </w:t></w:r>'

    hidden = run("rats", "<w:vanish/>") + run("owls", '<w:b/><w:vanish w:val="true"/><w:highlight w:val="red"/>')
    by_style = run("eels", '<w:rStyle w:val="Heir"/>')
    shown = run("Flour", '<w:rStyle w:val="Heir"/><w:vanish w:val="0"/>')
    body = f"<w:p>{run('Dust')}{hidden}{by_style}{shown}</w:p>{paragraph('mites', 'Unseen')}"

    bring(gm, docx(paragraph("The Tide Mill", "Title") + body), "mill.docx")

    assert for_players(whole_text(gm)).split() == ["#", "The", "Tide", "Mill", "Dust", "Flour"]
    assert all(word in whole_text(gm) for word in ("rats", "owls", "eels", "mites"))


def test_a_word_document_brings_the_pictures_in_it_and_none_that_it_links_to(gm, tmp_path):
    (outside := tmp_path / "outside.png").write_bytes(png((9, 9), "red"))
    links = f"""<Relationships xmlns="{OFFICE}/package/2006/relationships">
    <Relationship Id="in" Type="image" Target="map.png"/>
    <Relationship Id="out" Type="image" Target="{outside.as_uri()}" TargetMode="External"/></Relationships>"""
    drawings = "".join(
        f"""<w:p><w:r><w:drawing><inline xmlns="{OFFICE}/drawingml/2006/wordprocessingDrawing">
        <graphic xmlns="{OFFICE}/drawingml/2006/main"><graphicData><p:pic xmlns:p="{OFFICE}/drawingml/2006/picture">
        <p:blipFill><blip {link}/></p:blipFill></p:pic></graphicData></graphic></inline></w:drawing></w:r></w:p>"""
        for link in ('r:embed="in"', 'r:link="out"')
    )
    parts = {"word/_rels/document.xml.rels": links, "word/map.png": png((40, 30))}
    report = bring(gm, docx(drawings, **parts), "maps.docx")
    assert whole_text(gm).count("(picture:") == 1
    assert report.warnings == ("Pictures that it only links to were left out: none is fetched.",)


@pytest.mark.parametrize(
    ("make", "sentence"),
    [
        (lambda: docx("", padding=bytes(word.MAX_UNPACKED_BYTES)), "too large once unpacked"),
        (lambda: docx("<w:p/>" * word.MAX_XML_TAGS), "too large once unpacked"),
        (lambda: docx(paragraph("&a;"), '<!DOCTYPE d [<!ENTITY a "b">]>'), "not a whole Word document"),
        (lambda: docx(paragraph("a"))[:-30], "not a whole Word document"),
        (lambda: docx("<w:p>"), "not a whole Word document"),
    ],
    ids=["bytes", "tags", "entities", "cut short", "broken"],
)
def test_a_word_document_that_is_too_large_or_damaged_is_refused(gm, make, sentence):
    with pytest.raises(Malformed, match=sentence):
        bring(gm, make(), "mill.docx")


def test_a_word_document_that_takes_too_long_is_given_up(gm, monkeypatch):
    monkeypatch.setattr(word.WORKERS, "seconds", 0)
    with pytest.raises(Malformed, match="took over"):
        bring(gm, docx(paragraph("a") * 20_000), "mill.docx")


def test_word_s_automatic_numbers_are_kept(gm):
    def numbered(text, list_id, style="Normal"):
        numbering = f'<w:numPr><w:ilvl w:val="0"/><w:numId w:val="{list_id}"/></w:numPr></w:pPr>'
        return paragraph(text, style).replace("</w:pPr>", numbering)

    lists = "".join(
        f'<w:abstractNum w:abstractNumId="{it}"><w:lvl w:ilvl="0"><w:start w:val="1"/><w:numFmt w:val="decimal"/>'
        f'<w:lvlText w:val="{label}"/></w:lvl></w:abstractNum>'
        f'<w:num w:numId="{it}"><w:abstractNumId w:val="{it}"/></w:num>'
        for it, label in ((1, "B%1."), (2, "%1."))
    )
    parts = {"word/numbering.xml": f'<w:numbering xmlns:w="{OFFICE}/wordprocessingml/2006/main">{lists}</w:numbering>'}
    body = numbered("Loft", 1, "Heading1") + numbered("Owl", 2) + numbered("Race", 1, "Heading1") + numbered("Eel", 2)
    bring(gm, docx(body, **parts), "mill.docx")
    assert whole_text(gm) == "# B1. Loft\n\n1. Owl\n\n# B2. Race\n\n2\\. Eel"


def test_a_large_page_is_read_in_a_worker_as_a_small_one_is_here(rules, monkeypatch):
    here = converting.from_html(MILL)
    monkeypatch.setattr(converting, "MOST_WITHOUT_A_WORKER", 0)
    assert converting.from_html(MILL) == here
    assert here.pictures


def test_a_terminal_s_colours_are_no_part_of_a_name(gm):
    journal = {"name": "\x1b[31mMill\x1b[0m", "content": "<p>Dust.</p>"}
    assert bring(gm, json.dumps(journal), "").format == "an adventure called “Mill”"


def test_a_journals_pages_come_in_order_and_its_secrets_stay_secret(gm):
    loft = '<h1>Rafters</h1><p>@UUID[Actor.a]{Owls} do [[/r 1d4]].</p><section class="secret">5%% are cursed</section>'
    pages = [
        {"name": "2. Race", "type": "text", "sort": 2, "text": {"markdown": "*Cold*."}},
        {"name": "1. Loft", "type": "text", "sort": 1, "text": {"content": loft}},
        {"name": "Song", "type": "video", "sort": 3, "src": "song.webm"},
    ]
    report = bring(gm, json.dumps({"name": "The Tide Mill", "pages": pages}), "fvtt-JournalEntry.json")
    assert report.format == "an adventure called “The Tide Mill”"
    assert report.warnings == ("Pages with no text or picture in the file were left out: “Song”.",)
    assert "are cursed" in whole_text(gm)
    assert for_players(whole_text(gm)) == "# 1. Loft\n\n## Rafters\n\nOwls do 1d4.\n\n# 2. Race\n\n*Cold*."


@pytest.mark.parametrize(
    ("journal", "text"),
    [
        ({"content": "<p>Dust.</p>"}, "# Mill\n\nDust."),
        ({"pages": [{"name": "Loft", "text": {"content": "<p>Dust.</p>"}}]}, "# Mill\n\n## Loft\n\nDust."),
    ],
)
def test_a_journal_of_one_page_keeps_both_its_names(gm, journal, text):
    assert bring(gm, json.dumps({"name": "Mill", **journal}), "").format == "an adventure called “Mill”"
    assert whole_text(gm).endswith(text)


def test_a_picture_becomes_a_book_of_one_page(gm):
    assert bring(gm, png((40, 30)), "mill-map.png").format == "a picture called “mill map”"
    assert whole_text(gm).startswith("# mill map\n\n![](picture:")


def tiff():
    Image.new("RGB", (4, 4)).save(file := BytesIO(), "TIFF")
    return file.getvalue()


@pytest.mark.parametrize(
    ("file", "name", "sentence"),
    [
        (tiff(), "map", "a picture in TIF format.*Save it as PNG"),
        ("<svg></svg>", "map.svg", "an SVG drawing"),
        (r"{\rtf1 Mill}", "mill.rtf", "a rich text document.*Save it as .docx"),
        (zipped({"preview.jpg": png((4, 4))}), "mill.pages", "a Pages document"),
        ('{"doc_id": "a"}', "mill.gdoc", "a link to a Google document"),
        ("From: <Saved by Blink>", "mill.mhtml", "a web archive"),
        (b"MZ\x90\0\3\0\0\0", "mill", "a file in EXE format"),
        ("<html><script>draw()</script></html>", "mill.html", "holds no text or picture"),
        ('tableside.paste\n"Mil', "", "ends before it is complete"),
    ],
    ids=range(9),
)
def test_anything_else_is_refused_by_its_name(gm, file, name, sentence):
    with pytest.raises(Malformed, match=sentence):
        bring(gm, file, name)


@pytest.mark.parametrize(
    "file",
    [b"\x89PNG\r\n", docx("<w:p>"), "<html>" + "<div>" * 300, json.dumps({"name": "Mill", "pages": [1]})],
    ids=["picture", "word", "page", "journal"],
)
def test_a_player_is_refused_before_the_file_is_read(ann, file):
    with pytest.raises(Forbidden, match="only the GM can import"):
        preview(ann, file, "")
