"""From an adventure's files to the pages, foes and tables of one book."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from app.rules.core.errors import Malformed
from app.rules.core.matching import fingerprint, folded
from app.rules.core.values import MAX_LIST, Json
from app.rules.core.words import excerpt, listed, listed_in_part, plural
from app.rules.table.books.cast import Reading, numbered, printed_in
from app.rules.table.books.documents import MAX_BOOK_LENGTH
from app.rules.table.books.writing import cuts_of
from app.rules.table.files.packed import MOST_PAGES, PackedPage
from app.rules.table.files.pieces import Piece
from app.rules.table.steps.names import usual_currency
from app.rules.text.chapters import chapters_of, headed, tidied, title_in
from app.rules.text.finding.foes import has_another_games_stats
from app.rules.text.parser import is_outside
from app.rules.text.sections import headings_over, leaves_something_open
from app.rules.text.statblocks import Dialect

MOST_OF_A_KIND = 1_000  # foes, or tables, of one book

BOOK_TOO_LONG = f"A book can have at most {MAX_BOOK_LENGTH:,} characters. Import it in parts."
_EMBED = re.compile(
    r"!\[\[(?P<file>[^\[\]|#]{1,200}\.(?:png|jpe?g|webp|gif))(?:#[^\[\]|\\]{0,80})?(?:\\?\|[^\[\]]{0,200})?\]\]"
    r"|!\[(?P<caption>[^\[\]]{0,200})\]"
    r"\(<?(?P<address>(?:[^()<>\"#\n]|\([^()\n]{0,80}\)){1,500}?)(?:#[^()\n]{0,80})?>?(?: \"[^\"]{0,200}\")?\)",
    re.IGNORECASE,
)

# From the address of a picture, and the folder of the file that names it, its id if it came with the text.
PictureCalled = Callable[[str, str], str | None]


def no_pictures(address: str, folder: str) -> None:
    """For a text that came alone."""


class Source(NamedTuple):
    name: str  # without its folder or extension. Pasted text has none
    text: str
    folder: str = ""


@dataclass
class Adventure:
    title: str
    pages: list[PackedPage] = field(default_factory=list)
    content: list[Piece] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    warned_of: dict[str, list[str]] = field(default_factory=dict)  # by warning, the fingerprints of its sections
    money: str | None = None  # what it counts in

    def warn(self, warning: str, sections: Iterable[str]) -> None:
        if warning not in self.warned_of:
            self.warnings.append(warning)
        self.warned_of.setdefault(warning, []).extend(sections)


def read_adventure(
    sources: Sequence[Source],
    dialect: Dialect,
    picture_called: PictureCalled,
    title: str = "",
    *,
    is_strict: bool = False,
) -> Adventure:
    """No address in the text is ever fetched. If it `is_strict`, a foe that is only a guess stays text."""
    if sum(len(source.text) for source in sources) > MAX_BOOK_LENGTH:
        raise Malformed(BOOK_TOO_LONG)
    missing: dict[str, None] = {}
    sources = [each._replace(text=tidied(with_pictures(each, picture_called, missing))) for each in sources]
    if len(sources) == 1:
        text = headed(sources[0].text)
        title = title_in(text, sources[0].name or title)
        sources = [Source(*chapter) for chapter in chapters_of(text, title)]
    adventure = Adventure(excerpt(title, 80) or "An adventure")
    adventure.pages = [_page(source, adventure.title) for source in sources if source.text]
    if not 1 <= len(adventure.pages) <= MOST_PAGES:
        raise Malformed(f"That would make {plural(len(adventure.pages), 'page')}. A book has from 1 to {MOST_PAGES:,}.")
    _find_content(adventure, dialect, is_strict=is_strict)
    adventure.money = usual_currency(source.text for source in sources)
    adventure.warnings += _warnings(adventure.pages, list(missing))
    return adventure


def _page(source: Source, book: str) -> PackedPage:
    title = excerpt(source.name, 80) or "Untitled"
    return PackedPage(title=title, text=source.text, adventure=book, folder=excerpt(source.folder[-199:], 200))


def with_pictures(source: Source, picture_called: PictureCalled, missing: dict[str, None]) -> str:
    def placed(embed: re.Match[str]) -> str:
        address = embed["file"] or embed["address"]
        if picture := None if is_outside(address) else picture_called(address, source.folder):
            return f"![{embed['caption'] or ''}](picture:{picture})"
        if not address.startswith("picture:"):
            missing[address] = None
        return embed[0]

    return _EMBED.sub(placed, source.text)


def _warnings(pages: list[PackedPage], missing: list[str]) -> Iterator[str]:
    for page in pages:
        if leaves_something_open(cuts_of(page.text)[-1].text):
            yield f"{page.title}: a comment or a fence is never closed, so the rest of the page is part of it."
    if missing:
        yield missing_pictures_warning(missing)


def missing_pictures_warning(missing: Sequence[str]) -> str:
    names = listed(f"“{excerpt(name)}”" for name in missing[:8])
    return f"{plural(len(missing), 'picture')} did not come with the text, and none is fetched: {names}."


def _find_content(adventure: Adventure, dialect: Dialect, *, is_strict: bool) -> None:
    """Two different things that have one name are numbered. The same thing twice is kept once."""
    found: dict[tuple[str, str], tuple[Json, Piece]] = {}
    left_out = 0
    guesses: dict[str, list[str]] = {}
    for reading, section in _readings(adventure.pages, dialect):
        kind = reading.kind.kind
        if not reading.is_usable:
            for doubt in reading.doubts:
                adventure.warn(f"The table “{reading.name}”: {doubt}", [section])
            continue
        if is_strict and reading.is_a_guess:
            guesses.setdefault(section, []).append(reading.name)
            continue
        names = ((name, found.get((kind, folded(name)))) for name in numbered(reading.name))
        name, earlier = next((name, it) for name, it in names if it is None or it[0] == reading.item)
        if earlier:
            marks = (*earlier[1].printed_in, section)[:MAX_LIST]
            found[kind, folded(name)] = reading.item, earlier[1].model_copy(update={"printed_in": marks})
        elif sum(its_kind == kind for its_kind, _ in found) >= MOST_OF_A_KIND:
            left_out += 1
        else:
            fields = reading.kind.fields_from(reading.item | {"name": name})
            namesake = [] if name == reading.name else [f"another, which differs, is also called {reading.name}."]
            origin: Json = {"adventure": adventure.title, "printed_as": reading.name, "printed_in": (section,)}
            piece = Piece(kind=kind, fields=fields, doubts=(*reading.doubts, *namesake), **origin)
            found[kind, folded(name)] = reading.item, piece
    adventure.content = sorted((piece for _, piece in found.values()), key=lambda piece: piece.kind)
    if is_strict:
        _warn_of_unread_stats(adventure, guesses)
    if left_out:
        adventure.warnings.append(
            f"{left_out:,} more foes or tables stay in the text: a book has {MOST_OF_A_KIND:,} of each."
        )


def _warn_of_unread_stats(adventure: Adventure, guesses: dict[str, list[str]]) -> None:
    """`guesses` are names, by the fingerprint of their section. Stats with no HP go by their section's title."""
    unread: dict[str, list[str]] = {}
    for cut in (cut for page in adventure.pages for cut in cuts_of(page.text)):
        section = fingerprint(cut.text)
        if section in guesses or has_another_games_stats(cut.text):
            unread[section] = guesses.get(section) or [cut.title or adventure.title]
    if names := list(dict.fromkeys(f"“{excerpt(name)}”" for its_names in unread.values() for name in its_names)):
        adventure.warn(
            f"Stats of another game, or of no clear foe, stay as text. See {listed_in_part(names, 3)}. "
            "To use one, select its name as you read, and make it “A new foe”.",
            unread,
        )


def _readings(pages: list[PackedPage], dialect: Dialect) -> Iterator[tuple[Reading, str]]:
    """Each with the fingerprint of its section."""
    for page in pages:
        cuts = cuts_of(page.text)
        for cut, titles in zip(cuts, headings_over(cuts, page.title), strict=True):
            yield from ((each, fingerprint(cut.text)) for each in printed_in(cut.text, titles, dialect))
