"""Putting right how a book was cut up: its sections are split, joined, renamed and left out."""

from collections.abc import Sequence
from typing import Annotated

from pydantic import Field

from app.rules.core.act import Act
from app.rules.core.action import Who, action
from app.rules.core.audience import GM_ONLY
from app.rules.core.errors import Refusal
from app.rules.core.values import MAX_LIST, Name, Whole
from app.rules.core.words import plural
from app.rules.table.books.documents import MOST_ALIASES, Book, Page, Section
from app.rules.table.books.editing import ForSection
from app.rules.table.books.library import Library, library_of
from app.rules.table.books.page_turns import page_after
from app.rules.table.books.rehoming import leave_out_pieces, rehome_pieces
from app.rules.table.books.removing import remove_pages
from app.rules.table.books.selections import paragraphs_in, span_of
from app.rules.table.books.ties import pass_on_ties
from app.rules.table.books.writing import cuts_of, fill, new_section, remove_section, rename, revision_of
from app.rules.table.content import ForContent
from app.rules.table.prep.printed import Printed
from app.rules.text.recutting import cut_in_two, parts_of, retitled, run_together
from app.rules.text.secrets import secrets_in
from app.rules.text.sections import Cut, joined, key_in
from app.rules.text.tree import pictures_in
from app.rules.text.withholding import secret_part_of


class Rename(ForSection):
    title: Name


@action("section.rename", Who.GM)
def rename_section(act: Act, params: Rename) -> None:
    """Give a section another heading. A page, foe or table that is named after it follows, and links still find it."""
    page, section = _found(act, params.section)
    act.announce(f"The GM renames “{section.title or page.title}” to “{params.title}”", to=GM_ONLY)
    (cut,) = _recut([section], retitled(section, params.title), into=1, title=params.title)
    if page.title == (section.title or page.title):
        rename(page, cut.title)
    fill(section, cut)
    rehome_pieces(act, page, [section.id], [section], follow_names=True)


class Split(ForSection):
    part: Annotated[Whole, Field(ge=0, description="Which of the `parts` of the preview `arrange` begins the new one.")]
    title: Annotated[Name | None, Field(description="Unless given, the opening words of that part.")] = None
    revision: Annotated[Whole | None, Field(description="From that preview, to be sure of the same text.")] = None


@action("section.split", Who.GM)
def split_section(act: Act, params: Split) -> None:
    """Begin a new section in the middle of one."""
    page, section = _found(act, params.section)
    if params.revision not in (None, revision_of(section.text)):
        raise Refusal("That section has changed since you opened it. Look at it again.")
    if params.part not in places_to_split(section):
        raise Refusal("That section cannot be split there.")
    level = _level_after(library_of(act.before).sections_of(page), section)
    text = cut_in_two(section, params.part, level, params.title)
    first, second = _recut([section], text, into=2, title=params.title or "")
    act.announce(f"The GM splits “{second.title}” off from “{section.title or page.title}”", to=GM_ONLY)
    new = new_section(act, second)
    fill(section, first)
    new.printed_page = page_after(act.before.find(Book, page.book), section, new)
    _share_the_gms_layer(section, new)
    after = page.sections.index(section.id) + 1
    page.sections = (*page.sections[:after], new.id, *page.sections[after:])
    rehome_pieces(act, page, [section.id], [section, new])
    act.report(section=new.id)


def places_to_split(section: Section) -> range:
    return range(0 if section.level else 1, len(parts_of(section)))


def _level_after(sections: Sequence[Section], section: Section) -> int:
    """What is split off stands beside a room, or beside any section that is not the only one of its rank."""
    at = [each.id for each in sections].index(section.id)
    next_level = sections[at + 1].level if at + 1 < len(sections) else 0
    if next_level > section.level and not key_in(section.title):  # it becomes the first of the subsections
        return next_level
    has_peers = any(0 < each.level <= section.level for each in sections if each.id != section.id)
    return section.level if has_peers or key_in(section.title) else min(max(section.level + 1, 2), 6)


def _share_the_gms_layer(section: Section, new: Section) -> None:
    """Buttons and pictures go where their words went. The note stays with the first half."""
    paragraphs = paragraphs_in(section)
    new.visited = section.visited
    new.corrections = tuple(each for each in section.corrections if not span_of(each, paragraphs))
    section.corrections = tuple(each for each in section.corrections if each not in new.corrections)
    new.added_pictures = tuple(each for each in section.added_pictures if each in pictures_in(new.text))


