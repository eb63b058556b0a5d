"""Treasure that was taken stays taken when its words move: by a split, a join, an edit or a new version."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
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
    """Finds with the same words are paired in the order of reading."""
    after = apply(act.before, act.outcome().changes, act.game.kinds)
    wanted = {_first_word(it) for it in _finds_in(hooks(act), act.before, places) if it.mark in taken}
    removed = [each.id for each in act.before.all(Section) if act.is_removed(each.id)]
    earlier: dict[str, list[_Find]] = defaultdict(list)
    for old in _finds_in(hooks(act), act.before, _mentioning(act.before, [*rewritten, *removed], wanted)):
        earlier[old.words].append(old)
    later = list(_finds_in(hooks(act), after, _mentioning(after, rewritten, wanted)))
    stayed = {new for new in later if new in earlier[new.words]}
    arrivals = [new for new in later if new not in stayed]
    departures = {words: [old for old in finds if old not in stayed] for words, finds in earlier.items()}
    moves = [(departures[new.words].pop(0), new) for new in arrivals if departures[new.words]]
    for mark in taken & {find.mark for move in moves for find in move}:
        act.remove(act.get(Taken, mark))
    for old, new in moves:
        if old.mark in taken:
            act.add(Taken(id=new.mark, place=new.section))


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
