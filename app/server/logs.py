"""The server's log. It says what failed and where, and never with which values: any of them could be a token."""

import logging
from asyncio import CancelledError
from collections.abc import Iterator
from textwrap import indent
from traceback import format_tb
from typing import Any

# How uvicorn reports a stream that was dropped, and a second Ctrl-C.
_NO_FAULTS = ("returned without completing response.", "CancelledError")


class Discreet(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        # SQLAlchemy, PostgreSQL and asyncio all put the values on the lines after the first.
        headline = record.getMessage().partition("\n")[0]
        error = record.exc_info[1] if record.exc_info else None
        return f"{self.formatTime(record)} {record.levelname} {headline}\n{''.join(_trace(error, set()))}".rstrip()


def _is_a_fault(record: logging.LogRecord) -> bool:
    """Dropping a stream that nobody reads is not, nor is cutting a request off because the server is stopping."""
    if record.getMessage().rstrip().endswith(_NO_FAULTS):
        return False
    return not (record.exc_info and isinstance(record.exc_info[1], CancelledError))


def _trace(error: BaseException | None, seen: set[int]) -> Iterator[str]:
    """A traceback that gives each exception's type, and leaves out its message."""
    if error is None or id(error) in seen:
        return
    seen.add(id(error))
    yield from _trace(error.__cause__ or (None if error.__suppress_context__ else error.__context__), seen)
    yield "Traceback (most recent call last):\n"
    yield from format_tb(error.__traceback__)
    yield f"{type(error).__module__}.{type(error).__qualname__}\n".removeprefix("builtins.")
    for member in error.exceptions if isinstance(error, BaseExceptionGroup) else ():
        yield indent("".join(_trace(member, seen)), "  | ")


# uvicorn applies it in every worker.
CONFIGURATION: dict[str, Any] = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"discreet": {"()": Discreet}},
    "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "discreet", "filters": [_is_a_fault]}},
    "root": {"handlers": ["stderr"], "level": "WARNING"},
}
