"""From a page's headings, lists and tables to the fields of each background."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from app.rules.core.errors import Malformed
from app.rules.core.values import Json
from app.rules.core.words import excerpt
from app.rules.stress.files.backgrounds.results import is_about_a_creature, money_in, result_of
from app.rules.stress.prep.backgrounds import LONGEST_THING, MOST_RESULTS, Background
from app.rules.table.files.pieces import Pasted, Piece, blamed_on
from app.rules.text.finding.leaves import Leaf, leaves_of, words_of
from app.rules.text.secrets import without_secrets
from app.rules.text.tables.lines import tidy_lines
from app.rules.text.tables.numbers import span_in_cell
from app.rules.text.tables.pipes import Cells, dice_named_in, rows_of

LONGEST_TEXT = 500_000

_GEAR = re.compile(r"starting\s+(?:gear|equipment):?", re.IGNORECASE)
_NAMES = re.compile(r"(?:sample |suggested )?names:?", re.IGNORECASE)
_QUESTION = re.compile(r"(?P<question>.{1,200}?)[ (]*(?:roll (?:an? )?)?\d?d\d{1,2}\)?[.:]?", re.IGNORECASE)
# Several files that are pasted one after another have theirs in the middle.
_FRONT_MATTER = re.compile(r"^---[ \t]*\n(?:\w+:.*\n){1,20}---[ \t]*$", re.MULTILINE)
_NUMBERED = re.compile(r"\**(\d{1,2}(?:[-–]\d{1,2})?)[.):]?\**[.):]?\s+(.+)")


@dataclass
class _Page:
    title: str
    about: list[Leaf] = field(default_factory=list)
    names: list[Leaf] = field(default_factory=list)
    gear: list[Leaf] = field(default_factory=list)
    tables: list[tuple[str, list[Leaf]]] = field(default_factory=list)  # each under its heading

    @property
    def is_a_background(self) -> bool:
        return bool(self.title and self.gear and (self.names or any("?" in heading for heading, _ in self.tables)))


def backgrounds_in(text: str) -> Pasted:
    if len(text) > LONGEST_TEXT or not _GEAR.search(text):
        return Pasted()
    pages = _pages(without_secrets(_FRONT_MATTER.sub("", text.replace("\u00a0", " "))))
    pieces = []
    for page in (page for page in pages if page.is_a_background):
        where = f"The background “{page.title}”"
        with blamed_on(where):
            pieces.append(Piece(kind=Background.kind, fields=_fields(page), where=where, doubts=tuple(_doubts(page))))
    is_all = all(page.is_a_background or not (page.about or page.gear or page.tables) for page in pages)
    return Pasted(tuple(pieces), is_the_whole_text=is_all)


def _pages(text: str) -> list[_Page]:
    """A text that is copied from a web page marks no headings, so each is known by its words."""
    pages = [_Page("")]
    part = pages[-1].about
    for at, leaf in enumerate(leaves_of(text)):
        words = leaf.words if leaf.kind != "table" and not leaf.marker else ""
        if _NAMES.fullmatch(words):
            part = pages[-1].names
        elif _GEAR.fullmatch(words):
            part = pages[-1].gear
        elif pages[-1].gear and _opens_a_table(leaf, words):
            part = []
            pages[-1].tables.append((words, part))
        elif leaf.kind == "heading" or at == 0:
            pages.append(_Page(excerpt(words, 80)))
            part = pages[-1].about
        else:
            part.append(leaf)
    return pages


def _opens_a_table(leaf: Leaf, words: str) -> bool:
    if leaf.kind == "heading":
        return "?" in words or bool(dice_named_in(words))
    return "?" in words and bool(_QUESTION.fullmatch(words)) and not _NUMBERED.match(words)


def _fields(page: _Page) -> Json:
    things = list(_things(page.gear))
    purse = next((thing for thing in things if money_in(thing)), "")
    return {
        "name": page.title,
        "text": excerpt(" ".join(leaf.words for leaf in page.about if leaf.kind == "line"), 2_000),
        "names": ",".join(leaf.words.rstrip(".") for leaf in page.names),
        "money": money_in(purse),
        "gear": [excerpt(thing, LONGEST_THING) for thing in things if thing is not purse],
        "tables": [_table(heading, rows) for heading, leaves in page.tables if (rows := _rows(leaves))],
    }


def _things(leaves: list[Leaf]) -> list[str]:
    lines: list[str] = []
    for leaf in leaves:
        if leaf.runs_on and leaf.depth and not leaf.marker and lines:
            lines[-1] += f" {leaf.text}"
        elif leaf.kind == "line":
            lines.append(leaf.text)
    return list(filter(None, map(words_of, lines)))


def _table(heading: str, rows: list[Cells]) -> Json:
    asked = _QUESTION.fullmatch(heading)
    return {"question": asked["question"] if asked else excerpt(heading, 200), "results": list(map(result_of, rows))}


def _rows(leaves: list[Leaf]) -> list[Cells]:
    """One for each face of the die, without its number."""
    rows: list[Cells] = []
    for number, *cells in _cells(leaves):
        span = span_in_cell(number)
        if span is None or not any(cells):
            continue
        if span.low != len(rows) + 1 or span.high is None or span.high > MOST_RESULTS:
            raise Malformed(
                f"The row “{excerpt(number)}” is out of step. Number a table’s rows from 1, to at most {MOST_RESULTS}."
            )
        rows += [list(filter(None, cells))] * (span.high - span.low + 1)
    return rows


def _cells(leaves: list[Leaf]) -> list[Cells]:
    rows: list[Cells] = []
    for leaf in leaves:
        if leaf.kind == "table":
            rows += rows_of(tidy_lines(leaf.text))
        elif numbered := _NUMBERED.fullmatch(leaf.with_its_number):
            rows.append([numbered[1], *map(str.strip, numbered[2].split("\t"))])
        elif leaf.runs_on and rows:
            rows[-1][-1] += f" {leaf.text}"
    return rows


def _doubts(page: _Page) -> Iterator[str]:
    for heading, leaves in page.tables:
        rows = _rows(leaves)
        if not rows:
            yield f"no numbered rows were found under “{excerpt(heading)}”, so that table is left out."
            continue
        if (named := dice_named_in(heading)) and named != f"d{len(rows)}":
            yield f"“{excerpt(heading)}” has {len(rows)} rows, so it is rolled on a d{len(rows)}."
        if not any("**" in row[0] or len(row) > 1 for row in rows):
            yield f"nothing under “{excerpt(heading)}” is in bold, so it gives no gear. Add some in the Library."
    if any(is_about_a_creature(" ".join(row)) for _, leaves in page.tables for row in _rows(leaves)):
        yield "a creature in its tables goes in the character’s notes. Add it as an ally when it comes up."
