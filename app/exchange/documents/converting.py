"""HTML as Markdown and pictures. Much of it is converted in a worker, so that no table waits for it."""

from collections.abc import Callable
from typing import Any

from pydantic import BaseModel, ConfigDict

from app.exchange.documents import journals, pastes
from app.exchange.documents.blocks import Converter
from app.exchange.documents.elements import parsed
from app.exchange.documents.escaping import one_line
from app.exchange.workers import Workers
from app.rules.core.values import Json
from app.rules.table.files.adventures import Source
from app.rules.text.html import without_enrichers

MAX_SECONDS = 60
MOST_WITHOUT_A_WORKER = 50_000  # characters, which are converted sooner than a worker starts

_TOO_HEAVY = "That needs more memory than one file is allowed. Import it in parts."
WORKERS = Workers(
    at_once=1,
    seconds=MAX_SECONDS,
    memory=1536 * 2**20,
    too_slow=f"That took over {MAX_SECONDS} seconds to read. Import it in parts.",
    too_heavy=_TOO_HEAVY,
    crashed=_TOO_HEAVY,
)


class Converted(BaseModel):
    model_config = ConfigDict(ser_json_bytes="base64", val_json_bytes="base64")

    pages: list[Source]
    pictures: list[bytes]
    warnings: list[str]
    title: str = ""
    is_only_rows: bool = False

    @property
    def text(self) -> str:
        return "\n\n".join(page.text for page in self.pages)


def from_html(html: str) -> Converted:
    return _converted(_html_job, html, len(html))


def from_journal(journal: Json) -> Converted:
    return _converted(_journal_job, journal, len(str(journal)))


def _converted(job: Callable[[Any], bytes], source: object, length: int) -> Converted:
    return Converted.model_validate_json(job(source) if length <= MOST_WITHOUT_A_WORKER else WORKERS.run(job, source))


def _html_job(html: str) -> bytes:
    root = parsed(html)
    converter = Converter()
    text = converter.markdown(root)
    converted = _result(converter, [Source("", text)] if text else [], [])
    converted.title = next((one_line(each.text()) for each in root.find("title")), "")
    converted.is_only_rows = pastes.is_only_rows(root) and not converted.pictures
    return converted.model_dump_json().encode()


def _journal_job(journal: Json) -> bytes:
    converter = Converter(without_enrichers)
    return _result(converter, *journals.pages_of(journal, converter)).model_dump_json().encode()


def _result(converter: Converter, pages: list[Source], warnings: list[str]) -> Converted:
    pictures = [picture.data for picture in converter.embedded.pictures]
    return Converted(pages=pages, pictures=pictures, warnings=[*warnings, *converter.warnings()])
