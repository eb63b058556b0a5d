"""A file as it arrives, with its text however it was saved and the JSON in it, and a file as it leaves."""

import asyncio
import json
import re
from collections.abc import AsyncIterator, Iterator
from dataclasses import dataclass
from functools import cached_property, partial
from pathlib import Path
from typing import IO, Any, Self

from starlette.requests import ClientDisconnect, Request

from app.play.attachments import attachment
from app.rules.core.errors import Malformed
from app.rules.core.values import Json

ZIP = b"PK\x03\x04"  # how one begins, as workbooks and Word documents do
MAX_IDLE_SECONDS = 60
MAX_JSON_NESTING = 40
MAX_JSON_VALUES = 200_000

CUT_SHORT = "That file ends before it is complete. Export or copy it again, all of it."
_CHUNK = 256 * 1024
_TOO_DEEP = f"That file is nested more than {MAX_JSON_NESTING} levels deep, which no real one is."
# The earlier wins a tie. With more to choose from, “£5” or “Bjørn” in a short file is read as Polish or Chinese.
_ENCODINGS = ["utf_8", "utf_16", "cp1252", "cp1251", "utf_16_le", "utf_16_be"]
_FENCE = re.compile(r"\s*```(json)?", re.IGNORECASE)
_OPENS_AS_JSON = re.compile(r'\s*(//.*\n\s*)?(\{\s*("|\}|$)|\{\s|\[\s*([\[\]{]|$))')


@dataclass(frozen=True)
class Upload:
    data: bytes
    name: str = ""  # pasted text has none

    @cached_property
    def text(self) -> str:
        return "" if self.data.startswith(ZIP) else decode(self.data)  # a zip can be large, and has none

    @cached_property
    def json(self) -> Any:
        """None if it does not set out to be JSON, and a refusal if it sets out to be and is not."""
        fence = _FENCE.match(self.text)  # as it is copied from a chat
        text = self.text[fence.end() :].rstrip().removesuffix("```") if fence else self.text
        return read_json(text) if _OPENS_AS_JSON.match(text) else None


@dataclass(frozen=True)
class PdfUpload:
    """It is too large to hold in memory."""

    path: Path
    sha256: str
    name: str = ""


@dataclass(frozen=True)
class ExportedFile:
    title: str  # any text: the file's name is made of its words
    extension: str
    media_type: str
    data: bytes

    @classmethod
    def of_json(cls, title: str, contents: Json) -> Self:
        return cls(
            title, "json", "application/json", f"{json.dumps(contents, ensure_ascii=False, indent=2)}\n".encode()
        )

    @property
    def headers(self) -> dict[str, str]:
        return {"Content-Type": self.media_type, "Content-Disposition": attachment(self.title, self.extension)}


async def chunks(request: Request, most_bytes: int) -> AsyncIterator[bytes]:
    """A request's body as it arrives. Past the limit, the server's guard refuses it."""
    request.state.body_limit = most_bytes
    try:
        async for chunk in request.stream():
            yield chunk
    except ClientDisconnect:
        raise Malformed(CUT_SHORT) from None


async def arriving(request: Request, most_bytes: int) -> AsyncIterator[bytes]:
    """The same, of a large file. It is given up if it falls silent, so that a dead connection holds no place."""
    body = chunks(request, most_bytes)
    try:
        while (chunk := await asyncio.wait_for(anext(body, None), MAX_IDLE_SECONDS)) is not None:
            yield chunk
    except TimeoutError:
        raise Malformed("That file stopped arriving. Check the connection, and try again.") from None


def leaving(file: IO[bytes]) -> Iterator[bytes]:
    """All of it, as the body of a reply. It is closed once it has been sent."""
    with file:
        file.seek(0)
        yield from iter(partial(file.read, _CHUNK), b"")


async def receive(request: Request, most_bytes: int) -> bytes:
    return b"".join([chunk async for chunk in chunks(request, most_bytes)])


def decode(data: bytes) -> str:
    """Every line ends in a line feed."""
    from charset_normalizer import from_bytes  # only now: a server that imports no file saves 2.5 MB

    # The defaults suit prose. They skip most of a file, and take a table full of symbols for a wrong reading.
    readings = from_bytes(data, cp_isolation=_ENCODINGS, chunk_size=20_000, threshold=3, preemptive_behaviour=False)
    if not readings:
        raise Malformed("That file is damaged or is not text. Save it again as UTF-8.")
    # What reads as UTF-8 is UTF-8. `best()` would sometimes prefer another reading.
    best = min(readings, key=lambda each: (each.encoding != "utf_8", each.chaos, _ENCODINGS.index(each.encoding)))
    return str(best).lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n")


def read_json(text: str) -> Any:
    # Counted before parsing, because parsed values take some fifty times the memory of their text.
    if sum(map(text.count, ",[{")) > MAX_JSON_VALUES:
        raise Malformed(f"That file holds more than {MAX_JSON_VALUES:,} values, which is too many to import at once.")
    try:
        value = json.loads(text, strict=False, object_pairs_hook=_object)
    except RecursionError:
        raise Malformed(_TOO_DEEP) from None
    except json.JSONDecodeError as error:
        raise Malformed(_fault(error)) from None
    except ValueError:
        raise Malformed("That file holds a number with thousands of digits.") from None
    _check_nesting(value)
    return value


def _object(pairs: list[tuple[str, Any]]) -> Json:
    found: Json = {}
    for key, value in pairs:
        if key in found and found[key] != value:
            raise Malformed(f"That file gives “{key[:40]}” twice in one place, with different values. Remove one.")
        found[key] = value
    return found


def _fault(error: json.JSONDecodeError) -> str:
    place = f"line {error.lineno}, column {error.colno}"
    if error.msg == "Extra data":
        return f"That file goes on after its JSON has ended, at {place}. Remove the rest, or import it separately."
    if error.msg.startswith("Unterminated string") or not re.search(r"[\]}]", error.doc[error.pos :]):
        return CUT_SHORT
    cause = error.msg.removesuffix(" at").lower()
    if error.doc.startswith(("//", "/*"), error.pos):
        cause = "it cannot hold comments"
    elif error.doc.startswith(("]", "}"), error.pos) and error.doc[: error.pos].rstrip().endswith(","):
        cause = "the comma before this bracket is one too many"
    return f"That file is not valid JSON at {place}: {cause}."


def _check_nesting(value: Any) -> None:
    level = [value]
    for _ in range(MAX_JSON_NESTING):
        groups = (node.values() if isinstance(node, dict) else node for node in level if isinstance(node, dict | list))
        level = [child for group in groups for child in group]
    if any(isinstance(node, dict | list) for node in level):
        raise Malformed(_TOO_DEEP)
