"""A book's own foes and tables, from a new version of it. They are merged as its sections are."""

from collections.abc import Callable, Collection, Hashable, Iterator, Sequence
from typing import NamedTuple

from app.rules.core.act import Act
from app.rules.core.matching import fingerprint, folded
from app.rules.table.books.cast import cast_of
from app.rules.table.books.documents import Book, Page, Published, Section
from app.rules.table.books.library import library_of
from app.rules.table.books.removing import let_go
from app.rules.table.files.outcomes import Outcome, may_replace, merged
from app.rules.table.files.pieces import take
from app.rules.table.prep.printed import CAMPAIGN, Printed
from app.rules.text.sections import joined

_OF_THE_TEXT = (Page.kind, Section.kind)


class _Known(NamedTuple):
    """One that the book has, or that it had until the GM deleted it."""

    id: str
    kind: str
    name: str  # in the last file, if it was there
    sections: tuple[str, ...]
    printed_as: str
    published: str | None
    piece: Printed | None


_SIGNS: tuple[Callable[[_Known | Printed], Hashable], ...] = (
    lambda it: it.sections and (it.kind, it.sections[0], it.printed_as),
    lambda it: (it.kind, folded(it.name)),
    lambda it: it.sections and (it.kind, it.sections[0]),  # renamed with its heading
)


def merge_pieces(
    act: Act, book: Book, incoming: Sequence[Printed], replace: Collection[str], kept: Collection[str]
) -> tuple[list[Outcome], list[Published]]:
    """`kept` are the sections that stay as the GM has them."""
    unpaired = {each.id: each for each in _known(act, book, incoming)}
    pairs: dict[str, _Known] = {}
    for sign in _SIGNS:
        by_sign = {key: each for each in reversed(unpaired.values()) if (key := sign(each))}
        for new in incoming:
            if new.id not in pairs and (known := by_sign.pop(sign(new), None)):
                pairs[new.id] = unpaired.pop(known.id)
    outcomes = []
    published = []
    for new in incoming:
        mark = _mark(new)
        known = pairs.get(new.id)
        if known and known.sections and any(each in kept for each in new.sections):  # as by splitting or joining
            new.sections, new.printed_as = known.sections, known.printed_as
        outcome = _settle(act, known, new, replace)
        its_id = new.id if outcome.change == "new" else pairs[new.id].id
        outcomes.append(outcome)
        published.append(Published(id=its_id, kind=new.kind, name=new.name, fingerprint=mark))
    dropped = (each for each in unpaired.values() if each.published and each.piece)
    return [*outcomes, *(_settle(act, each, None, replace) for each in dropped)], published


def _known(act: Act, book: Book, incoming: Sequence[Printed]) -> Iterator[_Known]:
    was = {each.id: each for each in book.published if each.kind not in _OF_THE_TEXT}
    for piece in (*cast_of(act.before).owned_by(book.id), *_from_before_books_owned_any(act, book, incoming)):
        last = was.pop(piece.id, None)
        name, published = (last.name, last.fingerprint) if last else (piece.name, None)
        yield _Known(piece.id, piece.kind, name, piece.sections, piece.printed_as, published, piece)
    yield from (_Known(each.id, each.kind, each.name, (), "", each.fingerprint, None) for each in was.values())


def _from_before_books_owned_any(act: Act, book: Book, incoming: Sequence[Printed]) -> Iterator[Printed]:
    """Those are the campaign's. A book takes them over with its first new version, unless another names them too."""
    library = library_of(act.before)
    if not library.shelves.get(book.id) or any(each.kind not in _OF_THE_TEXT for each in book.published):
        return
    texts = {each.id: folded(joined(library.sections_in(each.id))) for each in library.books}
    wanted = {(new.kind, folded(new.name)) for new in incoming}
    for piece in cast_of(act.before).owned_by(CAMPAIGN):
        name = folded(piece.name)
        if piece.starter or (piece.kind, name) not in wanted:
            continue
        naming_it = [each for each, text in texts.items() if name in text]
        if naming_it == [book.id]:
            yield piece


def _mark(piece: Printed) -> str:
    """A foe that the GM has only given an emblem still takes a new version's corrections."""
    return fingerprint({name: value for name, value in piece.as_item().items() if name != "emblem"})


def _settle(act: Act, known: _Known | None, new: Printed | None, replace: Collection[str]) -> Outcome:
    old = known.piece if known else None
    theirs = _mark(new) if new else None
    mine = theirs if old and new and not old.differences(new) else _mark(old) if old else None
    change, clash = merged(
        known and known.published, mine, theirs, replace=bool(known and may_replace(replace, known.id))
    )
    if change == "removed" and old:
        let_go(act, act.get(Printed, old.id))
    elif change == "new" and new:
        take(act.add(new), new)
    elif old and new:
        piece = act.get(Printed, old.id)
        piece.book, piece.sections = new.book, new.sections
        if change != "kept" or not piece.printed_as:
            piece.printed_as = new.printed_as
        if change == "updated":
            take(piece, new)
    either = old or new
    assert either
    return Outcome(either.kind, either.name, change, known.id if known else None, clash, old, new)
