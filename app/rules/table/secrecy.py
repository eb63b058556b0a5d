"""No secret that a GM wrote reaches the log or a refusal, and none is written over by a player."""

from collections.abc import Iterator

from app.rules.core.act import Act
from app.rules.core.audience import GM_ONLY
from app.rules.core.errors import Refusal
from app.rules.core.events import Event, Part, Rule, Speech
from app.rules.table.figures import Figure
from app.rules.text.withholding import may_hold_secrets, with_secrets_kept, withheld, withheld_from


def keep_secrets(act: Act) -> None:
    act.retell(lambda event: _for_each_reader(event, is_the_gms=act.actor.is_gm))
    act.result = withheld(act.result)
    for figure in () if act.actor.is_gm else act.touched(Figure):
        old = act.before.find(Figure, figure.id)
        if old and old != figure and may_hold_secrets(old):
            for name, value in vars(with_secrets_kept(old, figure)).items():
                setattr(figure, name, value)


def sentence_of(refusal: Refusal) -> str:
    """As it is shown to anyone. It may name anything on the table."""
    return withheld_from(str(refusal))


def _for_each_reader(event: Event, *, is_the_gms: bool) -> Iterator[Event]:
    parts = event.parts if event.audience == GM_ONLY else tuple(_open(part, is_the_gms) for part in event.parts)
    if parts == event.parts:
        yield event
        return
    yield Event(parts=event.parts, audience=GM_ONLY, headline=event.headline, figures=event.figures)
    yield event.model_copy(update={"parts": parts, "counted": withheld(event.counted), "names": withheld(event.names)})


def _open(part: Part, is_the_gms: bool) -> Part:
    if isinstance(part, str):
        return withheld_from(part)
    if isinstance(part, Speech) and is_the_gms:
        return part.model_copy(update={"words": withheld_from(part.words), "speaker": withheld_from(part.speaker)})
    if isinstance(part, Rule) and (name := withheld_from(part.name)) != part.name:
        return part.model_copy(update={"name": name})
    return part
