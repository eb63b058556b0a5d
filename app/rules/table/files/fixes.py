"""What the GM put right in a book's preview. Each fix is one of the actions that they could take later."""

from collections import Counter
from collections.abc import Sequence
from typing import Annotated, Literal, NamedTuple

from pydantic import Field

from app.rules.core.act import Act
from app.rules.core.audience import GM_ONLY
from app.rules.core.changes import apply
from app.rules.core.documents import Document, Table
from app.rules.core.events import spoken
from app.rules.core.values import Json, Value
from app.rules.table.books.documents import Book

MOST_FIXES = 200

_TAKE_IDS = ("book", "section", "content")


class Fix(Value):
    action: Literal[
        "book.rename",
        "section.rename",
        "section.split",
        "section.join",
        "section.remove",
        "content.rename",
        "content.remove",
    ]
    params: Annotated[
        Json,
        Field(
            description="What has no id yet goes by its place in these parameters: `book`, `section-1`, `creature-1`, "
            "`random_table-1`, or `fix-1` for the section that the first fix made."
        ),
    ]


class Fixed(NamedTuple):
    book: str
    ids: dict[str, str]  # by the stand-ins that fixes use
    told: list[str]  # what each did
    section: str | None  # where the last one leaves the GM


def put_right(act: Act, fixes: Sequence[Fix]) -> Fixed | None:
    """If the import has just made one new book. Each fix runs on the table that the last one left."""
    books = act.touched(Book)
    if len(books) != 1 or act.before.find(Book, books[0].id):
        return None
    ids = _stand_ins(books[0])
    created = [*act.created]
    told = []
    section = None
    table = apply(act.before, act.changes(), act.game.kinds) if fixes else act.before
    for number, fix in enumerate(fixes, 1):
        step = Act(act.game, table, act.actor, act.tape, act.new_id())
        named = {name: ids.get(str(fix.params[name]), fix.params[name]) for name in _TAKE_IDS if name in fix.params}
        act.game.action(fix.action)(step, fix.params | named)
        done = step.outcome()
        table = apply(table, done.changes, act.game.kinds)
        for change in done.changes:
            _adopt(act, change.id, table)
        ids |= {f"fix-{number}": each for each in done.created}
        told += [spoken(event.parts) for event in done.events if event.headline]
        section = done.result.get("section")
    for sentence in told:
        act.say(sentence, to=GM_ONLY)
    act.created = [each for each in created if not act.is_removed(each)]
    return Fixed(books[0].id, ids, told, section)


def _stand_ins(book: Book) -> dict[str, str]:
    """An id is drawn only as the import is made, but the file is the same in its preview."""
    ids = {Book.kind: book.id}
    counts: Counter[str] = Counter()
    for each in book.published:
        counts[each.kind] += 1
        ids[f"{each.kind}-{counts[each.kind]}"] = each.id
    return ids


def _adopt(act: Act, document_id: str, table: Table) -> None:
    """Make what a fix did to a document part of the import."""
    draft, wanted = act.find(Document, document_id), table.find(Document, document_id)
    if draft and wanted:
        for name, value in vars(wanted).items():
            setattr(draft, name, value)
    elif draft:
        act.remove(draft)
    elif wanted:
        act.add(wanted.model_copy())
