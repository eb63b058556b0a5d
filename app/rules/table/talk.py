"""Table talk and lines in character, beside the rolls."""

from app.rules.core.act import Act
from app.rules.core.action import action
from app.rules.core.errors import Malformed
from app.rules.core.events import Speech
from app.rules.core.values import Id, Paragraph, Value
from app.rules.table.figures import Figure


class Say(Value):
    text: Paragraph
    character: Id | None = None  # a character or foe to speak as


@action("say")
def say(act: Act, params: Say) -> None:
    """Say something to the table, as yourself or in character."""
    if not (text := params.text.strip()):
        raise Malformed("There is nothing to say.")
    if params.character:
        act.announce(Speech(speaker=act.own(Figure, params.character).public_name, words=text, in_character=True))
    else:
        act.announce(Speech(speaker=act.actor.name, words=text))
