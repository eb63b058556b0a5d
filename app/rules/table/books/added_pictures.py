"""Pictures that the GM puts into a section. They stand in its text, yet a new version does not take them for edits."""

from app.rules.core.act import Act
from app.rules.table.books.documents import Page, Section
from app.rules.table.books.library import library_of
from app.rules.table.books.writing import write
from app.rules.text.sections import Cut
from app.rules.text.tree import pictures_in


def paragraph_of(picture: str) -> str:
    return f"\n\n![](picture:{picture})"


def illustrate(act: Act, section: Section, picture: str) -> None:
    page = act.get(Page, library_of(act.before).page_of(section.id).id)
    section.added_pictures = (*added_to(section), picture)
    write(act, page, [section.id], section.text + paragraph_of(picture))


def added_to(section: Section) -> list[str]:
    """Less those that the GM has deleted again."""
    return [picture for picture in section.added_pictures if picture in pictures_in(section.text)]


def without_added_pictures(section: Section) -> str:
    text = section.text
    for picture in reversed(added_to(section)):
        text = text.removesuffix(paragraph_of(picture))
    return text


def with_added_pictures(new: Cut, old: Section) -> Cut:
    lacking = [picture for picture in added_to(old) if picture not in pictures_in(new.text)]
    return new._replace(text=new.text + "".join(map(paragraph_of, lacking)), is_bare=new.is_bare and not lacking)
