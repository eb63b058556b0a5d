"""A table that runs the real actions one after another, and keeps no record of them."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cache, lru_cache
from typing import Any, TypeVar

from pydantic import BaseModel

from app.rules.core.act import Act
from app.rules.core.action import Action
from app.rules.core.audience import Viewer
from app.rules.core.documents import D, Document, Table
from app.rules.core.events import Part
from app.rules.core.offers import Opening
from app.rules.core.ruleset import Ruleset
from app.rules.core.tape import Chance, Die, Tape

M = TypeVar("M", bound=BaseModel)
T = TypeVar("T")

GM = Viewer(seat="forecast", name="The GM", is_gm=True)
MOST_DICE = 20_000  # in one fight; an ordinary one rolls about a hundred
LAST_ENTRY = "last"  # the only entry that a rehearsal can amend


class OutOfDice(Exception):
    """The fight has rolled more dice than a forecast can wait for."""


@lru_cache(maxsize=4_096)
def _built(model: type[BaseModel], **fields: Any) -> Any:
    return model(**fields)


def built(model: type[M], **fields: Any) -> M:
    """A frozen value, validated only the first time that it is asked for."""
    return _built(model, **fields)  # type: ignore[no-any-return]


@lru_cache(maxsize=4_096)
def _die(key: str, sides: int, face: int) -> Die:
    return Die(key=key, sides=sides, face=face)


@cache
def _kinds_of(kind: type[Document]) -> list[type[Document]]:
    return [base for base in kind.__mro__ if issubclass(base, Document)]


class ScratchTape(Tape):
    """One tape for a whole fight, wiped between actions."""

    def __init__(self, chance: Chance) -> None:
        super().__init__(chance)
        self._drawn = 0

    def rewind(self) -> None:
        self._asked.clear()

    def wipe(self) -> None:
        self._asked.clear()
        self._dice.clear()

    def _draw(self, key: str, sides: int, *, secret: bool) -> Die:
        self._drawn += 1
        if self._drawn > MOST_DICE:
            raise OutOfDice
        return _die(key, sides, self._chance(sides))


class Rehearsal(Act):
    """One `Act` for a whole fight, with the GM acting for everyone.

    Live play copies, compares, validates and stores the documents around every action. That costs far more
    than the rules do, and changes no outcome, so here the actions assign straight to one set of copies.
    """

    tape: ScratchTape

    def __init__(self, game: Ruleset, documents: Iterable[Document], chance: Chance) -> None:
        super().__init__(game, Table(), GM, ScratchTape(chance), seed="forecast")
        self._chance = chance
        # Each document is filed under every kind that it is, because finding them is what the rules do most.
        self._shelves: defaultdict[type[Document], dict[str | None, Any]] = defaultdict(dict)
        for document in documents:
            self.add(document.model_copy())
        self._last: tuple[Action, BaseModel]
        self._before_last: list[tuple[Document, dict[str, Any]]] | None = None

    # What tactics do

    def do(self, action: Action, params: BaseModel, *, amendable: bool = False) -> None:
        self.tape.wipe()
        self.amendments = ()
        self._last = action, params
        self._before_last = self._checkpoint() if amendable else None
        self._run(action, params)

    def amend(self, action: Action, params: BaseModel) -> None:
        """As in live play: put back what the last action wrote, pay, and run it again on the same tape."""
        assert self._before_last is not None, "the last action was not done as amendable"
        self._shelves.clear()
        for document, fields in self._before_last:
            vars(self.add(document)).update(fields)
        self.amending = Opening(LAST_ENTRY, self.tape.dice, offers=(), subjects=())
        self._run(action, params)
        self.amending = None
        self._before_last = self._checkpoint()
        self.tape.rewind()
        self._run(*self._last)

    def at_random(self, options: Sequence[T]) -> T:
        """A choice that is no die of the rules', such as whom a foe goes for."""
        return options[self._chance(len(options)) - 1] if len(options) > 1 else options[0]

    def _run(self, action: Action, params: BaseModel) -> None:
        self.asked = None
        action.function(self, params)
        while self.follow_ups:
            name, fields = self.follow_ups.pop(0)
            self.tape.wipe()
            self.game.action(name)(self, fields)

    def _checkpoint(self) -> list[tuple[Document, dict[str, Any]]]:
        return [(document, vars(document).copy()) for document in self.all(Document)]

    # What the rules do

    def find(self, kind: type[D], document_id: str | None) -> D | None:
        return self._shelves[kind].get(document_id)

    def get(self, kind: type[D], document_id: str) -> D:
        return self._shelves[kind].get(document_id) or super().get(kind, document_id)

    own = get

    def all(self, kind: type[D]) -> list[D]:
        return list(self._shelves[kind].values())

    def add(self, document: D) -> D:
        for kind in _kinds_of(type(document)):
            self._shelves[kind][document.id] = document
        return document

    def remove(self, document: Document) -> None:
        for kind in _kinds_of(type(document)):
            self._shelves[kind].pop(document.id, None)

    # Nobody is listening

    def announce(self, *parts: Part, **how: Any) -> None:
        pass

    def say(self, *parts: Part, **how: Any) -> None:
        pass

    def offer(self, kind: str, character: str | None = None, about: str | None = None, **how: Any) -> None:
        pass
