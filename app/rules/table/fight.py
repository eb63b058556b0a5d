"""Who is in the fight, and in what order."""

from collections.abc import Mapping
from typing import ClassVar

from app.rules.core.act import Act
from app.rules.core.documents import Document
from app.rules.core.errors import Refusal


class Fight(Document):
    kind: ClassVar[str] = "fight"

    id: str = "fight"
    round: int = 1
    order: tuple[str, ...] = ()
    initiative: Mapping[str, int] = {}
    # The turn as players know it. It passes straight over hidden foes, who queue in `unseen` for the GM to
    # run first, so that players see the same fight whether those foes are there or not.
    current: str | None = None
    unseen: tuple[str, ...] = ()


def under_way(act: Act) -> Fight:
    fight = act.find(Fight, Fight.kind)
    if fight is None:
        raise Refusal("There is no fight under way.")
    return fight
