"""Characters and foes as the shared rules know them: a name, an owner, and whether players may know of them."""

from collections.abc import Mapping, Sequence
from typing import Annotated, Any, ClassVar, Literal, TypeVar

from pydantic import Field

from app.rules.core.act import Act
from app.rules.core.audience import EVERYONE, GM_ONLY, Audience, Viewer
from app.rules.core.values import Id, Ids, Json, Line, Name, Paragraph, Value, Whole
from app.rules.core.words import listed
from app.rules.table.emblems.catalogue import EmblemName
from app.rules.table.emblems.suiting import plain_emblems, suiting
from app.rules.table.usage import HasUsables, Powers, Usable

Side = Literal["foe", "neutral", "ally"]
MAX_MONEY = 999_999_999
Money = Annotated[Whole, Field(ge=0, le=MAX_MONEY)]
ExtraFields = Annotated[Mapping[Name, Paragraph], Field(max_length=24)]  # those that a campaign adds to its sheets


class Figure(HasUsables):
    """It has no game statistics. Each game declares one kind named "character" and one named "foe"."""

    kind: ClassVar[str] = "combatant"
    # For odds: the topics of prompts that leave a character no choice, and so count as part of the blow;
    forced_saves: ClassVar[tuple[str, ...]] = ()
    # and the parameters that pick something from a foe's sheet, which its stand-in does not have.
    secret_params: ClassVar[tuple[str, ...]] = ()
    usable_lists: ClassVar[tuple[str, ...]] = ("powers",)

    name: Name  # as the players know it
    owner: str | None = None  # a player's seat
    hidden: bool = False
    side: Side = "foe"  # of a stat block. A character is always with the party
    true_name: Line = ""  # if `name` is an alias
    money: Money = 0
    powers: Powers = ()
    extra_fields: ExtraFields = {}
    sits_out: bool = False  # a character whose player is away
    emblem: EmblemName | None = None  # if one has been chosen
    alias_emblem: EmblemName | None = None  # the same, for while it goes by an alias

    @property
    def with_party(self) -> bool:
        return self.is_character or self.side == "ally"

    @property
    def defeat(self) -> str:
        """What a recap calls it when this foe goes down."""
        return "Ally lost" if self.with_party else "Foe defeated"

    @property
    def is_hostile(self) -> bool:
        return not self.is_character and self.side == "foe"

    @property
    def out_of_play(self) -> bool:
        """Dead or defeated: the tracker passes over them."""
        return False

    @property
    def is_present(self) -> bool:
        """In play, and not sitting out."""
        return not (self.out_of_play or self.sits_out)

    @property
    def can_act(self) -> bool:
        """In play, and conscious."""
        return not self.out_of_play

    @property
    def is_character(self) -> bool:
        return self.kind == "character"

    @property
    def public_name(self) -> str:
        return "Something unseen" if self.hidden else self.name

    @property
    def is_disguised(self) -> bool:
        """The names of its attacks and Powers would tell the players what it is."""
        return self.hidden or bool(self.true_name)

    @property
    def callings(self) -> tuple[str, ...]:
        """What a character's sheet says that they are, such as a background. Their emblem is chosen to suit it."""
        return ()

    @property
    def chosen_emblem(self) -> str | None:
        """Its own would give a disguise away."""
        return self.alias_emblem if self.true_name else self.emblem

    @property
    def shown_emblem(self) -> str:
        """The same for every seat, so the GM always sees what the players do."""
        if self.is_character:
            return self.chosen_emblem or suiting("character", self.name, *self.callings)
        return self.chosen_emblem or suiting("foe", self.name)

    @property
    def audience(self) -> Audience:
        """Who may hear of this figure at all."""
        return GM_ONLY if self.hidden else EVERYONE

    @property
    def confidants(self) -> Audience:
        """Who may hear its secrets."""
        return (self.owner,) if self.owner else GM_ONLY

    @property
    def sheet_readers(self) -> Audience:
        """Who may know its scores, and what it carries and can do."""
        return self.audience if self.is_character else self.confidants

    @property
    def named_values(self) -> dict[str, int]:
        """What a roll can name with `@`."""
        return {}

    @property
    def mishap(self) -> str | None:
        """The bad state that it is in, if any, in words that can follow a percentage."""
        return "out of the fight" if self.out_of_play else None

    def miss(self, minutes: int) -> None:
        """So much time has passed while they sat out. A game puts off whatever of its own it counts by the clock."""

    def playables(self) -> Sequence[Usable]:
        """What has steps, but is played and not used. Only its player and the GM know of these."""
        return ()

    def stand_in(self) -> "Figure | None":
        """A foe built only from what players know of this one. Their odds are worked out against it."""
        return None

    def as_told(self, settled: Mapping[str, Any]) -> Json | None:
        """The terms of a prompt to this character as its player knows them, or None if too few to give odds."""
        return None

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


def tell_apart(act: Act, newcomer: Figure) -> None:
    """A party's second beekeeper gets an emblem that nobody wears."""
    worn = {each.shown_emblem for each in act.before.all(Figure) if each.is_character and each.id != newcomer.id}
    if newcomer.shown_emblem in worn:
        free = (emblem for emblem in plain_emblems("character", newcomer.name) if emblem not in worn)
        newcomer.emblem = next(free, None)
