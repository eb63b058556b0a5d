"""Maps in what players hold. A handout names a map's stand-in, and never its picture."""

from app.rules.core.act import Act
from app.rules.table.books.handouts import Handout
from app.rules.table.books.stand_ins import with_stand_ins
from app.rules.table.maps.documents import Map
from app.rules.text.tree import PICTURE


def fog_their_copies(act: Act, map_: Map) -> None:
    """Of a picture that was shown before it became a map."""
    stand_ins = dict.fromkeys(map_.pictures, map_.stand_in)
    for handout in _holding(act, map_.pictures):
        handout.text = with_stand_ins(handout.text, stand_ins)
        handout.given = handout.given and with_stand_ins(handout.given, stand_ins)
        handout.pictures = tuple(dict.fromkeys(stand_ins.get(each, each) for each in handout.pictures))
        handout.revision += 1


def take_out_of_their_copies(act: Act, map_: Map) -> bool:
    """Whether there were any. One that held nothing else goes."""
    handouts = _holding(act, (map_.stand_in,))
    for handout in handouts:
        handout.text = PICTURE.sub(lambda found: "" if found["id"] == map_.stand_in else found[0], handout.text).strip()
        handout.pictures = tuple(each for each in handout.pictures if each != map_.stand_in)
        handout.revision += 1
        if not (handout.text or handout.shared):
            act.remove(handout)
    return bool(handouts)


def _holding(act: Act, pictures: tuple[str, ...]) -> list[Handout]:
    held = (each.id for each in act.before.all(Handout) if not set(pictures).isdisjoint(each.pictures))
    return [handout for each in held if (handout := act.find(Handout, each))]
