"""The players' copy of a page or a part of one. The preview and the action both get it from here."""

from collections.abc import Iterator

from app.rules.core.documents import Table
from app.rules.core.errors import Malformed, Missing, Refusal
from app.rules.core.matching import fingerprint
from app.rules.core.values import Value
from app.rules.core.words import excerpt
from app.rules.table.books.documents import Section
from app.rules.table.books.handouts import Handout, Part
from app.rules.table.books.library import Library, library_of
from app.rules.table.books.pairing import likeness
from app.rules.table.books.selections import paragraphs_in, without_asides
from app.rules.table.books.stand_ins import with_stand_ins
from app.rules.text.secrets import for_players
from app.rules.text.sections import without_key
from app.rules.text.titles import title_from
from app.rules.text.tree import Block, blocks_of, plain_words

STILL_THE_SAME = 0.3  # how alike an edited passage must be to the one that was shown


class Copy(Value):
    title: str
    text: str

    @property
    def fingerprint(self) -> str:
        return fingerprint([self.title, self.text])


def copy_of(table: Table, part: Part) -> Copy:
    return _guarded(table, _as_written(table, part))


def _guarded(table: Table, copy: Copy) -> Copy:
    return Copy(title=copy.title, text=with_stand_ins(table, copy.text))


def _as_written(table: Table, part: Part) -> Copy:
    library = library_of(table)
    if part.picture:
        return _titled(f"![](picture:{part.picture})")
    if part.section:
        return _titled(_of_a_section(library, part.section, part), heading_over(table, part))
    if any(each is not None for each in (part.block, part.item, part.words)):
        raise Malformed("To show a passage, name the section that it is in.")
    if handout := table.find(Handout, part.page):
        return Copy(title=handout.title, text=handout.text)
    if page := library.page(part.page):
        return Copy(title=title_for_players(page.title), text=_text_of(library.sections_of(page)))
    raise Missing("That page is not at this table.") if part.page else Malformed("Name a page or a picture to show.")


def heading_over(table: Table, part: Part) -> str:
    place = library_of(table).place(part.section)
    return excerpt(without_key(for_players(place.title)), 80) if place else ""


def title_for_players(title: str) -> str:
    return excerpt(for_players(title), 80) or "A handout"


def _text_of(sections: list[Section] | tuple[Section, ...]) -> str:
    return "\n\n".join(filter(None, (for_players(section.text) for section in sections)))


def _titled(text: str, heading: str = "") -> Copy:
    """By its own words, since the heading over it can give the game away."""
    if not text:
        raise Refusal("There is nothing there for players to see.")
    return Copy(title=title_from(text, heading), text=text)


def _of_a_section(library: Library, section_id: str, part: Part) -> str:
    if part.words is not None:
        sections = library.screen(section_id).sections
        words = without_asides(part.words, [each for section in sections for each in paragraphs_in(section)])
        return _only_open(words, _text_of(sections))
    if part.block is None and part.item is not None:
        raise Malformed("To show an item, name the list that it is in.")
    if part.block is None:
        return _text_of(library.screen(section_id).sections)
    block = block_at(library.section(section_id), part.block)
    if block is None or block.is_secret:
        return ""
    if part.item is None:
        return for_players(block.text)
    return for_players(block.items[part.item]) if part.item < len(block.items) else ""


def block_at(section: Section, nth: int) -> Block | None:
    return next(iter(blocks_of(section.text)[nth:]), None)


def open_items(block: Block) -> list[str]:
    return [for_players(item) for item in block.items]


def _only_open(words: str, open_text: str) -> str:
    """Of selected words, each line that players may read as it stands."""
    readable = "".join("".join(plain_words(block.text) for block in blocks_of(open_text)).split())
    return "\n\n".join(
        " ".join(line.split()) for line in words.split("\n") if line.strip() and "".join(line.split()) in readable
    )


def newer_copy(table: Table, handout: Handout) -> Copy | None:
    """What it would be if it were copied today, if that differs."""
    source = handout.source
    if source is None or source.picture or source.words is not None:
        return None
    try:
        copy = _as_written(table, source) if source.block is None else _titled(_passage_today(table, handout, source))
    except Refusal:  # the original has gone
        return None
    copy = _guarded(table, copy)
    return copy if copy.text != handout.as_copied else None


def _passage_today(table: Table, handout: Handout, source: Part) -> str:
    """It may have moved within its section."""
    passages = _passages_in(library_of(table).section(source.section or ""), items=source.item is not None)
    score, passage = max(((likeness(each, handout.as_copied), each) for each in passages), default=(0, ""))
    return passage if score >= STILL_THE_SAME else ""


def _passages_in(section: Section, *, items: bool) -> Iterator[str]:
    for block in blocks_of(section.text):
        if not block.is_secret:
            yield from open_items(block) if items else [for_players(block.text)]


class Held(Value):
    """A copy that players hold."""

    id: str
    title: str
    is_outdated: bool


def held_copies(table: Table, page: str, sections: list[str]) -> tuple[Held, ...]:
    """Of the whole page, or of anything in these sections of it."""
    by_source = table.worked_out(_by_source, Handout)
    copies = (handout for source in (page, *sections) for handout in by_source.get(source, ()))
    return tuple(Held(id=it.id, title=it.title, is_outdated=newer_copy(table, it) is not None) for it in copies)


def _by_source(handouts: tuple[Handout, ...]) -> dict[str | None, list[Handout]]:
    found: dict[str | None, list[Handout]] = {}
    for handout in handouts:
        if handout.source and not handout.source.picture:
            found.setdefault(handout.source.section or handout.source.page, []).append(handout)
    return found
