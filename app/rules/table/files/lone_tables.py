"""A text that holds nothing but a random table, and perhaps its title."""

from app.rules.core.errors import Refusal
from app.rules.core.words import excerpt
from app.rules.table.files.pieces import Piece, blamed_on
from app.rules.table.prep.random_tables import RandomTable
from app.rules.text.finding.captions import name_from, name_of_part
from app.rules.text.finding.leaves import words_of
from app.rules.text.finding.tables import is_random
from app.rules.text.tables.lines import Numbered, by_their_numbers, tidy_lines
from app.rules.text.tables.pipes import dice_named_in, is_pipe_table, printed_in
from app.rules.text.tables.reading import LONGEST_TEXT, MOST_ROWS, as_lines, settled

_OF_A_SPREADSHEET = {"table", "table name", "dice"}


def tables_alone(text: str, name: str) -> list[Piece]:
    """Nothing, if the text is anything else. Each titled column of results is a table."""
    if len(text) > LONGEST_TEXT:
        return []
    lines = tidy_lines(text)
    has_title = len(lines) > 2 and "|" not in lines[0] and not lines[0].lstrip("*-–−")[:1].isdigit()
    title = words_of(lines.pop(0).lstrip("#> ")) if has_title else ""
    if len(title) > 80 or len(lines) > MOST_ROWS + 3 or "\t" in text:
        return []
    if not is_pipe_table(lines):
        numbered = _numbered(lines) if "," not in title else []
        return [_piece(name_from([title, name]), numbered, dice_named_in(title))] if numbered else []
    header = {cell.strip().lower() for cell in lines[0].split("|")}
    if header & _OF_A_SPREADSHEET and "result" in header:
        return []
    pieces = []
    for part in filter(is_random, printed_in(lines)):
        named_dice = part.dice or dice_named_in(title)
        if part.occasion:
            pieces.append(_piece(name_of_part(name_from([title, name]), part.occasion), part.joined(), named_dice))
        elif len(part.titles) > 1 and all(part.titles) and "result" not in header:
            pieces += [_piece(excerpt(each, 80), part.column(at), named_dice) for at, each in enumerate(part.titles)]
        else:
            pieces.append(_piece(name_from([title, part.titles[0], name]), part.joined(), named_dice))
        if part.doubt:
            pieces[-1] = pieces[-1].model_copy(update={"doubts": (part.doubt,)})
    return pieces


def _numbered(lines: list[str]) -> Numbered:
    try:
        return by_their_numbers(lines) if len(lines) > 1 else []
    except Refusal:
        return []


def _piece(name: str, numbered: Numbered, named_dice: str | None) -> Piece:
    with blamed_on(f"The table “{name}”"):
        rows = as_lines(settled(numbered, named_dice).rows)
        fields = RandomTable.fields_from({"name": name, "dice": named_dice, "rows": rows})
    return Piece(kind=RandomTable.kind, fields=fields)
