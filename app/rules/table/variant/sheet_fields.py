"""Lines that the GM adds to every sheet, such as Bonds or Ship."""

from app.rules.core.act import Act
from app.rules.core.action import action
from app.rules.core.documents import Table
from app.rules.core.errors import Missing, Refusal
from app.rules.core.matching import same_name
from app.rules.core.values import Name, Paragraph
from app.rules.core.words import listed
from app.rules.table.figures import Figure, ForCharacter
from app.rules.table.labels import labels_of


def fields_of(table: Act | Table, character: Figure) -> dict[str, str]:
    """The campaign's, and any others that came filled in from a file."""
    return dict.fromkeys(labels_of(table).fields, "") | dict(character.extra_fields)


def follow_new_fields(act: Act, old: tuple[str, ...], new: tuple[str, ...]) -> None:
    """A field that takes the line of one that goes is that field renamed."""
    pairs = zip(old, new, strict=True) if len(old) == len(new) else ()
    renamed = {was: now for was, now in pairs if was not in new and now not in old}
    characters = [each for each in act.all(Figure) if each.extra_fields]
    for field in old:
        writers = [each.name for each in characters if field in each.extra_fields]
        if writers and field not in new and field not in renamed:
            raise Refusal(f"“{field}” cannot go while it is filled in for {listed(writers)}. Clear it there first.")
    for each in characters:
        each.extra_fields = {renamed.get(field, field): text for field, text in each.extra_fields.items()}


class FillIn(ForCharacter):
    field: Name
    text: Paragraph = ""


@action("character.field")
def fill_in(act: Act, params: FillIn) -> None:
    """Write in one of the fields that this campaign adds to its sheets. The whole table can read it."""
    character = act.own(Figure, params.character)
    field = next((each for each in fields_of(act, character) if same_name(each, params.field)), None)
    if field is None or not character.is_character:
        raise Missing(f"That sheet has no field called “{params.field}”.")
    written = {**character.extra_fields, field: params.text.strip()}
    if character.extra_fields.get(field, "") == written[field]:
        raise Refusal("That is what the sheet says already.")
    character.extra_fields = {name: text for name, text in written.items() if text}
    act.announce(f"{character.name}’s {field}: {written[field] or 'nothing'}")
