"""Up to version 2, a page was one string, and players read the GM's own. It becomes sections, and their copy."""

from collections import Counter
from collections.abc import Iterator
from itertools import accumulate

from app.rules.core.matching import fingerprint, folded
from app.rules.core.upgrades import Stored, Upgrade
from app.rules.core.values import Json
from app.rules.table.books.copies import title_for_players
from app.rules.text.secrets import for_players, without_secrets
from app.rules.text.sections import Cut, cut_up, screens_of
from app.rules.text.titles import title_from
from app.rules.text.tree import pictures_in, plain_words


def _book_of(page: Json) -> Iterator[Stored]:
    """It has no record of what was published, so all of its text counts as edited."""
    if title := page.get("adventure"):
        book_id = fingerprint(["book", folded(title)])
        yield Stored(book_id, "book", {"id": book_id, "title": title[:80]})


def _page_and_copy(page: Stored) -> Iterator[Stored]:
    old = page.fields
    text = old.get("text", "")
    is_only_theirs = old["shared"] and not old.get("adventure") and without_secrets(text) == text
    has_an_original = not (old.get("is_excerpt") or is_only_theirs)
    if has_an_original:
        sections = list(_sections(page.id, text))
        fields = {"id": page.id, "title": old["title"], "sections": [each.id for each in sections]}
        book = next((each.id for each in _book_of(old)), "")
        yield page._replace(fields=fields | {"book": book, "position": old.get("position", 0)})
        yield from sections
    if old["shared"] or old.get("showings"):
        yield _copy(page, for_players(text) if has_an_original else text, has_an_original=has_an_original)


def _copy(page: Stored, text: str, *, has_an_original: bool) -> Stored:
    old = page.fields
    fields = {
        "id": fingerprint(["handout", page.id]),
        "title": title_from(text) if _is_titled_by_its_opening(old) else title_for_players(old["title"]),
        "text": text,
        "author": old["author"],
        "pictures": [each for each in pictures_in(text) if each in old.get("pictures", ())],
        "showings": old.get("showings", []),
        "shared": old["shared"],
        "revision": old.get("revision", 0),
        "source": {"page": page.id} if has_an_original else None,
    }
    return Stored(fields["id"], "handout", fields)


def _is_titled_by_its_opening(page: Json) -> bool:
    return bool(page.get("is_excerpt")) and plain_words(page.get("text", "")).startswith(page["title"].rstrip("…"))


def _sections(page_id: str, text: str) -> Iterator[Stored]:
    """Treasure was marked by the title of what was on the screen, and by how many had that title before it."""
    cuts = cut_up(text)
    ids = _ids(page_id, cuts)
    met = Counter[str]()
    for screen in screens_of(cuts, rooms_apart=False):
        title = next((cuts[at] for at in screen if not cuts[at].is_bare), cuts[screen[-1]]).title
        met[title] += 1
        marked_as = f"{page_id}\n{' '.join(f'{title} {met[title]}'.split())}"
        for at in screen:
            yield Stored(ids[at], "section", {"id": ids[at], **cuts[at]._asdict(), "marked_as": marked_as})


def _ids(page_id: str, cuts: tuple[Cut, ...]) -> list[str]:
    """By title, so that in the log an edit of one section does not become an edit of all that follow it."""
    met = Counter[str]()
    ids = []
    for cut in cuts:
        met[cut.title] += 1
        ids.append(fingerprint(["section", page_id, cut.title, met[cut.title]]))
    return ids


def section_at(page_id: str, text: str, line: int) -> str:
    """The id of the section that a line of an old page is in now."""
    cuts = cut_up(text)
    offset = sum(len(each) + 1 for each in text.split("\n")[:line])
    ends = accumulate(cuts, lambda end, cut: text.find(cut.text, end) + len(cut.text), initial=0)
    passed = sum(end < offset for end in list(ends)[1:-1])
    return _ids(page_id, cuts)[passed]


def _mark_has_a_place(taken: Stored) -> Iterator[Stored]:
    yield taken._replace(fields={"id": taken.id, "place": taken.fields["page"]})


OLD_PAGES = (
    Upgrade(3, kind="page", document=_page_and_copy, needs=_book_of),
    Upgrade(3, kind="taken", document=_mark_has_a_place),
)