@action("section.join", Who.GM)
def join_sections(act: Act, params: ForSection) -> None:
    """Make a section part of the one before it. If it opens a page, that page becomes part of the one before."""
    page, section = _found(act, params.section)
    if (before := section_before(library_of(act.before), section.id)) is None:
        raise Refusal("Nothing comes before that section.")
    its_page, heir = _found(act, before.id)
    act.announce(f"The GM joins “{section.title or page.title}” to “{heir.title or its_page.title}”", to=GM_ONLY)
    (cut,) = _recut([heir, section], run_together(heir, section), into=1)
    fill(heir, cut)
    heir.aliases = _aliases(*heir.aliases, section.title, *section.aliases)
    heir.corrections = (*heir.corrections, *section.corrections)[:MAX_LIST]
    heir.added_pictures = (*heir.added_pictures, *section.added_pictures)
    heir.visited = heir.visited or section.visited
    remove_section(act, section, heir)
    pass_on_ties(act, section, heir, its_page.id)
    page.sections = tuple(each for each in page.sections if each != section.id)
    if its_page is not page:
        its_page.sections = (*its_page.sections, *page.sections)
        its_own_names = (name for name in (page.title, *page.aliases) if name not in heir.aliases)
        its_page.aliases = _aliases(*its_page.aliases, *its_own_names)
        act.remove(page)
    rehome_pieces(act, its_page, [heir.id, section.id], [heir])
    act.report(section=heir.id)


def _aliases(*names: str) -> tuple[str, ...]:
    return tuple(dict.fromkeys(filter(None, names)))[:MOST_ALIASES]


def section_before(library: Library, section_id: str) -> Section | None:
    sections = library.read_with(library.page_of(section_id))
    at = [each.id for each in sections].index(section_id)
    return sections[at - 1] if at else None


class Remove(ForSection):
    with_subsections: bool = False


@action("section.remove", Who.GM)
def leave_out_section(act: Act, params: Remove) -> None:
    """Leave a section out of its book, with the foes and tables that are printed nowhere else."""
    page, section = _found(act, params.section)
    library = library_of(act.before)
    gone = [section.id, *(each.id for each in subsections_of(library, section) if params.with_subsections)]
    stay = tuple(each for each in page.sections if each not in gone)
    if not stay and library.shelves[page.book] == [page] and page.book:
        raise Refusal("That is all that the book has. Remove the book instead.")
    others = f", with {plural(len(gone) - 1, 'subsection')}" if gone[1:] else ""
    act.announce(f"The GM leaves out “{section.title or page.title}”{others}", to=GM_ONLY)
    leave_out_pieces(act, gone)
    before = section_before(library, section.id)
    act.report(section=before.id if before else None)
    if not stay:
        remove_pages(act, [page])
        return
    neighbour = act.get(Section, stay[max(page.sections.index(section.id) - 1, 0)])
    for each in gone:
        remove_section(act, act.get(Section, each), neighbour)
    page.sections = stay


def subsections_of(library: Library, section: Section) -> list[Section]:
    sections = library.sections_of(library.page_of(section.id))
    found = []
    for each in sections[[it.id for it in sections].index(section.id) + 1 :]:
        if not 0 < section.level < each.level:
            break
        found.append(each)
    return found


class RenamePiece(ForContent):
    name: Name


@action("content.rename", Who.GM)
def rename_piece(act: Act, params: RenamePiece) -> None:
    """Give a foe or a random table another name. Its book's text still finds it by the one that is printed there."""
    piece = act.get(Printed, params.content)
    act.announce(f"The GM renames {piece.name} to {params.name}", to=GM_ONLY)
    piece.original_name = piece.original_name or piece.name
    piece.call(params.name)
    piece.starter = False
    if any(other.key == piece.key and other.id != piece.id for other in act.before.all(Printed)):
        raise Refusal(f"There is already one called “{params.name}”.")


def _found(act: Act, section_id: str) -> tuple[Page, Section]:
    return act.get(Page, library_of(act.before).page_of(section_id).id), act.get(Section, section_id)


def _recut(old: Sequence[Section], text: str, into: int, title: str = "") -> list[Cut]:
    """What was secret stays so, and nothing else becomes so, unless it is marked in a new `title`."""
    cuts = cuts_of(text)
    before, after, added = secrets_in(joined(old)).split(), secrets_in(text).split(), secret_part_of(title).split()
    places = (at for at in range(len(before) + 1) if after[at : at + len(added)] == added) if added else [0]
    if len(cuts) != into or not any(after == before[:at] + added + before[at:] for at in places):
        raise Refusal("A secret or a ``` fence runs across that place. Edit the text instead.")
    return cuts
