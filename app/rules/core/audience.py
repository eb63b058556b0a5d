"""Who is looking, and who may see."""

from app.rules.core.errors import Forbidden
from app.rules.core.values import Value

USUAL_GM_NAME = "The GM"


class Viewer(Value):
    """A seat at the table, as the rules know it."""

    seat: str
    name: str
    is_gm: bool = False

    def __hash__(self) -> int:
        return hash(self.seat)

    @property
    def name_in_a_sentence(self) -> str:
        """Anywhere but at its start."""
        return "the GM" if self.name == USUAL_GM_NAME else self.name


ANY_PLAYER = Viewer(seat="", name="")  # who owns nothing, and is told nothing in private
ANY_GM = Viewer(seat="", name="", is_gm=True)

# The players' seats that may see something, or None for all of them. The GM sees everything.
Audience = tuple[str, ...] | None

EVERYONE: Audience = None
GM_ONLY: Audience = ()


def includes(audience: Audience, viewer: Viewer) -> bool:
    return audience is None or viewer.is_gm or viewer.seat in audience


def both(first: Audience, second: Audience) -> Audience:
    """Those who are in both audiences."""
    if first is None or second is None:
        return second if first is None else first
    return tuple(seat for seat in first if seat in second)


def require_gm(viewer: Viewer) -> None:
    if not viewer.is_gm:
        raise Forbidden("Only the GM can do that.")
