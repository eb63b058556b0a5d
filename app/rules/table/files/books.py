"""The pages of an import: which book each belongs in, and the notes that belong in none."""

from collections.abc import Collection, Iterator, Sequence

from app.rules.core.act import Act
from app.rules.core.documents import Table
from app.rules.core.errors import Malformed
from app.rules.core.matching import fingerprint, same_name
from app.rules.core.values import Json
from app.rules.table.books.documents import Book, Page, Section
from app.rules.table.books.library import library_of
from app.rules.table.books.writing import cuts_of, new_page, sections_of, write
from app.rules.table.files.book_pieces import merge_pieces
from app.rules.table.files.new_versions import Merge
from app.rules.table.files.originals import Original, take_original
from app.rules.table.files.outcomes import Change, Outcome, may_replace
from app.rules.table.files.packed import PackedPage
from app.rules.table.files.pieces import Piece, content_from, refuse_twins, with_doubts
from app.rules.table.prep.printed import Printed
from app.rules.text.sections import joined

MOST_VERSIONS = 50  # that a book remembers
FEW_HEADINGS = 3  # which two different books may well share


def by_book(pages: Sequence[PackedPage]) -> dict[str, list[PackedPage]]:
    books: dict[str, list[PackedPage]] = {}
    for page in pages:
        if page.adventure:
            books.setdefault(page.adventure, []).append(page)
    return books


def chosen_for(act: Act, titles: Collection[str], book_id: str | None) -> dict[str, Book]:
    """The book that the GM says this is a new version of, by the title that the file gives it."""
    if book_id is None:
        return {}
    book = act.get(Book, book_id)
    fitting = [title for title in titles if len(titles) == 1 or same_name(title, book.title)]
    if not fitting:
        held = "several books, and none of that title" if titles else "no book"
        raise Malformed(f"That cannot be a new version of {book.title}: it holds {held}.")
    return {fitting[0]: book}


def namesakes_of(table: Table, pages: Sequence[PackedPage]) -> Iterator[Book]:
    """Books that have the title of one in the file, or most of its sections."""
    library = library_of(table)
    books = by_book(pages)
    texts = {cut.text for its_pages in books.values() for page in its_pages for cut in cuts_of(page.text)}
    for book in library.books if books else ():
        sections = library.sections_in(book.id)
        shared = sum(each.text in texts for each in sections if each.printed_page not in book.unread_pages)
        if any(same_name(title, book.title) for title in books) or 2 * shared > len(texts):
            yield book


def earlier_version_of(table: Table, pages: Sequence[PackedPage]) -> Book | None:
    """The one book that most of the file is the same as. Under the same title, the same headings will do."""
    if len(by_book(pages)) != 1:
        return None
    cuts = [cut for page in pages for cut in cuts_of(page.text)]
    texts, headings = {fingerprint(cut.text) for cut in cuts}, {cut.title for cut in cuts}

    def is_one(book: Book) -> bool:
        published = [each for each in book.published if each.kind == Section.kind]
        if 2 * len(book.unread_pages) > book.printed_pages:  # any two scans read alike
            return False
        if _are_mostly_alike(texts, {each.fingerprint for each in published}):
            return True
        has_its_headings = _are_mostly_alike(headings, {each.name for each in published})
        return same_name(book.title, pages[0].adventure) and has_its_headings and len(headings) > FEW_HEADINGS

    books = list(filter(is_one, library_of(table).books))
    return books[0] if len(books) == 1 else None


def _are_mostly_alike(one: set[str], other: set[str]) -> bool:
    return 2 * len(one & other) > max(len(one), len(other))


def import_book(
    act: Act,
    pages: Sequence[PackedPage],
    pieces: Sequence[Piece],
    chosen: Book | None,
    replace: Collection[str],
    original: Original | None = None,
) -> tuple[Book, list[Outcome]]:
    texts = [page.text for page in pages]
    if original and original.unread:  # two scans have the same text, however their pages differ
        texts.append(original.id)
    version = _fingerprint(texts)
    known = chosen or _imported_before(act.before, version)
    if known and not chosen and version not in known.versions[-1:]:  # an older file must not bring its text back
        return known, [Outcome(Page.kind, page.title, "unchanged") for page in pages]
    book = act.get(Book, known.id) if known else act.add(Book(id=act.new_id(), title=pages[0].adventure[:80]))
    book.emblem = book.emblem or pages[0].emblem
    merge = Merge(act, book, pages, replace)
    merge.run()
    contents = [(piece, content_from(act, piece, _place(piece, book.id, merge.sections))) for piece in pieces]
    refuse_twins(contents)
    printed = [content for _, content in contents if isinstance(content, Printed)]
    outcomes, published = merge_pieces(act, book, printed, replace, merge.kept)
    book.published = (*merge.published, *published)
    take_original(act, book, original)
    book.versions = (*(each for each in book.versions if each != version), version)[-MOST_VERSIONS:]
    return book, [*merge.outcomes, *with_doubts(outcomes, contents)]


def _fingerprint(texts: Sequence[str]) -> str:
    return fingerprint("".join("".join(texts).split()))


def _imported_before(table: Table, version: str) -> Book | None:
    """Or exported from here, as it stands today."""
    library = library_of(table)

    def stands_so(book: Book) -> bool:
        return version == _fingerprint([section.text for section in library.sections_in(book.id)])

    return next((book for book in library.books if version in book.versions or stands_so(book)), None)


def _place(piece: Piece, owner: str, sections: dict[str, list[str]]) -> Json:
    ids = tuple(dict.fromkeys(each for mark in piece.printed_in for each in sections.get(mark, ())))
    return {"book": owner, "sections": ids, "printed_as": piece.printed_as if ids else ""}


class Notes:
    """A note from a pack is a new version of the GM's note of that title only if they choose so."""

    def __init__(self, act: Act, pages: Sequence[PackedPage], replace: Collection[str]) -> None:
        self._sections: dict[str, list[str]] = {}
        self._pages: dict[str, str] = {}
        self.outcomes = list(self._import(act, pages, replace))

    def place_of(self, piece: Piece) -> Json:
        """A foe or a table that is printed in none of them is the campaign's."""
        owner = next(filter(None, map(self._pages.get, piece.printed_in)), "")
        return _place(piece, owner, self._sections)

    def _import(self, act: Act, pages: Sequence[PackedPage], replace: Collection[str]) -> Iterator[Outcome]:
        library = library_of(act.before)
        unpaired = [*library.shelves[""]]
        for packed in pages:
            theirs = joined(cuts_of(packed.text))
            namesakes = {joined(library.sections_of(it)): it for it in unpaired if same_name(it.title, packed.title)}
            mine = theirs if theirs in namesakes else next(iter(namesakes), None)
            old = None if mine is None else namesakes[mine]
            change: Change = "new" if old is None else "unchanged" if mine == theirs else "kept"
            page = act.get(Page, old.id) if old else new_page(act, packed.title, theirs)
            if change == "kept" and may_replace(replace, page.id):
                write(act, page, page.sections, theirs)
                change = "updated"
            unpaired = [each for each in unpaired if each is not old]
            for section in sections_of(act, page):
                self._sections.setdefault(fingerprint(section.text), []).append(section.id)
                self._pages.setdefault(fingerprint(section.text), page.id)
            yield Outcome(Page.kind, packed.title, change, old.id if old else None, mine=mine, theirs=theirs)
