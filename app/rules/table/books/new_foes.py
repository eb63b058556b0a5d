"""A foe that a book only names, or prints with another game's stats, is made from its words."""

import re

from pydantic import SerializeAsAny

from app.rules.core.act import Act
from app.rules.core.action import Who, action, preview
from app.rules.core.audience import GM_ONLY, Viewer, require_gm
from app.rules.core.documents import Table
from app.rules.core.errors import Refusal
from app.rules.core.values import Value
from app.rules.core.words import capital, excerpt
from app.rules.table.books.cast import cast_of
from app.rules.table.books.correcting import Selected, correct, open_words
from app.rules.table.books.documents import Correction, Section
from app.rules.table.books.library import library_of
from app.rules.table.books.selections import paragraphs_in, span_of, words_before
from app.rules.table.effects.shared_verbs import FOE
from app.rules.table.hooks import Hooks
from app.rules.table.prep.bestiary import Sheet, creature_from
from app.rules.table.prep.dialect import dialect_at
from app.rules.table.steps.counts import count_before
from app.rules.table.steps.foe_phrases import MOST_AT_ONCE
from app.rules.table.steps.prose import Prose
from app.rules.table.usage import Step
from app.rules.text.finding.foes import another_games_stats_of
from app.rules.text.statblocks import read_blocks
from app.rules.text.statblocks.block import Block

_AFTER_A_NAME = re.compile(r"[\n:;,(]|\.(?:$|\n)| \S*\d")  # players are told a name, so no stats may stay in it
_LAST_WORD = re.compile(r"(?<!\S)(\S+) $")
_PLAIN_PLURAL = re.compile(r"(?<![esu])s$")  # “wolves” and “zombies” are left to the GM


class FoeDraft(Value):
    selected: Selected
    sheet: SerializeAsAny[Value]
    printed_stats: str  # for another game, wherever its book has them


@preview("new_foe")
def draft_foe(table: Table, viewer: Viewer, params: Selected, game: Hooks) -> FoeDraft:
    """The foe that some selected words name, with whatever stats they give it."""
    require_gm(viewer)
    dialect = dialect_at(game, table)
    library = library_of(table)
    params = _with_their_count(library.section(params.section), params)
    words = open_words(library.section(params.section), params.words)
    amount, rest = _counted(words.strip())
    name = _AFTER_A_NAME.split(rest)[0].strip()
    if amount not in ("", "1"):
        name = _PLAIN_PLURAL.sub("", name)
    block = next(read_blocks(words, dialect), None) or Block(capital(excerpt(name)))
    sections = library.sections_in(library.page_of(params.section).book)
    printed = (another_games_stats_of(block.name, section.text) for section in sections)
    return FoeDraft(selected=params, sheet=dialect.make_sheet(block), printed_stats=next(filter(None, printed), ""))


class NewFoe(Selected):
    sheet: Sheet


@action("button.foe", Who.GM)
def make_foe(act: Act, params: NewFoe) -> None:
    """Add a foe to a section's book, and make some words of it a button that brings on as many as they say."""
    creature = creature_from(act, params.sheet)
    creature.book = library_of(act.before).page_of(params.section).owner
    if any(other.key == creature.key for other in cast_of(act.before).owned_by(creature.book)):
        raise Refusal(f"There is already one called “{creature.name}”.")
    act.add(creature).check_room(act)
    selected = _with_their_count(library_of(act.before).section(params.section), params)
    amount, _ = _counted(selected.first_line.words)
    step = Step(do=FOE.name, name=creature.name, content=creature.id, amount=amount)
    correct(act, selected, Correction(**vars(selected.first_line), steps=(step,)))
    act.announce(f"The GM makes a foe: {creature.name}", to=GM_ONLY)


def _with_their_count(section: Section, selected: Selected) -> Selected:
    """A double tap selects only the “orcs” of “3 orcs”."""
    paragraphs = paragraphs_in(section)
    span = span_of(selected.first_line, paragraphs)
    word_before = _LAST_WORD.search(paragraphs[span.paragraph].text[: span.start]) if span else None
    if not (span and word_before):
        return selected
    words = f"{word_before[1]} {selected.words.strip()}"
    amount, _ = _counted(words)
    before = words_before(paragraphs, span.paragraph, word_before.start())
    return selected.model_copy(update={"words": words, "before": before}) if amount else selected


def _counted(words: str) -> tuple[str, str]:
    """The “2d4” and the “orcs” of “2d4 orcs”."""
    first, _, rest = words.partition(" ")
    count = count_before(Prose(words), len(first) + 1) if rest else None
    return (count.amount, rest) if count and count.is_within(MOST_AT_ONCE) else ("", words)
