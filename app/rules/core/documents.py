"""Documents, and the table that holds them."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any, ClassVar, TypeVar, cast

from pydantic import BaseModel, ConfigDict

from app.rules.core.audience import Viewer


class Document(BaseModel):
    """One thing on the table: a character, a foe, a fight.

    An action assigns to the fields of its own shallow copy, so every field must hold an immutable value.
    """

    model_config = ConfigDict(extra="forbid", defer_build=True)

    kind: ClassVar[str]
    # Only the rules write it, and they trust it without checking. An imported one must be as its log leaves it.
    bookkeeping: ClassVar[bool] = False
    # Fields that only inform a warning. An entry that was stored without them still comes out the same.
    advisory: ClassVar[frozenset[str]] = frozenset()

    id: str

    def __eq__(self, other: object) -> bool:
        """Pydantic's takes several times as long, and every action has dozens compared."""
        return type(other) is type(self) and vars(self) == vars(other)

    def visible_to(self, viewer: Viewer) -> bool:
        return True

    def belongs_to(self, viewer: Viewer) -> bool:
        return viewer.is_gm


D = TypeVar("D", bound=Document)
T = TypeVar("T")


@dataclass(slots=True)
class WorkedOut:
    """The latest answers, each with what it was worked out from. A table shares them with those that come from it."""

    of_all: dict[object, tuple[list[tuple[Any, ...]], Any]] = field(default_factory=dict)
    of_each: dict[object, dict[str, tuple[Document, Any]]] = field(default_factory=dict)


class OfKind(dict[type[Document], tuple[Any, ...]]):
    """Each kind is listed when it is first asked for."""

    __slots__ = ("_documents",)

    def __init__(self, documents: Mapping[str, Document], known: "OfKind | None" = None) -> None:
        super().__init__(known or ())
        self._documents = documents

    def __missing__(self, kind: type[Document]) -> tuple[Any, ...]:
        found = self[kind] = tuple([doc for doc in self._documents.values() if isinstance(doc, kind)])
        return found

    def relist(self, old: Document | None, new: Document | None) -> None:
        """Most changes are to a document that is there already, and need no new search of the whole table."""
        if type(old) is type(new):
            for kind in self.keys() & type(old).__mro__:
                self[kind] = tuple([new if document is old else document for document in self[kind]])
        else:
            for kind in (*type(old).__mro__, *type(new).__mro__):
                self.pop(kind, None)


@dataclass(frozen=True)
class _ForSeat:
    """Unlike a `partial`, two of these that do the same are equal."""

    viewer: Viewer
    work: Callable[..., Any]

    def __call__(self, *lists: tuple[Any, ...]) -> Any:
        return self.work(self.viewer, *lists)


class Table:
    """All of a campaign's documents at one moment, oldest first. Never changed in place."""

    def __init__(
        self,
        documents: Mapping[str, Document] | None = None,
        of_kind: OfKind | None = None,
        worked_out: WorkedOut | None = None,
    ) -> None:
        self._worked_out = worked_out or WorkedOut()
        self._documents = documents or {}
        self._of_kind = OfKind(self._documents) if of_kind is None else of_kind
        self.stamp = object()  # to recognise this table by, without keeping it in memory

    def __iter__(self) -> Iterator[Document]:
        return iter(self._documents.values())

    def __len__(self) -> int:
        return len(self._documents)

    def all(self, kind: type[D]) -> list[D]:
        return list(self._of_kind[kind])

    def find(self, kind: type[D], document_id: str | None) -> D | None:
        document = self._documents.get(document_id or "")
        return document if isinstance(document, kind) else None

    def lookup(self, ids: Iterable[str], kinds: Iterable[type[Document]]) -> list[object]:
        """Several documents and kinds at once, only to be compared with another table's."""
        return [*map(self._documents.get, ids), *map(self._of_kind.__getitem__, kinds)]

    def one(self, kind: type[D]) -> D:
        """The table's only document of a kind, whose id is the kind's name."""
        document = self.find(kind, kind.kind)
        assert document, f"every table has a {kind.kind}"
        return document

    def worked_out(self, work: Callable[..., T], *kinds: type[Document]) -> T:
        """`work` of all the documents of each kind, such as an index. It is kept until one of them changes."""
        lists = [self._of_kind[kind] for kind in kinds]
        known = self._worked_out.of_all.get((work, kinds))
        answer = known[1] if known and known[0] == lists else work(*lists)
        self._worked_out.of_all[work, kinds] = lists, answer
        return cast("T", answer)

    def of_each(self, work: Callable[[D], T], kind: type[D]) -> list[T]:
        """`work` of each document of a kind. It is done again only for those that have changed."""
        known = self._worked_out.of_each.get((work, kind), {})
        answers = {}
        for document in self.all(kind):
            last = known.get(document.id)
            answers[document.id] = last if last and last[0] is document else (document, work(document))
        self._worked_out.of_each[work, kind] = answers
        return [answer for _, answer in answers.values()]

    def worked_out_for(self, viewer: Viewer, work: Callable[..., T], *kinds: type[Document]) -> T:
        """The same, for one seat, which `work` is given first."""
        return cast("T", self.worked_out(_ForSeat(viewer, work), *kinds))

    def changed(self, put: Iterable[Document] = (), removed: Iterable[str] = ()) -> "Table":
        documents = {**self._documents}
        of_kind = OfKind(documents, self._of_kind)
        for document in put:
            old = documents.get(document.id)
            documents[document.id] = document
            of_kind.relist(old, document)
        for document_id in removed:
            of_kind.relist(documents.pop(document_id, None), None)
        return Table(documents, of_kind, self._worked_out)

    def with_back_in_place(self, document: Document, behind: Iterable[str]) -> "Table":
        """Among its kind, it follows the first of `behind` that is still here, or else comes first."""
        siblings = [each.id for each in self._of_kind[type(document)]]
        place = next((siblings.index(each) + 1 for each in behind if each in siblings), 0)
        if place == len(siblings):
            return self.changed(put=[document])
        documents = list(self)
        documents.insert(list(self._documents).index(siblings[place]), document)
        return Table({each.id: each for each in documents})
