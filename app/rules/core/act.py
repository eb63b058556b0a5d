"""One run of an action: a scratch copy of the table, the tape, and a pen for the log."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property
from hashlib import blake2s
from typing import TYPE_CHECKING, Any

from app.rules.core.audience import EVERYONE, Audience, Viewer
from app.rules.core.changes import Change, changes_to
from app.rules.core.documents import D, Document, Table
from app.rules.core.errors import Forbidden, Missing
from app.rules.core.events import Event, Part
from app.rules.core.offers import Amendment, Offer, Opening
from app.rules.core.tape import Tape
from app.rules.core.terms import Words
from app.rules.core.values import Json

if TYPE_CHECKING:
    from app.rules.core.ruleset import Ruleset


@dataclass(frozen=True)
class Outcome:
    changes: tuple[Change, ...]
    events: tuple[Event, ...]
    result: Json
    created: tuple[str, ...]
    offers: tuple[Offer, ...]
    subjects: tuple[str, ...]  # the documents that were acted for
    uses: tuple[str, ...]  # the documents without which the action could not have run
    revealed: str | None
    follow_ups: tuple[tuple[str, Json], ...]
    shared: tuple[str, ...] = ()  # see `Act.share`


About = Document | Iterable[Document]


class Act:
    """Rules read and assign to the documents that they get from here. The table itself is never touched."""

    def __init__(
        self,
        game: "Ruleset",
        table: Table,
        actor: Viewer,
        tape: Tape,
        seed: str,
        *,
        blind: bool = False,
        amendments: tuple[Amendment, ...] = (),
        amending: Opening | None = None,
        seats: Iterable[Viewer] = (),
        uploads: tuple[str, ...] = (),
        whisperers: Callable[[], tuple[str, ...]] = tuple,
    ) -> None:
        self.game = game
        self.actor = actor
        self.tape = tape
        self.blind = blind
        self.amendments = amendments
        self.amending = amending
        self.asked: Json | None = None  # the GM's or the rules' own parameters, when answering a prompt
        self.seats = seats
        self.uploads = uploads  # the ids of the pictures that came with the request
        self.whisperers = whisperers  # asks the log for the seats whose whispers the actor may be answering
        self.follow_ups: list[tuple[str, Json]] = []
        self.result: Json = {}
        self.created: list[str] = []
        self.depth = 0  # of steps that run other steps
        self.rounds_worked = 0  # by conditions, as the clock is moved
        self.before = table  # as the action found it
        self._seed = seed
        self._ids_given = 0
        self._drafts: dict[str, Document | None] = {}
        self._events: list[Event] = []
        self._leading: Event | None = None
        self._offers: list[Offer] = []
        self._subjects: dict[str, None] = {}
        self._uses: dict[str, None] = {}
        self._revealed: str | None = None
        self._shared: list[str] = []

    # Reading

    @cached_property
    def words(self) -> Words:
        """What this campaign calls the game's terms."""
        return self.game.words(self.before)

    def find(self, kind: type[D], document_id: str | None) -> D | None:
        """A document whoever is acting. For ids that the rules hold; use `get` for ids that people send."""
        if document_id not in self._drafts and (original := self.before.find(Document, document_id)):
            self._drafts[original.id] = original.model_copy()
        draft = self._drafts.get(document_id or "")
        return draft if isinstance(draft, kind) else None

    def get(self, kind: type[D], document_id: str) -> D:
        """A document that the actor may know of. A secret one is refused just as a missing one is."""
        document = self.find(kind, document_id)
        named_by_prompt = self.asked is not None and document_id in self.asked.values()
        if document is None or not (named_by_prompt or document.visible_to(self.actor)):
            raise Missing(f"That {kind.kind.replace('_', ' ')} is not at this table.")
        self._uses[document_id] = None
        return document

    def own(self, kind: type[D], document_id: str) -> D:
        """A document that the actor may act for."""
        document = self.get(kind, document_id)
        if not document.belongs_to(self.actor):
            raise Forbidden(f"That {document.kind.replace('_', ' ')} is not yours.")
        self._subjects[document_id] = None
        return document

    def get_each(self, kind: type[D], ids: Iterable[str]) -> list[D]:
        """An id that was sent twice counts once."""
        return [self.get(kind, document_id) for document_id in dict.fromkeys(ids)]

    def own_each(self, kind: type[D], ids: Iterable[str]) -> list[D]:
        return [self.own(kind, document_id) for document_id in dict.fromkeys(ids)]

    def all(self, kind: type[D]) -> list[D]:
        ids = dict.fromkeys([document.id for document in self.before.all(kind) + self.touched(kind)])
        return [document for key in ids if (document := self.find(kind, key))]

    def one(self, kind: type[D]) -> D:
        document = self.find(kind, kind.kind)
        assert document, f"every table has a {kind.kind}"
        return document

    def touched(self, kind: type[D]) -> list[D]:
        """Those that this action has fetched or added so far."""
        return [draft for draft in self._drafts.values() if isinstance(draft, kind)]

    def is_removed(self, document_id: str) -> bool:
        """By this action."""
        return document_id in self._drafts and self._drafts[document_id] is None

    def rely_on(self, document: Document, field: str) -> None:
        """This entry makes no sense without the field's present value, so whatever set it cannot be undone alone."""
        self._uses |= {document.id: None, f"{document.id}.{field}": None}

    # Writing

    def new_id(self) -> str:
        """Opaque, and the same each time that this entry is run."""
        self._ids_given += 1
        return blake2s(f"{self._seed}:{self._ids_given}".encode(), digest_size=6).hexdigest()

    def add(self, document: D) -> D:
        self._drafts[document.id] = document
        self.created.append(document.id)
        return document

    def remove(self, document: Document) -> None:
        self._drafts[document.id] = None

    def share(self, document: Document) -> None:
        """Others may do the same to it without closing this entry's offers. It is not put back for a rerun."""
        self._shared.append(document.id)

    def then(self, action: str, params: Json) -> None:
        """Have the GM's action follow at once, in an entry of its own."""
        self.follow_ups.append((action, params))

    @contextmanager
    def as_gm(self) -> Iterator[None]:
        """For what the rules do on someone's behalf, such as a Power that heals another player's character."""
        actor = self.actor
        self.actor = actor.model_copy(update={"is_gm": True})
        try:
            yield
        finally:
            self.actor = actor

    # Telling

    @contextmanager
    def as_part(self) -> Iterator[None]:
        """For running another action inside this one: its headline becomes the first of its lines."""
        start = len(self._events)
        yield
        told = sorted(self._events[start:], key=lambda event: not event.headline)
        self._events[start:] = [event.model_copy(update={"headline": False}) for event in told]

    def announce(self, *parts: Part, to: Audience = EVERYONE, moment: str | None = None, about: About = ()) -> None:
        """The entry's headline. Each reader gets the first one that they may see."""
        self._events.append(Event(parts=parts, audience=to, headline=True, moment=moment, figures=_ids(about)))

    def say(self, *parts: Part, to: Audience = EVERYONE, moment: str | None = None, about: About = ()) -> None:
        """A line under the headline. Naming a `moment`, here or there, puts it in the session's recap.

        It joins the history of whoever it is `about`. Those fetched with `get` or `own` need not be named.
        """
        self._events.append(Event(parts=parts, audience=to, moment=moment, figures=_ids(about)))

    def lead_with_last_line(self) -> None:
        """It matters more than the action that led to it, whose headline becomes a line. The first to ask leads."""
        if self._events:  # a forecast keeps no lines
            self._leading = self._leading or self._events[-1]

    def retell(self, told_as: Callable[[Event], Iterable[Event]]) -> None:
        self._events = [new for old in self._as_told() for new in told_as(old)]
        self._leading = None  # it has been put first, and must not come back as it was

    def count(self, deed: str, names: Iterable[str]) -> None:
        """For the statistics of whoever may read the line that was just said, such as that these cards were drawn."""
        if self._events:
            counted = (*self._events[-1].counted, *((deed, name) for name in names))
            self._events[-1] = self._events[-1].model_copy(update={"counted": counted})

    def name_in_recap(self, names: Iterable[str]) -> None:
        """Whom the moment that was just said is about, so that a recap can tell of several in one sentence."""
        if self._events:
            self._events[-1] = self._events[-1].model_copy(update={"names": tuple(names)})

    def report(self, **result: Any) -> None:
        """The outcome for programs. Everyone who sees the entry sees this, so it holds no secret."""
        self.result.update(result)

    def offer(
        self, kind: str, character: str | None = None, about: str | None = None, *, moot: bool = False, points: int = 1
    ) -> None:
        self._offers.append(Offer(kind=kind, character=character, about=about, moot=moot, points=points))

    def reveal(self, warning: str) -> None:
        """Someone has learned what an undo cannot take back, so only the GM may undo, after this warning."""
        self._revealed = warning

    def changes(self) -> tuple[Change, ...]:
        """Those made so far."""
        return changes_to(self.before, self._drafts)

    def outcome(self) -> Outcome:
        """All that reaches the log leaves through here."""
        self.game.keep_secrets(self)
        return Outcome(
            changes=self.changes(),
            events=tuple(self._as_told()),
            result=self.result,
            created=tuple(self.created),
            offers=tuple(self._offers),
            subjects=tuple(self._subjects),
            uses=tuple(self._uses),
            revealed=self._revealed,
            follow_ups=tuple(self.follow_ups),
            shared=tuple(self._shared),
        )

    def _as_told(self) -> list[Event]:
        if self._leading is None:
            return self._events
        lines = [event for event in self._events if not event.headline and event != self._leading]
        # Only the one that all may read, or the players' entry would show whether the GM's had another.
        public = [event for event in self._events if event.headline and event.audience == EVERYONE]
        demoted = [event.model_copy(update={"headline": False}) for event in public[:1]]
        return [self._leading.model_copy(update={"headline": True}), *demoted, *lines]


def _ids(about: About) -> tuple[str, ...]:
    return (about.id,) if isinstance(about, Document) else tuple(document.id for document in about)
