"""Pictures that players get only in part. Their copy of a text names a stand-in, which the server draws for them."""

from collections.abc import Sequence
from hashlib import blake2s
from typing import Annotated

from pydantic import Field

from app.rules.core.documents import Table
from app.rules.core.values import MAX_LIST
from app.rules.table.books.documents import OfTheGm
from app.rules.table.sheets.portraits import PictureId


class Guarded(OfTheGm):
    """Something that keeps a picture from players, as a map does."""

    picture: PictureId
    # Other drawings of the same thing, such as the one in another version of its book.
    lookalikes: Annotated[tuple[PictureId, ...], Field(max_length=MAX_LIST)] = ()

    @property
    def pictures(self) -> tuple[str, ...]:
        return self.picture, *self.lookalikes

    @property
    def stand_in(self) -> str:
        """A picture's own id is a hash of all its pixels. This has the same form, and says nothing of them."""
        return blake2s(self.id.encode(), digest_size=16).hexdigest()


def stand_ins(table: Table) -> dict[str, str]:
    """By the picture that each stands for."""
    return table.worked_out(_by_picture, Guarded)


def _by_picture(guards: Sequence[Guarded]) -> dict[str, str]:
    return {picture: guard.stand_in for guard in reversed(guards) for picture in guard.pictures}


def with_stand_ins(table: Table, text: str) -> str:
    for picture, stand_in in stand_ins(table).items():
        text = text.replace(picture, stand_in)
    return text
