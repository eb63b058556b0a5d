"""A paste as plain lines, whether it came from a web page, a PDF, Markdown or a spreadsheet."""

import html
import re
import unicodedata
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass

# Every repeat is bounded or cannot overlap its neighbour, so no paste makes these slow.
_ENTITY = re.compile(r"&#?\w{1,10};")
_HEADING_TAG = re.compile(r"<h[1-6]\b[^<>]{0,500}>", re.IGNORECASE)
_BOLD_TAG = re.compile(r"</?(?:b|strong)\b[^<>]{0,500}>", re.IGNORECASE)
_CELL_TAG = re.compile(r"</t[dh]>\s{0,40}", re.IGNORECASE)
_BREAK_TAG = re.compile(r"\n? {0,8}<br ?/?>\n?|</(?:p|div|li|tr|h[1-6])>", re.IGNORECASE)
_TAG = re.compile(r"</?[a-z][a-z0-9]{0,12}(?:\s[^<>=]{0,80}=[^<>]{0,500})? ?/?>", re.IGNORECASE)
_LINK = re.compile(r"\[([^\[\]]{0,200})\]\((?:https?:|[./#])[^()\s]{0,500}\)")
_EMPHASIS = re.compile(r"[*_`\\]")
_TIMES = re.compile(r"(?<=\d)\*(?=\d)")
_BULLET = re.compile(r"(?:[-+•·>] ?(?![dD]\d)|\* |\d{1,3}[.)] )")
_BOLD_LINE = re.compile(r"(\*\*|__)[^*_]{1,100}\1:?")
_RULE = re.compile(r"[-=|:\s]*")
_DASHES = str.maketrans(dict.fromkeys("‐‑‒–—―−", "-"))  # noqa: RUF001


@dataclass(frozen=True)
class Line:
    text: str  # empty between paragraphs
    heading: bool = False


def plain_lines(paste: str, labels: Collection[str]) -> list[Line]:
    text = _HEADING_TAG.sub("\n# ", paste.replace("\r\n", "\n"))
    text = _BREAK_TAG.sub("\n", _CELL_TAG.sub("\t", _BOLD_TAG.sub("**", text)))
    text = _ENTITY.sub(lambda entity: html.unescape(entity[0]), _LINK.sub(r"\1", _TAG.sub("", text)))
    # Compatibility forms undo a PDF's ligatures, full-width digits and non-breaking spaces.
    text = _TIMES.sub("×", unicodedata.normalize("NFKC", text).translate(_DASHES))
    return [_line(raw) for raw in _without_columns(map(_printable, text.splitlines()), labels)]


def _printable(raw: str) -> str:
    return "".join(char for char in raw if char == "\t" or unicodedata.category(char) not in ("Cc", "Cf", "Cs"))


def _line(raw: str) -> Line:
    text = " ".join(raw.split())
    if _RULE.fullmatch(_EMPHASIS.sub("", text)):
        return Line("")
    heading = text.startswith("#") or bool(_BOLD_LINE.fullmatch(text))
    bullet = _BULLET.match(text)
    text = text[bullet.end() :] if bullet else text.strip("#")
    return Line(" ".join(_EMPHASIS.sub("", text).split()), heading)


def _without_columns(rows: Iterable[str], labels: Collection[str]) -> Iterator[str]:
    """Under a header such as “Name | HP | Armor”, each row is rewritten as a name and a stat line."""
    header: list[str] = []
    divider = ""
    for row in rows:
        if found := _header(row, labels):
            divider, header = found
        elif header and divider in row and not _RULE.fullmatch(row.replace(divider, "")):
            yield from _row_as_lines(header, _cells(row, divider), labels)
        else:
            yield row


def _header(row: str, labels: Collection[str]) -> tuple[str, list[str]] | None:
    if any(char.isdigit() for char in row):
        return None
    for divider in "\t|;,":
        cells = _cells(row, divider)
        if sum(cell.lower() in labels or cell.lower() == "name" for cell in cells) >= 2:
            return divider, cells
    return None


def _cells(row: str, divider: str) -> list[str]:
    cells, quoted = [""], False
    for char in _EMPHASIS.sub("", row):
        if char == '"' and divider in ",;":
            quoted = not quoted
        elif char == divider and not quoted:
            cells.append("")
        else:
            cells[-1] += char
    return [cell.strip() for cell in cells]


def _row_as_lines(header: list[str], cells: list[str], labels: Collection[str]) -> Iterator[str]:
    filled = [(title, cell) for title, cell in zip([*header, *[""] * len(cells)], cells, strict=False) if cell]
    others = [(title, cell) for title, cell in filled if title.lower() not in labels]
    others.sort(key=lambda column: column[0].lower() != "name")
    yield from (f"# {name}" for _, name in others[:1])
    yield ", ".join(f"{title}: {cell}" for title, cell in filled if title.lower() in labels)
    yield from (f"{title}: {cell}" if title else cell for title, cell in others[1:])
