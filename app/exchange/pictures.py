"""A picture as it is stored, and as it travels in a file."""

import base64
from dataclasses import dataclass
from functools import cached_property
from hashlib import sha256
from typing import Self

from app.rules.core.errors import Malformed

MEDIA_TYPE = "image/webp"
MAX_PICTURE_BYTES = 20 * 2**20

_UNREADABLE = "That picture could not be read. Send a whole JPEG, PNG, WebP or GIF file."


@dataclass(frozen=True)
class Picture:
    data: bytes

    @cached_property
    def id(self) -> str:
        return sha256(self.data).hexdigest()[:32]

    @property
    def text(self) -> str:
        """As a data URL, which is how a JSON file carries it."""
        return f"data:{MEDIA_TYPE};base64,{base64.b64encode(self.data).decode()}"

    @classmethod
    def from_text(cls, text: str) -> Self:
        try:
            data = base64.b64decode(text.rpartition(",")[2], validate=True)
        except ValueError:
            raise Malformed(_UNREADABLE) from None
        return cls.from_file(data)

    @classmethod
    def from_file(cls, data: bytes) -> Self:
        from app.exchange.resizing import resized  # Pillow is large, and many servers never need it

        if len(data) > MAX_PICTURE_BYTES:
            raise Malformed(f"That picture is too large: the limit is {MAX_PICTURE_BYTES // 2**20} MB.")
        if (finished := resized(data)) is None:
            raise Malformed(_UNREADABLE)
        return cls(finished)
