"""A picture as it is stored, and as it travels in a file."""

import base64
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property, partial
from typing import Self

from app.play.campaigns.pictures import id_of
from app.rules.core.errors import Malformed

MAX_PICTURE_BYTES = 20 * 2**20

_UNREADABLE = "That picture could not be read. Send a whole JPEG, PNG, WebP or GIF file."


@dataclass(frozen=True)
class Picture:
    data: bytes

    @cached_property
    def id(self) -> str:
        return id_of(self.data)

    @property
    def media_type(self) -> str:
        """A large picture may be kept in the format that it came in."""
        return {b"\xff\xd8": "image/jpeg", b"\x89P": "image/png"}.get(self.data[:2], "image/webp")

    @property
    def text(self) -> str:
        """As a data URL, which is how a JSON file carries it."""
        return f"data:{self.media_type};base64,{base64.b64encode(self.data).decode()}"

    @classmethod
    def from_text(cls, text: str, *, keeps_shape: bool = False) -> Self:
        return cls.from_file(_bytes_in(text), keeps_shape=keeps_shape)

    @classmethod
    def as_stored(cls, text: str) -> Self:
        """From a file that Tableside wrote. It is checked, and comes through byte for byte."""
        return cls.for_a_map(_bytes_in(text))

    @classmethod
    def from_file(cls, data: bytes, *, keeps_shape: bool = False) -> Self:
        """A portrait, unless it `keeps_shape`."""
        from app.exchange.resizing import resized  # Pillow is large, and many servers never need it

        return cls._made(data, partial(resized, keeps_shape=keeps_shape))

    @classmethod
    def for_a_map(cls, data: bytes) -> Self:
        """With all its detail."""
        from app.exchange.resizing import kept_sharp

        return cls._made(data, kept_sharp)

    @classmethod
    def _made(cls, data: bytes, finish: Callable[[bytes], bytes | None]) -> Self:
        if len(data) > MAX_PICTURE_BYTES:
            raise Malformed(f"That picture is too large: the limit is {MAX_PICTURE_BYTES // 2**20} MB.")
        if (finished := finish(data)) is None:
            raise Malformed(_UNREADABLE)
        return cls(finished)


def _bytes_in(data_url: str) -> bytes:
    try:
        return base64.b64decode(data_url.rpartition(",")[2], validate=True)
    except ValueError:
        raise Malformed(_UNREADABLE) from None
