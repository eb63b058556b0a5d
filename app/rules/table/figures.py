"""Characters and foes as the shared rules know them: a name, an owner, and whether players may know of them."""

from collections.abc import Sequence
from typing import ClassVar, TypeVar

from app.rules.core.act import Act
from app.rules.core.audience import EVERYONE, GM_ONLY, Audience, Viewer
from app.rules.core.documents import Document
from app.rules.core.values import Id, Ids, Name, Value
from app.rules.core.words import listed


class Figure(Document):
    """It has no game statistics. Each game declares one kind named "character" and one named "foe"."""

    kind: ClassVar[str] = "combatant"

    name: Name
    owner: str | None = None  # a player's seat
    hidden: bool = False

    @property
    def out_of_play(self) -> bool:
        """Dead or defeated: the tracker passes over them."""
        return False

    @property
    def is_character(self) -> bool:
        return self.kind == "character"

    @property
    def public_name(self) -> str:
        return "Something unseen" if self.hidden else self.name

    @property
    def audience(self) -> Audience:
        """Who may hear of this figure at all."""
        return GM_ONLY if self.hidden else EVERYONE

    @property
    def confidants(self) -> Audience:
        """Who may hear its secrets."""
        return (self.owner,) if self.owner else GM_ONLY

    @property
    def named_values(self) -> dict[str, int]:
        """What a roll can name with `@`."""
        return {}

    def visible_to(self, viewer: Viewer) -> bool:
        return viewer.is_gm or not self.hidden

    def belongs_to(self, viewer: Viewer) -> bool:
        return viewer.is_gm or self.owner == viewer.seat


F = TypeVar("F", bound=Figure)


def announce_of(act: Act, figures: Sequence[Figure], news: str) -> None:
    """One headline for several figures. The players' version leaves out the hidden ones."""
    seen = [figure for figure in figures if not figure.hidden]
    if len(seen) < len(figures):
        act.announce(f"{listed(figure.name for figure in figures)}: {news}", to=GM_ONLY)
    if seen:
        act.announce(f"{listed(figure.name for figure in seen)}: {news}")


class ForCharacter(Value):
    character: Id


class ForCharacters(Value):
    characters: Ids


class ForFoe(Value):
    foe: Id
