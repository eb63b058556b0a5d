"""Treasure that was taken stays taken when its words move: by a split, a join, an edit or a new version."""

import re
from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from app.rules.core.act import Act
from app.rules.core.changes import apply
from app.rules.core.documents import Table
from app.rules.table.books.buttons import ButtonFinder
from app.rules.table.books.documents import Section
from app.rules.table.books.library import library_of
from app.rules.table.books.treasure import Taken
from app.rules.table.hooks import Hooks, hooks
from app.rules.text.tree import PLAIN, blocks_of, paragraphs_of


class _Find(NamedTuple):
    section: str
    mark: str
    words: str  # from its button to the end of the paragraph, whose opening a split may make into a heading


def follow_taken_treasure(act: Act) -> None:
    """After any action."""
    marks = {taken.id: taken.place for taken in act.before.all(Taken)}
    if not marks:
        return
    rewritten = [each.id for each in act.touched(Section) if _text_before(act, each.id) != each.text]
    places = [place for place in dict.fromkeys(marks.values()) if place in rewritten or act.is_removed(place)]
    if places and rewritten:
        _move_marks(act, set(marks), places, rewritten)
    for taken in act.before.all(Taken):
        if act.is_removed(taken.place):
            act.remove(taken)


def _text_before(act: Act, section_id: str) -> str | None:
    section = act.before.find(Section, section_id)
    return section.text if section else None


def _move_marks(act: Act, taken: set[str], places: list[str], rewritten: list[str]) -> None:
    after = apply(act.before, act.changes(), act.game.kinds)
    game = hooks(act)
    wanted = {_first_word(it) for it in _finds_in(game, act.before, places) if it.mark in taken}
    removed = [each.id for each in act.before.all(Section) if act.is_removed(each.id)]
    earlier = list(_finds_in(game, act.before, [*places, *_mentioning(act.before, [*rewritten, *removed], wanted)]))
    later = list(_finds_in(game, after, [*places, *_mentioning(after, rewritten, wanted)]))
    stayed = set(earlier) & set(later)
    departures, arrivals = ([find for find in finds if find not in stayed] for finds in (earlier, later))
    moves = _paired(departures, arrivals, lambda find: find.words)
    moves += _paired(departures, arrivals, _but_for_its_worth)
    for mark in taken & {find.mark for move in moves for find in move}:
        act.remove(act.get(Taken, mark))
    for old, new in moves:
        if old.mark in taken:
            act.add(Taken(id=new.mark, place=new.section))


def _paired(departures: list[_Find], arrivals: list[_Find], key: Callable[[_Find], str]) -> list[tuple[_Find, _Find]]:
    """In the order of reading. Those that are paired leave both lists."""
    pairs = []
    for old in [*departures]:
        if new := next((each for each in arrivals if key(each) == key(old)), None):
            departures.remove(old)
            arrivals.remove(new)
            pairs.append((old, new))
    return pairs


def _but_for_its_worth(find: _Find) -> str:
    """A corrected edition may change what a thing is worth."""
    return f"{find.section} {re.sub(r'[0-9]+', '0', find.words)}"


def _first_word(find: _Find) -> str:
    return find.words.split()[0]


def _mentioning(table: Table, section_ids: Iterable[str], words: set[str]) -> list[str]:
    """So that a new version of a long book is not all read for its buttons."""
    sections = filter(None, (table.find(Section, each) for each in section_ids))
    return [section.id for section in sections if any(word in section.text for word in words)]


def _finds_in(game: Hooks, table: Table, section_ids: list[str]) -> Iterator[_Find]:
    wanted = set(section_ids)
    for page, section in library_of(table).everything():
        if section.id not in wanted:
            continue
        finder = ButtonFinder(game, table, page.owner, page)
        finder.turn_to(section)
        for text in (block.text for block in blocks_of(section.text) if block.kind != PLAIN):
            for paragraph, buttons in zip(paragraphs_of(text), finder.passage(text).buttons, strict=True):
                for button in buttons:
                    if button.treasure:
                        yield _Find(section.id, button.treasure.mark, paragraph.text[button.start :].strip())
