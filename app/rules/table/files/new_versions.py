"""Bringing a file's pages into a book, new or old. Where the GM has changed a section, theirs stands."""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

from app.rules.core.act import Act
from app.rules.core.matching import fingerprint
from app.rules.core.words import plural
from app.rules.table.books.added_pictures import added_to, with_added_pictures, without_added_pictures
from app.rules.table.books.documents import Book, Page, Published, Section
from app.rules.table.books.library import library_of
from app.rules.table.books.pairing import Traits, paired
from app.rules.table.books.writing import cuts_of, fill, new_section, rename, traits_of
from app.rules.table.files.outcomes import NEWS, Change, Outcome, may_replace, merged
from app.rules.table.files.packed import PackedPage
from app.rules.text.sections import Cut


class _Known(NamedTuple):
    """A section that the book has, or that it had until the GM deleted it."""

    id: str
    traits: Traits
    published: str | None  # its fingerprint in the last file, if it was there
    section: Section | None
    page: str


class Merge:
    def __init__(self, act: Act, book: Book, pages: Sequence[PackedPage], replace: Collection[str]) -> None:
        self.outcomes: list[Outcome] = []
        self.published: list[Published] = []
        self.sections: dict[str, list[str]] = {}  # their ids, by the fingerprint of the file's text for them
        self._act = act
        self._book = book
        self._replace = replace
        self._library = library_of(act.before)
        self._old_pages = self._library.shelves.get(book.id, [])
        self._was = {each.id: each for each in book.published}
        self._incoming = [(page, cuts_of(page.text)) for page in pages]
        self._known = list(self._known_sections())
        self._changes: dict[str, Change] = {}

    def run(self) -> None:
        cuts = [(page, cut) for page, its_cuts in self._incoming for cut in its_cuts]
        pairs = paired([each.traits for each in self._known], [traits_of(cut, page.title) for page, cut in cuts])
        earlier = iter([self._known[pairs[at]] if at in pairs else None for at in range(len(cuts))])
        matches = [[(cut, next(earlier)) for cut in its_cuts] for _, its_cuts in self._incoming]
        layouts = [
            [self._take(page, cut, known) for cut, known in its_matches]
            for (page, _), its_matches in zip(self._incoming, matches, strict=True)
        ]
        for at in sorted(set(range(len(self._known))) - set(pairs.values())):
            self._settle(self._known[at], None)
        knowns = [[known for _, known in each if known] for each in matches]
        self._join_pages_as_the_gm_did(layouts, knowns)
        self._lay_out(layouts, self._page_for_each(knowns))

    @property
    def kept(self) -> set[str]:
        return {section for section, change in self._changes.items() if change == "kept"}

    def _join_pages_as_the_gm_did(self, layouts: list[list[str]], knowns: list[list[_Known]]) -> None:
        """A page that has gone, while sections of it have not, was joined to the one before it."""
        pages = (each for each in self._book.published if each.kind == Page.kind)
        gone = {each.name: each for each in pages if not self._library.page(each.id)}
        for at in reversed(range(1, len(layouts))):
            first = next((each for each in knowns[at] if each.section), None)
            was = gone.get(first.traits.page) if first else None
            if first and was and first.page in (each.page for earlier in knowns[:at] for each in earlier):
                self.published.append(was.model_copy(update={"name": self._incoming.pop(at)[0].title}))
                layouts[at - 1] += layouts.pop(at)
                knowns[at - 1] += knowns.pop(at)

    def _known_sections(self) -> Iterator[_Known]:
        for page, section in self._library.everything(self._old_pages):
            was = self._was.get(section.id)
            traits = (
                Traits(was.page, was.name, was.fingerprint, section.text) if was else traits_of(section, page.title)
            )
            yield _Known(section.id, traits, was.fingerprint if was else None, section, page.id)
        for was in self._book.published:
            if was.kind == Section.kind and not self._act.before.find(Section, was.id):
                yield _Known(was.id, Traits(was.page, was.name, was.fingerprint, ""), was.fingerprint, None, "")

    def _take(self, page: PackedPage, cut: Cut, known: _Known | None) -> str:
        section_id = self._settle(known, cut) if known else self._add(page, cut)
        mark = fingerprint(cut.text)
        self.published.append(
            Published(id=section_id, kind=Section.kind, name=cut.title, fingerprint=mark, page=page.title)
        )
        self.sections.setdefault(mark, []).append(section_id)
        return section_id

    def _add(self, page: PackedPage, cut: Cut) -> str:
        section_id = new_section(self._act, cut).id
        self._changes[section_id] = "new"
        if self._old_pages:
            self.outcomes.append(
                Outcome(Section.kind, cut.title or page.title, "new", theirs=cut.text, detail=page.title)
            )
        return section_id

    def _settle(self, known: _Known, cut: Cut | None) -> str:
        section = known.section
        mine = without_added_pictures(section) if section else None
        theirs = cut.text if cut else None
        if section and section.text == theirs:  # as in a pack that was made from this book
            mine = theirs
        is_annotated = bool(section and cut is None and (section.note or section.corrections or added_to(section)))
        change, clash = merged(
            "noted" if is_annotated and known.published else known.published,
            *(None if text is None else fingerprint(text) for text in (mine, theirs)),
            replace=may_replace(self._replace, known.id, known.page),
        )
        self._changes[known.id] = change
        if change != "unchanged":
            title = (section.title if section else "") or (cut.title if cut else "") or known.traits.page
            self.outcomes.append(Outcome(Section.kind, title, change, known.id, clash, mine, theirs, known.traits.page))
        if change == "removed":
            self._act.remove(self._act.get(Section, known.id))
        elif change == "updated" and section and cut:
            fill(self._act.get(Section, known.id), with_added_pictures(cut, section))
        elif change == "new" and cut:
            self._changes[restored := new_section(self._act, cut).id] = change
            return restored
        return known.id

    def _page_for_each(self, knowns: list[list[_Known]]) -> dict[int, Page]:
        """The old page that gave it most of its sections, or else the one of its title."""
        free = {page.id: page for page in self._old_pages}
        votes = Counter((at, each.page) for at, its_knowns in enumerate(knowns) for each in its_knowns)
        titled = (
            (at, old.id)
            for at, (new, _) in enumerate(self._incoming)
            for old in self._old_pages
            if (old.folder, self._published_title(old)) == (new.folder, new.title)
        )
        pages: dict[int, Page] = {}
        for at, page_id in (*(pair for pair, _ in votes.most_common()), *titled):
            if at not in pages and page_id in free:
                pages[at] = free.pop(page_id)
        return pages

    def _published_title(self, page: Page) -> str:
        return self._was[page.id].name if page.id in self._was else page.title

    def _lay_out(self, layouts: list[list[str]], old_pages: dict[int, Page]) -> None:
        """In the file's order. What only the GM has stays behind the section that it followed."""
        followers = self._followers({each for layout in layouts for each in layout})
        for at, ((packed, _), layout) in enumerate(zip(self._incoming, layouts, strict=True)):
            old = old_pages.get(at)
            ids = [
                *followers.get(old.id if old else "", ()),
                *(it for each in layout for it in (each, *followers.get(each, ()))),
            ]
            self._make_page(packed, old, ids, at)
        taken = {page.id for page in old_pages.values()}
        for at, old in enumerate((page for page in self._old_pages if page.id not in taken), len(layouts)):
            page = self._act.get(Page, old.id)
            page.sections, page.position = tuple(followers.get(old.id, ())), at
            if not page.sections:
                self._act.remove(page)
            self.outcomes.append(Outcome(Page.kind, old.title, "kept" if page.sections else "removed", old.id))

    def _followers(self, placed: set[str]) -> dict[str, list[str]]:
        """By the id of the section that they follow, or of the page that they open."""
        followers: dict[str, list[str]] = {}
        for page in self._old_pages:
            leader = page.id
            for section in page.sections:
                if section in placed:
                    leader = section
                elif not self._act.is_removed(section):
                    followers.setdefault(leader, []).append(section)
        return followers

    def _make_page(self, packed: PackedPage, old: Page | None, ids: list[str], position: int) -> None:
        act = self._act
        sections = tuple(each for each in ids if act.before.find(Section, each) or self._changes[each] == "new")
        if not sections:  # the GM has deleted all of it
            if old:
                act.remove(act.get(Page, old.id))
            return
        page = act.get(Page, old.id) if old else act.add(Page(id=act.new_id(), title=packed.title, sections=sections))
        if page.title == self._published_title(page):
            rename(page, packed.title)
        page.sections, page.book, page.folder, page.position = sections, self._book.id, packed.folder, position
        self.published.append(Published(id=page.id, kind=Page.kind, name=packed.title))
        changes = {self._changes[each] for each in ids}
        is_updated = old and (changes.intersection(NEWS) or (old.title, old.sections) != (page.title, sections))
        change: Change = "updated" if is_updated else "kept" if "kept" in changes else "unchanged" if old else "new"
        detail = plural(len(sections), "section")
        outcome = Outcome(Page.kind, page.title, change, old.id if old else None, detail=detail)
        self.outcomes.append(outcome if self._old_pages else outcome._replace(sections=len(sections)))
