"""The envelope in which Foundry VTT exports an actor and its items, whatever the game."""

from dataclasses import dataclass

from app.rules.core.errors import Malformed
from app.rules.table.foreign.conversion import Conversion, in_a_line
from app.rules.table.foreign.fields import Fields

SETTINGS_STAY = "Foundry’s own settings stay behind: the picture, token, permissions and modules’ flags."
_BOOKKEEPING = (
    *("_id", "_key", "_stats", "sort", "folder", "flags", "img", "icon", "origin"),
    *("permission", "ownership", "token", "prototypeToken"),
)


def system_of(document: Fields) -> Fields:
    """The game's own values, which older files keep under `data`."""
    return document.part("system" if document.has("system") else "data")


def is_document(file: Fields) -> bool:
    return file.has("name") and file.has("type") and (file.has("system") or file.has("data"))


@dataclass(frozen=True)
class Document:
    """An actor, or one of its items."""

    name: str
    type: str
    system: Fields
    envelope: Fields

    def rest(self) -> str:
        return in_a_line([*self.system.leftovers(), *self.envelope.leftovers()])


def open_actor(file: Fields, conversion: Conversion, types: tuple[str, ...]) -> tuple[Document, list[Document]]:
    actor = _open(file, conversion)
    if actor.type not in types:
        raise Malformed(
            f"That actor is of the type “{actor.type[:40]}”. Only characters and creatures can be imported."
        )
    items = [_open(item, conversion) for item in file.rows("items")]
    if file.words("items"):
        conversion.warn("The file names its items only by id, so they are missing. Export the actor from a world.")
    conversion.warn(SETTINGS_STAY)
    return actor, items


def _open(document: Fields, conversion: Conversion) -> Document:
    document.drop(*_BOOKKEEPING)
    name = conversion.name(document.line("name"))
    for effect in document.rows("effects"):
        effect.drop(*_BOOKKEEPING, "type", "tint", "transfer")
        conversion.keep(f"Effect on {name}", f"{effect.line('name', 'label')} {in_a_line(effect.leftovers())}".strip())
    return Document(name, document.line("type").lower(), system_of(document), document)
