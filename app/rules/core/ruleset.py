"""What the engine needs to know about a game."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from types import ModuleType
from typing import Any, TypeVar

from app.rules.core.act import Act
from app.rules.core.action import Action, Preview
from app.rules.core.audience import Viewer
from app.rules.core.changes import Kinds
from app.rules.core.documents import Document, Table
from app.rules.core.errors import Malformed, Missing
from app.rules.core.matching import Named
from app.rules.core.offers import Button, Offer, Opening
from app.rules.core.terms import Term, Words
from app.rules.core.values import Json

N = TypeVar("N", bound=Named)


class Ruleset(ABC):
    key: str
    name: str
    blurb: str
    documents: Sequence[type[Document]]
    # The game has each action and preview that is written in one of these. A later one replaces an earlier namesake.
    modules: Sequence[ModuleType]

    @abstractmethod
    def set_up(self, act: Act, house_rules: Json) -> None:
        """Lay out a new campaign's table."""

    @abstractmethod
    def words(self, table: Table) -> Words:
        """What a campaign calls the game's terms."""

    def run(self, act: Act, action: Action, params: Json) -> None:
        """An action, and all that follows from it by itself."""
        action(act, params)

    def keep_secrets(self, act: Act) -> None:  # noqa: B027
        """Take out of what an action tells whatever its readers may not know."""

    def means(self, table: Table) -> object:
        """All that `buttons` needs to know of the table. They are worked out again only when this changes."""
        return None

    def buttons(self, means: Any, viewer: Viewer, opening: Opening) -> Iterable[Button]:
        """The offers that this seat can take, those tucked away last. `means` are without the entry's changes."""
        return ()

    def revealed(self, act: Act, offers: Sequence[Offer]) -> None:  # noqa: B027
        """A secret entry has been shown to all: do what it had to hold back."""

    @cached_property
    def kinds(self) -> Kinds:
        return {document.kind: document for document in self.documents}

    @cached_property
    def terms(self) -> tuple[Term, ...]:
        return tuple(self.declared(Term).values())

    @cached_property
    def actions(self) -> dict[str, Action]:
        return self.declared(Action)

    @cached_property
    def previews(self) -> dict[str, Preview]:
        return {name: preview.in_game(self) for name, preview in self.declared(Preview).items()}

    def action(self, name: str) -> Action:
        if name not in self.actions:
            raise Malformed(f"{self.name} has no action called “{name}”.")
        return self.actions[name]

    def preview(self, name: str) -> Preview:
        if name not in self.previews:
            raise Missing(f"{self.name} has no preview called “{name}”.")
        return self.previews[name]

    def declared(self, kind: type[N]) -> dict[str, N]:
        """All of one kind that its modules hold, alone or in a tuple, by name."""
        if kind not in self._declared:
            found = (each for module in self.modules for each in _written_in(module) if isinstance(each, kind))
            self._declared[kind] = {each.name: each for each in found}
        return self._declared[kind]

    @cached_property
    def _declared(self) -> dict[type, dict[str, Any]]:
        return {}


def _written_in(module: ModuleType) -> Iterator[object]:
    """To import an action, in order to call it, does not add it to a game."""
    for value in vars(module).values():
        if type(value) is tuple:
            yield from value
        elif not isinstance(value, Action | Preview) or value.function.__module__ == module.__name__:
            yield value
