"""Where in its book's PDF a picture is printed, so that it can be drawn again as a map."""

from collections.abc import Iterator
from typing import Annotated, ClassVar, Self

from pydantic import Field, model_validator

from app.rules.core.act import Act
from app.rules.core.documents import Table
from app.rules.core.values import Id, Value
from app.rules.table.books.documents import OfTheGm, PageNumber
from app.rules.table.sheets.portraits import PictureId

LEAST_SIDE = 0.01  # of the page

Share = Annotated[float, Field(ge=0, le=1)]


class Area(Value):
    """Part of a printed page. Each side is a share of the page as it is shown, from its top left."""

    page: PageNumber
    left: Share = 0
    top: Share = 0
    right: Share = 1
    bottom: Share = 1

    @model_validator(mode="after")
    def _is_large_enough(self) -> Self:
        if min(self.right - self.left, self.bottom - self.top) < LEAST_SIDE:
            raise ValueError("Mark a larger part of the page.")
        return self

    def shared_with(self, other: "Area") -> float:
        """The share of the page that both cover."""
        width = min(self.right, other.right) - max(self.left, other.left)
        height = min(self.bottom, other.bottom) - max(self.top, other.top)
        return max(width, 0) * max(height, 0) if self.page == other.page else 0

    @property
    def size(self) -> float:
        return self.shared_with(self)


class PictureSource(OfTheGm):
    kind: ClassVar[str] = "picture_source"

    book: Id
    picture: PictureId
    area: Area


def note_source(act: Act, book: str, picture: str, area: Area) -> None:
    act.add(PictureSource(id=act.new_id(), book=book, picture=picture, area=area))


def forget_sources(act: Act, book: str) -> None:
    """When the book goes, or gets another PDF."""
    for source in act.before.all(PictureSource):
        if source.book == book:
            act.remove(act.get(PictureSource, source.id))


def source_of(table: Table, picture: str) -> PictureSource | None:
    return next((each for each in table.all(PictureSource) if each.picture == picture), None)


def pictures_of(table: Table, book: str, area: Area) -> Iterator[str]:
    """Those that show much the same, and not a portrait in its corner."""
    for source in table.all(PictureSource):
        shared = area.shared_with(source.area)
        if source.book == book and shared > min(area.size, source.area.size) / 2 and shared > area.size / 10:
            yield source.picture
