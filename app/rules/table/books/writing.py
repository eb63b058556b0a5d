"""Putting text into pages and sections. Whoever writes, a section that is still there keeps its id."""

from collections.abc import Sequence
from zlib import crc32

from app.rules.core.act import Act
from app.rules.core.audience import GM_ONLY
from app.rules.core.errors import Refusal
from app.rules.core.matching import fingerprint
from app.rules.table.books.documents import MAX_SECTION_LENGTH, Book, Page, Section, after_renaming
from app.rules.table.books.following import follow
from app.rules.table.books.library import library_of
from app.rules.table.books.page_turns import page_after
from app.rules.table.books.pairing import Traits, paired
from app.rules.table.books.ties import pass_on_ties
from app.rules.text.sections import Cut, Headed, cut_up, joined, leaves_something_open


def revision_of(text: str) -> int:
    """By which a writer can tell that a text is still the one that they started from."""
    return crc32(text.encode())


def cuts_of(text: str) -> list[Cut]:
    cuts = cut_up(text)
    for cut in cuts:
        if len(cut.text) > MAX_SECTION_LENGTH:
            where = f"under “{cut.title}”" if cut.title else "before the first heading"
            raise Refusal(f"There are more than {MAX_SECTION_LENGTH:,} characters {where}. Give them some headings.")
    return list(cuts)


def traits_of(section: Headed, page: str = "") -> Traits:
    return Traits(page, section.title, fingerprint(section.text), section.text)


def sections_of(act: Act, page: Page) -> list[Section]:
    return [act.get(Section, each) for each in page.sections]


def new_section(act: Act, cut: Cut) -> Section:
    return act.add(Section(id=act.new_id(), **cut._asdict()))


def fill(section: Section, cut: Cut) -> None:
    section.aliases = after_renaming(section.aliases, section.title, cut.title)
    for name, value in cut._asdict().items():
        setattr(section, name, value)


def rename(page: Page, title: str) -> None:
    page.aliases = after_renaming(page.aliases, page.title, title)
    page.title = title


def new_page(act: Act, title: str, text: str, book: str = "") -> Page:
    last = max((page.position for page in act.before.all(Page) if book and page.book == book), default=-1)
    page = act.add(Page(id=act.new_id(), title=title, sections=(), book=book, position=last + 1))
    page.sections = tuple(new_section(act, cut).id for cut in cuts_of(text))
    return page


def write(act: Act, page: Page, replaced: Sequence[str], text: str, title: str | None = None) -> list[Section]:
    """Put the text in the place of some neighbouring sections. Gives those that stand there afterwards."""
    first = page.sections.index(replaced[0])
    before, after = page.sections[:first], page.sections[first + len(replaced) :]
    if after and leaves_something_open(text):
        raise Refusal("A comment or a ``` fence is opened here and never closed. It would swallow the next section.")
    old = [act.get(Section, each) for each in replaced]
    cuts = cuts_of(text) if text.strip() or not (before or after) else []
    written = _in_place_of(act, old, cuts, act.before.find(Book, page.book))
    page.sections = (*before, *(section.id for section in written), *after)
    for gone in (section for section in old if section.id not in page.sections):
        remove_section(act, gone, written[0] if written else act.get(Section, before[-1] if before else after[0]))
    rename(page, title or page.title)
    follow(act, page)
    return written


def _in_place_of(act: Act, old: list[Section], cuts: list[Cut], book: Book | None) -> list[Section]:
    pairs = paired([traits_of(each) for each in old], [traits_of(each) for each in cuts])
    _pair_by_position(pairs, len(old), len(cuts))
    written: list[Section] = []
    for at, cut in enumerate(cuts):
        section = old[pairs[at]] if at in pairs else new_section(act, cut)
        fill(section, cut)
        if at not in pairs:  # it is split off from the one before it
            section.printed_page = page_after(book, written[-1], section) if written else old[0].printed_page
        written.append(section)
    return written


def remove_section(act: Act, gone: Section, neighbour: Section) -> None:
    """If its text was pasted elsewhere first, all that the GM laid over it goes there. If not, its note stays near."""
    act.remove(gone)
    twins = (each for each in act.before.all(Section) if each.text == gone.text and not act.is_removed(each.id))
    twin = next((act.get(Section, each.id) for each in twins if not gone.is_bare), None)
    if twin:
        twin.visited, twin.corrections = twin.visited or gone.visited, twin.corrections or gone.corrections
        pass_on_ties(act, gone, twin, library_of(act.before).page_of(twin.id).id)
    if gone.note:
        heir = twin or neighbour
        heir.note = "\n\n".join(filter(None, (heir.note, gone.note)))
        act.say(f"Your note on {gone.title or 'it'} is now on {heir.title or 'its page'}", to=GM_ONLY)


def _pair_by_position(pairs: dict[int, int], old_count: int, new_count: int) -> None:
    """What the GM has rewritten from the heading down is still the same room."""
    taken = set(pairs.values())
    for new in range(new_count):
        old = pairs.get(new - 1, old_count) + 1 if new else 0
        if new not in pairs and old < old_count and old not in taken:
            pairs[new] = old
            taken.add(old)


def text_of(act: Act, page: Page) -> str:
    return joined(sections_of(act, page))
