"""Keyed rooms that are set as paragraphs get headings. They count upwards, as lists and tables also do."""

import re
from dataclasses import replace
from itertools import pairwise, takewhile
from string import ascii_uppercase
from typing import NamedTuple

from app.exchange.pdf.layout import Block, Span, Style, text_of
from app.exchange.pdf.paragraphs import KEY_PREFIX, NOT_A_SCORE, STATS
from app.rules.text.finding.headings import is_alphabetical
from app.rules.text.sections import key_in

KEY = re.compile(
    rf"[\[(#]?(?P<prefix>{KEY_PREFIX})(?P<number>\d{{1,4}}|[A-Z](?=[.):]))(?P<part>[a-z]?)"
    rf"(?P<stop>[.):\]]?)(?:\s+|$){NOT_A_SCORE}(?:[-–—|] )?"
)
_NUMBER_LAST = re.compile(r"(?P<name>[^\W\d][^.:()]{1,60}) [(\[](?P<key>[A-Z]?(?P<number>\d{1,3}))[)\]][.:]?(?:\s+|$)")
_TRAILING = re.compile(r"(?: (?:an?|the|and|or|of|to|in|into|on|at|by|for|from|with|is|are|has|have|its|their))+$")
_ROLLED = re.compile(r"\b1?d(\d{1,3})\b", re.IGNORECASE)
_OF_A_LIST = re.compile(
    r"\b(?:wandering|rumou?r|random|table|event|step|content|hook|effect|die"
    r"|item|spell|relic|potion|rule|encounter(?!\w* (?:key|area)))s?\b",
    re.IGNORECASE,
)
_LONGEST_TITLE = 60
_LEAST_TURNED = 4
_OPENING_WORDS = 6
_LONGEST_INNER_LIST = 6
_LONGEST_SKIP = 3
USUAL_SIDES = (4, 6, 8, 10, 12, 20)
_LIKE_A_ROOM = 140  # characters, on average


class _Form(NamedTuple):
    """What the keys of one run have in common."""

    series: str
    prefix: str
    stop: str
    is_bold: bool
    size: int


class _Key(NamedTuple):
    at: int
    number: int
    stands_out: bool
    form: _Form


def with_keyed_rooms(blocks: list[Block], body: Style) -> list[Block]:
    blocks = _with_numbers_first(blocks)
    runs = [run for run in _runs(blocks, body) if _are_rooms(run, blocks)]
    if any(len(run) > 4 and _is_marked(run) for run in runs):  # then the book has a way to mark its rooms
        runs = [run for run in runs if _is_marked(run) or run[-1].number not in USUAL_SIDES]
    runs = [run for run in runs if not any(_is_inside(run, other) for other in runs)]
    rooms = {key.at for run in runs for key in run}
    result: list[Block] = []
    for at, block in enumerate(blocks):
        if at in rooms and block.kind == "paragraph":
            result += _headed(block, body)
        elif at in rooms and block.kind == "heading" and not KEY.fullmatch(block.text):
            result.append(_plainly_keyed(block))
        elif result and _is_the_key_of(result[-1], block):
            number = result[-1].spans[0]._replace(text=f"{result[-1].text} ")
            result[-1] = _plainly_keyed(replace(block, spans=[number, *block.spans]))
        else:
            result.append(block)
    return result


def _is_the_key_of(number: Block, title: Block) -> bool:
    """“12” may stand on a line of its own, over its room's name. “Room 12” in larger type is the whole title."""
    is_a_title = " " in number.text and number.rank > title.rank
    return number.kind == title.kind == "heading" and bool(KEY.fullmatch(number.text)) and not is_a_title


def _with_numbers_first(blocks: list[Block]) -> list[Block]:
    """“Kitchen (3)” is a key, and not three of something, if it is one of a run that counts from the start."""
    runs: list[dict[int, Block]] = []
    for at, block in enumerate(blocks):
        title = block.spans if block.kind == "heading" else list(takewhile(lambda it: it.style.is_bold, block.spans))
        found = _NUMBER_LAST.match(block.text)
        if not found or len(text_of(title)) < len(found["name"]) or STATS.search(block.text[: found.end() + 20]):
            continue
        stop = "" if block.kind == "heading" else "."
        spans = [title[0]._replace(text=f"{found['key']}. {found['name']}{stop} ")]
        turned = replace(block, spans=spans + without_opening(block.spans, found.end()))
        if int(found["number"]) == 1:
            runs.append({at: turned})
        elif run := next((run for run in reversed(runs) if len(run) + 1 == int(found["number"])), None):
            run[at] = turned
    rooms = {at: block for run in runs if len(run) >= _LEAST_TURNED for at, block in run.items()}
    return [rooms.get(at, block) for at, block in enumerate(blocks)]


