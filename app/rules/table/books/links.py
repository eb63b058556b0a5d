"""Where a link leads. The nearest wins: on this page, in this book, then in the GM's notes."""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache

from app.rules.core.matching import folded
from app.rules.table.books.documents import Page, Section
from app.rules.table.books.library import Library, Place, opening_of
from app.rules.text.front_matter import names_in
from app.rules.text.sections import headings_over, key_in, may_be_a_count, without_key

Found = list[tuple[Page, Section]]

_NOTHING = "?"  # no slug, so that an empty name finds no untitled section
_BLOCK_ID = re.compile(r"(?<!\S)\^[\w-]+(?=[ \t]*$)", re.MULTILINE)


class _Names:
    """What the pages and sections of one book answer to. In each list, present titles come before earlier ones."""

    def __init__(self, library: Library, book: str) -> None:
        pages = library.shelves[book]
        self.pages: dict[str, list[Page]] = defaultdict(list)
        self.sections: dict[str, Found] = defaultdict(list)
        self.rooms: dict[str, Found] = defaultdict(list)
        for page in pages:
            self.pages[_slug(page.title)].append(page)
        for page in pages:
            for alias in (*page.aliases, *_aliases_in(library.sections_of(page)[0].text)):
                self.pages[_slug(alias)].append(page)
        everything = list(library.everything(pages))
        for page, section in everything:
            self.sections[_slug(section.title)].append((page, section))
            self.rooms[key_in(section.title)].append((page, section))
        for page, section in everything:
            others = (*section.aliases, *map(without_key, (section.title, *section.aliases)))
            block_ids = _BLOCK_ID.findall(section.text) if "^" in section.text else ()
            for name in {*map(_slug, others), *block_ids} - {_slug(section.title)}:
                self.sections[name].append((page, section))


class Links:
    """As they are meant on one page, or on none."""

    def __init__(self, library: Library, here: Page | None) -> None:
        self._library = library
        self._here = here
        self._book = here.book if here else ""

    def place_of(self, target: str) -> Place | None:
        path, _, anchor = target.partition("#")
        *folders, title = re.sub(r"\.(?:md|markdown)$", "", path).split("/")
        for book in dict.fromkeys((self._book, "", *reversed(self._library.shelves))):
            names = self._library.for_book(_Names, book)
            if page := self._page_called(names, folders, title):
                return self._on(page, names, anchor)
            is_in_reach = book in (self._book, "") or not self._book  # another book's page has to be named
            if is_in_reach and (section := self._section_called(names, anchor or title)):
                return self._library.place(section.id)
            if not title and (page := self._page_called(names, [], anchor) if is_in_reach else None):
                return self._on(page, names, "")
        return None

    def room(self, key: str, near: Section) -> Section | None:
        """The “4” of “Room 4”. Levels often number their rooms alike, so a doubtful one is none."""
        rooms = self._library.for_book(_Names, self._book).rooms.get(key.lower().lstrip("0") or _NOTHING, [])
        rooms = [each for each in rooms if not may_be_a_count(each[1].title)] or rooms
        on_this_page = [section for page, section in rooms if page is self._here]
        if len(on_this_page) > 1 and self._here:
            over = dict(self._headings_over(self._here))
            on_this_page = [each for each in on_this_page if _stands_under(over[near.id], over[each.id][1:])]
        choices = on_this_page or [section for _, section in rooms if self._book]
        return choices[0] if len(choices) == 1 else None

    def _page_called(self, names: _Names, folders: list[str], title: str) -> Page | None:
        """Obsidian gives as little of a path as tells two files apart."""
        wanted = [_slug(folder) for folder in folders if folder not in ("", ".", "..")]

        def distance(page: Page) -> tuple[bool, bool]:
            its_folders = [_slug(folder) for folder in page.folder.split("/") if folder]
            shared = min(len(wanted), len(its_folders))
            is_named = bool(shared) and wanted[-shared:] == its_folders[-shared:]
            return not is_named, self._here is None or page.folder != self._here.folder

        whole_path = names.pages.get(_slug("".join([*folders, title])), []) if folders else []  # “Before/After”
        return min(whole_path or names.pages.get(_slug(title) or _NOTHING, []), key=distance, default=None)

    def _section_called(self, names: _Names, anchor: str) -> Section | None:
        found = names.sections.get(_name_of(anchor), [])
        return min(found, key=lambda each: each[0] is not self._here)[1] if found else None

    def _on(self, page: Page, names: _Names, anchor: str) -> Place | None:
        """“Cellar#Stairs” is the Stairs under Cellar."""
        found = [section.id for its_page, section in names.sections.get(_name_of(anchor), []) if its_page is page]
        if len(found) > 1 and "#" in anchor:
            over = dict(self._headings_over(page))
            found.sort(key=lambda each: _slug(anchor.split("#")[-2]) not in map(_slug, over[each][1:]))
        if found:
            return self._library.place(found[0])
        # A long file is cut into chapters, of which only the first has its title.
        if page.book and len(elsewhere := names.sections.get(_name_of(anchor), [])) == 1:
            return self._library.place(elsewhere[0][1].id)
        return opening_of(page)

    def _headings_over(self, page: Page) -> Iterator[tuple[str, tuple[str, ...]]]:
        return zip(page.sections, headings_over(self._library.sections_of(page)), strict=True)


def _stands_under(titles: tuple[str, ...], outermost: tuple[str, ...]) -> bool:
    """Both run from the nearest heading outwards. Only what has no heading stands under none."""
    return titles[-len(outermost) :] == outermost if outermost else not titles


def _name_of(anchor: str) -> str:
    last = anchor.rpartition("#")[2]
    return last if last.startswith("^") else _slug(last) or _NOTHING


@lru_cache(maxsize=4_096)
def _aliases_in(text: str) -> tuple[str, ...]:
    return names_in(text, "aliases", "alias", "title")


@lru_cache(maxsize=32_768)
def _slug(title: str) -> str:
    """Its letters and digits. “Room 1-2” is not “Room 12”."""
    return re.sub(r"(?<!\d) | (?!\d)", "", " ".join(re.findall(r"[^\W_]+", folded(title))))
