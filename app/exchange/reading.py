"""What a reader makes of a file."""

from collections.abc import Callable
from dataclasses import dataclass

from app.exchange.files import Upload
from app.rules.table.game import Game
from app.rules.table.importing import Piece


@dataclass(frozen=True)
class Reading:
    format: str  # for people, as in “Read as a content pack”
    content: tuple[Piece, ...] = ()
    warnings: tuple[str, ...] = ()


# None for a file that is not in its format, and a refusal for one that is and cannot be used.
Reader = Callable[[Upload, Game], Reading | None]