def _runs(blocks: list[Block], body: Style) -> list[list[_Key]]:
    """A list inside a room does not end the key's run."""
    runs: list[list[_Key]] = []
    for at, block in enumerate(blocks):
        found = KEY.match(block.text)
        if not found or (not found["stop"] and block.text[found.end() :][:1].islower()):
            continue
        stands_out = block.kind == "heading" or _stands_out(block.spans, body)
        opening = block.spans[0].style
        form = _Form(_series(found), found["prefix"], found["stop"], opening.is_bold, round(opening.size))
        key = _Key(at, _number(found), stands_out, form)
        steps = [
            (key.number - run[-1].number + bool(found["part"] and key.number == run[-1].number), run)
            for run in reversed(runs[-30:])
            if run[-1].form == form
        ]
        fitting = [(step, run) for step, run in steps if step > 0 and (step <= _LONGEST_SKIP or form.series == "hexes")]
        if fitting:
            _, best = min(
                fitting, key=lambda it: (it[0], _fills_its_die(it[1], blocks), it[1][-1].stands_out != stands_out)
            )
            best.append(key)
        else:
            runs.append([key])
    return runs


def _series(key: re.Match[str]) -> str:
    return "letters" if key["number"].isalpha() else "hexes" if len(key["number"]) == 4 else "numbers"


def _number(key: re.Match[str]) -> int:
    return ascii_uppercase.index(key["number"]) + 1 if key["number"].isalpha() else int(key["number"])


def _written(key: re.Match[str]) -> str:
    prefix = key["prefix"] or ("Hex " if _series(key) == "hexes" else "")
    return f"{prefix}{key['number']}{key['part']}. "


def are_in_step(room: Block, following: Block) -> bool:
    first, second = KEY.match(room.text), KEY.match(following.text)
    return bool(first and second and (_number(second) == _number(first) + 1 or _series(first) == "hexes"))


def skipped_between(room: Block, following: Block) -> int:
    """How many keys are missing. None are, if the count starts again or jumps far."""
    first, second = KEY.match(room.text), KEY.match(following.text)
    if not (first and second) or first["prefix"] != second["prefix"] or _series(first) == "hexes":
        return 0
    step = _number(second) - _number(first)
    return step - 1 if 1 < step <= _LONGEST_SKIP else 0


def _is_inside(run: list[_Key], other: list[_Key]) -> bool:
    """A short list, between one room and the next of a longer run."""
    is_short = len(run) <= _LONGEST_INNER_LIST and len(run) < len(other)
    return is_short and any(room.at < run[0].at and run[-1].at < following.at for room, following in pairwise(other))


def _stands_out(spans: list[Span], body: Style) -> bool:
    is_large = spans[0].style.size > 1.1 * body.size
    return is_large or any(span.style.is_bold for span in spans[:2]) or bool(_title(spans[1:]))


def _is_marked(run: list[_Key]) -> bool:
    return sum(key.stands_out for key in run) > 0.6 * len(run)


def _fills_its_die(run: list[_Key], blocks: list[Block]) -> bool:
    above = blocks[max(run[0].at - 2, 0) : run[0].at]
    return any(int(sides) == run[-1].number for block in above for sides in _ROLLED.findall(block.text))


def _is_captioned_as_a_list(run: list[_Key], blocks: list[Block]) -> bool:
    if _fills_its_die(run, blocks):
        return True
    above = blocks[max(run[0].at - 2, 0) : run[0].at]
    captions = [block for block in above if block.kind == "heading"][-1:] + above[-1:]
    return any(len(block.text) < _LONGEST_TITLE and _OF_A_LIST.search(block.text) for block in captions)


def _could_be_keys(run: list[_Key]) -> bool:
    """Letters may be initials, and four figures a year."""
    if run[0].form.series == "letters":
        return run[0].number == 1 and len(run) > 2
    return run[0].form.series != "hexes" or bool(run[0].form.prefix) or run[0].number < 1000


