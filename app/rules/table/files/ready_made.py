"""Characters that the GM offers for the taking. Each is a copy of a sheet, so the sheet is its editor."""

from typing import ClassVar, Self

from app.rules.core.act import Act
from app.rules.core.action import Who, action
from app.rules.core.errors import Missing
from app.rules.core.matching import called
from app.rules.core.values import Line, Value
from app.rules.table import content
from app.rules.table.emblems.suiting import suiting
from app.rules.table.figures import Figure, ForCharacter, tell_apart
from app.rules.table.files.portable import PortableCharacter, import_character, portable_form
from app.rules.table.hooks import hooks
from app.rules.table.labels import labels_of
from app.rules.table.prep.secret import Secret


class OfferedFields(Value):
    name: str
    about: Line = ""
    character: PortableCharacter


class Offered(Secret):
    """Players know only its name and its line, until one of them takes it."""

    kind: ClassVar[str] = "ready_made_character"
    section: ClassVar[str] = "characters"
    most: ClassVar[int] = 24

    about: Line = ""
    character: PortableCharacter


class OfferedView(Value):
    id: str
    name: str
    about: str
    emblem: str | None = None  # if one has been chosen

    @classmethod
    def of(cls, offered: Offered) -> Self:
        return cls(id=offered.id, name=offered.name, about=offered.about, emblem=offered.character.emblem)

    @property
    def shown_emblem(self) -> str:
        return self.emblem or suiting("character", self.name, self.about)


class Offer(ForCharacter):
    about: Line = ""


@action("character.offer", Who.GM)
def offer(act: Act, params: Offer) -> None:
    """Keep a copy of a character as a ready-made one, in place of any that has its name. Its notes stay behind."""
    character = act.get(Figure, params.character)
    name = character.name
    sheet = portable_form(hooks(act), act.before, act.actor, character.id)
    sheet = sheet.model_copy(update={"notes": "", "emblem": character.shown_emblem})
    old = next((each.id for each in called(act.all(Offered), name)), None)
    content.save(act, Offered, old, OfferedFields(name=name, about=params.about, character=sheet))


def take_offered(act: Act, name: str) -> bool:
    """False if the name is to be looked for among the game's built-in characters."""
    if found := called(act.before.all(Offered), name):
        act.announce(f"{found[0].name} joins the party")
        character = import_character(act, found[0].character)
        character.emblem = OfferedView.of(found[0]).shown_emblem  # the one that they picked it by
        tell_apart(act, character)
    elif not labels_of(act).built_in_characters:
        raise Missing(f"This campaign has no ready-made character called “{name}”.")
    return bool(found)
