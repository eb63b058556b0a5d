"""Text from a PDF marks no headings. They are told by their shape, and rooms by their numbers."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from app.rules.text.asides import MARK, masked
from app.rules.text.finding.captions import dice_to_roll, sounds_looked_up, sounds_random
from app.rules.text.finding.leaves import words_of
from app.rules.text.parser import block_tokens
from app.rules.text.tables.lines import opening_numbers

LONGEST_TITLE = 8  # words
LONGEST_ROW = 4  # lines
LONGEST_SKIP = 3  # from the number of one room to the next
LEAST_SORTED = 7  # fewer titles may be in order by chance
MOST_OPEN_RUNS = 8

_STATS = re.compile(r"\d{1,3} ?(?:hp|str|dex|wil|ctrl|armou?r)\b|\b(?:hp|health):? ?\d", re.IGNORECASE)
_OPENS_A_TITLE = re.compile(r"(?:\d{1,3}[.):] |\d?d\d+ )?[^\W\d_a-z]")
_BREAKS_OFF = re.compile(r"(?:[.,;:!?”\"'-]| (?:an?|the|and|or|but|of|to|with|from|by|at|for|is|are|its|their|that))$")
_ENDS_A_SENTENCE = re.compile(r"[.!?)][”\"']?$")
_LISTED = re.compile(r"\d{1,3}[.):] ")
_ROOM = re.compile(
    r"(?P<series>(?i:room|area|location) [A-Z]?|[A-Z]?)(?P<number>\d{1,3})(?P<stop>[.):])?[ \t]+(?:[-–—] )?"
    r"(?P<text>[“\"]?[^\W\d_a-z].*)"
)
_FIRST_SENTENCE = re.compile(r"(?P<title>[^.:!?]{1,60})(?:[.:](?: +|$))(?P<rest>.*)")
_SMALL_WORDS = {"a", "an", "the", "of", "and", "in", "on", "to", "at", "for"}


def with_headings(text: str) -> str:
    """As Markdown, with all of its words."""
    whole = masked(text)
    lines = whole.text.split("\n")
    left_alone = {*_fenced(whole.text), *_rows_of_tables(lines)}
    rooms = _rooms(lines, left_alone)
    marked = []
    for at, (above, line, below) in enumerate(zip(["", *lines], lines, [*lines[1:], ""], strict=False)):
        if at in rooms:
            marked.append(_as_a_room(rooms[at], below))
        elif at not in left_alone and _is_a_heading(above, line, below):
            marked.append(f"## {line}")
        else:
            marked.append(line)
    return whole.restored("\n".join(marked))


def _fenced(text: str) -> Iterator[int]:
    for token in block_tokens(text) if "```" in text or "~~~" in text else ():
        if token.type == "fence" and token.map:
            yield from range(*token.map)


def _rows_of_tables(lines: list[str]) -> Iterator[int]:
    """The numbered lines under a caption such as “d6 Rumours”, as far as its die goes."""
    caption = ""
    wanted = most = last_row = 0
    for at, line in enumerate(lines):
        numbers = opening_numbers(line.strip())
        if numbers and numbers.span.low == 1 and (rows := _rows_announced_by(caption)):
            wanted, most, last_row = 1, rows, at
        if numbers and numbers.span.low == wanted <= most and at <= last_row + LONGEST_ROW:
            yield from range(last_row, at + 1)
            wanted = (numbers.span.high or most) + 1
            last_row = at
        caption = line.strip() or caption


def _rows_announced_by(caption: str) -> int:
    if notation := dice_to_roll(caption):
        return int(notation.rpartition("d")[2])
    is_a_title = _is_title_shaped(caption.rstrip(":"))
    return 100 if is_a_title and (sounds_random(caption) or sounds_looked_up(caption)) else 0


def _rooms(lines: list[str], left_alone: set[int]) -> dict[int, re.Match[str]]:
    """Lines whose numbers count upwards, if most have more to say than an item of a list has."""
    runs: list[dict[int, re.Match[str]]] = []
    for at, line in enumerate(lines):
        room = None if at in left_alone or _STATS.match(line) else _ROOM.fullmatch(line.rstrip())
        if room is None:
            continue
        if run := _run_continued_by(room, runs[-MOST_OPEN_RUNS:]):
            run[at] = room
        elif int(room["number"]) <= 1 or _is_plainly_a_key(room):
            runs.append({at: room})
    return {at: room for run in runs if _are_rooms(run, lines) for at, room in run.items()}


def _run_continued_by(room: re.Match[str], runs: list[dict[int, re.Match[str]]]) -> dict[int, re.Match[str]] | None:
    """A list inside a room does not end the count of rooms, and neither does a number that was left out."""
    for step in range(1, LONGEST_SKIP + 1 if _is_plainly_a_key(room) else 2):
        for run in reversed(runs):
            last = run[next(reversed(run))]
            is_alike = last["series"] == room["series"] and (step == 1 or last["stop"] == room["stop"])
            if is_alike and int(last["number"]) + step == int(room["number"]):
                return run
    return None


def _is_plainly_a_key(room: re.Match[str]) -> bool:
    """A bare number may as well count something, as in “4 Goblins wait here”."""
    return bool(room["series"] or room["stop"])


def _are_rooms(run: dict[int, re.Match[str]], lines: list[str]) -> bool:
    if len(run) < 3 and int(next(iter(run.values()))["number"]) > 1:  # wrapped lines can begin so by chance
        return False
    if is_alphabetical([room["text"] for room in run.values()]):
        return False
    bodies = [" ".join([run[at]["text"], *lines[at + 1 : end]]) for at, end in pairwise(run)]
    has_own_lines = [any(map(_opens_a_passage, lines[at + 1 : end])) for at, end in pairwise(run)]
    long = [own or len(re.findall(r"[.!?](?: |$)", body)) > 1 for own, body in zip(has_own_lines, bodies, strict=True)]
    return sum(long) > len(long) / 2


def is_alphabetical(titles: Sequence[str]) -> bool:
    """As spells are, and rooms are not."""
    rises = [first.casefold() < second.casefold() for first, second in pairwise(titles)]
    return len(rises) >= LEAST_SORTED and sum(rises) >= 0.9 * len(rises)


def _opens_a_passage(line: str) -> bool:
    return bool(line.strip()) and not _goes_on(line)


def _as_a_room(room: re.Match[str], below: str) -> str:
    """Its first sentence is its title, if that is short."""
    key = room.string[: room.end("number")]
    if _is_title_shaped(room["text"]) and not _goes_on(below):
        return f"## {key}. {room['text']}"
    sentence = _FIRST_SENTENCE.fullmatch(room["text"])
    if sentence and len(sentence["title"].split()) <= LONGEST_TITLE:
        return f"## {key}. {sentence['title']}\n{sentence['rest']}".rstrip()
    return f"## {key}\n{room['text']}"


def _is_a_heading(above: str, line: str, below: str) -> bool:
    if not _is_title_shaped(line) or (_LISTED.match(line) and (_LISTED.match(below) or _LISTED.match(above))):
        return False
    is_capitalised = not any(word[0].islower() for word in line.split() if word not in _SMALL_WORDS)
    if not MARK.sub("", above).strip():
        return not _goes_on(below) or (is_capitalised and len(line.split()) > 1)
    # A PDF often loses its blank lines, so here only the capitals tell it from a wrapped line.
    opens_a_passage = bool(below.strip()) and not _goes_on(below) and not _is_title_shaped(below)
    return (
        is_capitalised and bool(_ENDS_A_SENTENCE.search(above.rstrip())) and opens_a_passage and not dice_to_roll(line)
    )


def _is_title_shaped(line: str) -> bool:
    if not 0 < len(line) <= 100 or line[0] in " \t|>-•![" or line.startswith("* ") or _STATS.search(line):
        return False
    words = words_of(MARK.sub("", line))
    is_short = len(words) <= 60 and len(words.split()) <= LONGEST_TITLE
    has_a_full_stop = re.search(r"[a-z]{3}[.!?] ", words)
    return is_short and bool(_OPENS_A_TITLE.match(words)) and not (_BREAKS_OFF.search(words) or has_a_full_stop)


def _goes_on(below: str) -> bool:
    return below.lstrip()[:1].islower() and not re.match(r"d\d", below.lstrip())
