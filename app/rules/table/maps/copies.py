"""Maps in what players hold. A handout or a card names a map's stand-in, and never its picture."""

from app.rules.core.act import Act
from app.rules.table.books.handouts import Handout
from app.rules.table.books.stand_ins import stand_ins
from app.rules.table.maps.documents import Map


def fog_what_was_given(act: Act) -> None:
    """After any action, so that no way of giving players a picture has to think of maps."""
    for handout in act.touched(Handout) if act.actor.is_gm else ():
        for picture in handout.every_picture:
            if stand_in := stand_ins(act.before).get(picture):
                handout.replace_picture(picture, stand_in)


def fog_their_copies(act: Act, map_: Map) -> None:
    """Of a picture that was shown before it became a map."""
    for picture in map_.pictures:
        for handout in _holding(act, picture):
            handout.replace_picture(picture, map_.stand_in)
            handout.revision += 1


def take_out_of_their_copies(act: Act, map_: Map) -> bool:
    """Whether there were any. A handout that held nothing else goes."""
    handouts = _holding(act, map_.stand_in)
    for handout in handouts:
        handout.replace_picture(map_.stand_in, None)
        handout.revision += 1
        if handout.kind == Handout.kind and not (handout.text or handout.shared):
            act.remove(handout)
    return bool(handouts)


def _holding(act: Act, picture: str) -> list[Handout]:
    held = (each.id for each in act.before.all(Handout) if picture in each.every_picture)
    return [handout for each in held if (handout := act.find(Handout, each))]