def _are_rooms(run: list[_Key], blocks: list[Block]) -> bool:
    if not _could_be_keys(run):
        return False
    if sum(blocks[key.at].kind == "heading" for key in run) >= len(run) / 2:
        return True
    texts = [KEY.sub("", blocks[key.at].text, count=1) for key in run]
    if len(run) < 2 or is_alphabetical(texts) or sum(text[:1].islower() for text in texts) > len(run) / 2:
        return False
    apart = sum(later.at > earlier.at + 1 for earlier, later in pairwise(run)) / (len(run) - 1)
    is_plain = not _is_marked(run) and apart < 0.9
    if (apart < 0.3 or is_plain) and _is_captioned_as_a_list(run, blocks):
        return False
    length = sum(len(block.text) for block in blocks[run[0].at : run[-1].at + 1]) / len(run)
    if _is_marked(run):
        return apart >= 0.3 or (len(run) > 2 and length > 0.4 * _LIKE_A_ROOM)
    return len(run) > 4 and (apart >= 0.5 or length > _LIKE_A_ROOM)


def _plainly_keyed(heading: Block) -> Block:
    """“B2 Cellar” and “[2] Cellar” are written as the rest of Tableside knows a key."""
    found = KEY.match(heading.text)
    if not found or key_in(heading.text):
        return heading
    number = heading.spans[0]._replace(text=_written(found))
    return replace(heading, spans=[number, *without_opening(heading.spans, found.end())])


def _headed(block: Block, body: Style) -> list[Block]:
    """A room with no title is called by its first words, which also stay in its text."""
    found = KEY.match(block.text)
    assert found
    rest = without_opening(block.spans, found.end())
    title = _title(rest) or _label(rest, is_alone=len(block.lines) == 1)
    words = text_of(title).rstrip(".:–—- ") or _first_words(text_of(rest))
    rest = rest[len(title) :]
    if title and (punctuation := re.match(r"[.:–—]\s*|- ", text_of(rest))):
        rest = without_opening(rest, punctuation.end())
    heading = Block("heading", block.page, [Span(_written(found) + words, body)], block.lines[:1])
    heading.rank = round(body.size) + 0.05
    return [heading, replace(block, spans=rest)] if rest else [heading]


def without_opening(spans: list[Span], length: int) -> list[Span]:
    for at, span in enumerate(spans):
        if length < len(span.text.rstrip()):
            return [span._replace(text=span.text[max(length, 0) :]), *spans[at + 1 :]]
        length -= len(span.text)
    return []


def _title(spans: list[Span]) -> list[Span]:
    """An opening in bold, italics or capitals, unless the sentence goes on after it."""
    title = list(takewhile(lambda span: span.style.is_bold, spans))
    title = title or list(takewhile(lambda span: span.style.is_italic, spans))
    if not title:
        title = list(takewhile(lambda span: span.text.isupper(), spans))
        if title and len(title[-1].text.strip()) == 1:  # the “A” of the next sentence
            title.pop()
    text = text_of(title)
    goes_on = re.match(r"[a-z,;]", text_of(spans[len(title) :])) and not text.endswith((".", ":"))
    is_a_sentence = sum(word.islower() for word in text.split()) >= _OPENING_WORDS
    return title if 2 < len(text) <= _LONGEST_TITLE and not (goes_on or is_a_sentence) else []


def _label(spans: list[Span], *, is_alone: bool) -> list[Span]:
    """A title in plain type: on a line of its own, or of a word or three, as in “Two benches. An orc…”."""
    if is_alone and len(spans) <= _OPENING_WORDS and text_of(spans)[-1:].isalpha():
        return spans
    for length, span in enumerate(spans[:-1][:3], 1):
        if re.fullmatch(r"\w{4,}[.:] ", span.text) and not re.search(r"[,;\"“]", text_of(spans[:length])):
            return spans[:length]
    return []


def _first_words(text: str) -> str:
    words = re.split(r"[.,;:!?](?:\s|$)| \(", re.sub('["“”]', "", text))[0].split()
    if len(words) <= _OPENING_WORDS + 1:
        return " ".join(words)
    return _TRAILING.sub("", " ".join(words[:_OPENING_WORDS])) + "…"
