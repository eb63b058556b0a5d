"""Bringing in and reading books, as a GM does."""

from io import BytesIO
from zipfile import ZipFile

from PIL import Image

from app.exchange.imports import perform_import, preview_import
from app.play.campaigns import previews
from tests.exchange.uploading import upload


def ask(person, name, **params):
    return previews.ask(person.campaigns, person.seat, name, params)


def write(gm, text, title="Mill"):
    return gm.do("page.add", title=title, text=text).created[0]


def bring(gm, data, name="mill.md", **choices):
    return perform_import(gm.campaigns, gm.seat, _upload(data, name), **choices)


def preview(gm, data, name="mill.md", **choices):
    return preview_import(gm.seat, _upload(data, name), **choices)


def _upload(data, name):
    return upload(data if isinstance(data, bytes) else data.encode(), name)


def zipped(files):
    data = BytesIO()
    with ZipFile(data, "w") as archive:
        for name, contents in files.items():
            archive.writestr(name, contents)
    return data.getvalue()


def png(size, colour="teal"):
    file = BytesIO()
    Image.new("RGB", size, colour).save(file, "PNG")
    return file.getvalue()


def sections(gm, book=None):
    """Turning the pages from the first to the last."""
    section = ask(gm, "section", page=gm.view.prep.pages[0].id).section
    while section:
        if book in (None, section.book):
            yield section
        section = section.next and ask(gm, "section", page=section.next.page, section=section.next.section).section


def room(gm, title, book=None):
    return next(section for section in sections(gm, book) if section.title == title)


def buttons_of(section):
    return [each for block in section.blocks for paragraph in block.passage.buttons for each in paragraph]


def buttons(gm, text):
    return buttons_of(ask(gm, "section", page=write(gm, text)).section)


def text_of(gm, section):
    return ask(gm, "rewrite", section=section.section).text


def edit(gm, section, old, new):
    text = text_of(gm, section)
    assert old in text
    return gm.do("page.rewrite", section=section.section, text=text.replace(old, new))


def whole_text(gm, book=None):
    pages = (page for page in gm.view.prep.pages if not page.is_handout and book in (None, page.book))
    return "\n\n".join(ask(gm, "page", page=page.id).text for page in pages)


def seat_of(person):
    return person.seat.viewer.seat


def on_display(gm):
    return gm.campaigns.onlooker(gm.seat.campaign.display).view()


def all_known_to(person):
    return person.view.model_dump_json() + "".join(entry.model_dump_json() for entry in person.log())
