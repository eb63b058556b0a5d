"""The GM has the last word on buttons: any words can be made one, and any button can be changed or removed."""

import re
from collections.abc import Iterator
from typing import Annotated

from pydantic import Field

from app.rules.core.act import Act
from app.rules.core.action import Who, action, preview
from app.rules.core.audience import GM_ONLY, Viewer, require_gm
from app.rules.core.documents import Table
from app.rules.core.errors import Refusal
from app.rules.core.values import Json, Line, Name, Value
from app.rules.core.words import excerpt
from app.rules.table.books.buttons import KIND_NAMED_BY, ButtonFinder, PhraseButton
from app.rules.table.books.cast import cast_of, numbered
from app.rules.table.books.documents import Correction, Section, Selection
from app.rules.table.books.editing import ForSection
from app.rules.table.books.library import Place, library_of
from app.rules.table.books.pairing import likeness
from app.rules.table.books.selections import Span, paragraphs_in, span_of, without_asides, words_before
from app.rules.table.effects.shared_verbs import FOE, TABLE
from app.rules.table.hooks import Hooks, hooks
from app.rules.table.prep.bestiary import Creature
from app.rules.table.prep.random_tables import RandomTable, TableFields, table_from
from app.rules.table.steps.verbs import checked
from app.rules.table.usage import Step, Steps, as_params
from app.rules.text.tree import PLAIN, blocks_of

MOST_GUESSES = 3  # of foes, and of places


class Selected(ForSection, Selection):
    @property
    def first_line(self) -> Selection:
        """A button stands in one paragraph."""
        lines = (" ".join(line.split()) for line in self.words.split("\n"))
        return Selection(words=next(filter(None, lines), "?")[:200], before=self.before)


class SetButton(Selected, Correction):
    meaning: Annotated[Line, Field(description="In place of steps, a sentence that is read for them.")] = ""


@action("button.set", Who.GM)
def set_button(act: Act, params: SetButton) -> None:
    """Make some words of a section run steps, or lead to another section. With neither, they are no button."""
    page = library_of(act.before).page_of(params.section)
    finder = ButtonFinder(hooks(act), act.before, page.owner, page)
    steps = checked(act.game, act.words, finder.with_ids(params.steps or _steps_meant(finder, params.meaning)))
    for step in steps:
        if step.do in KIND_NAMED_BY and not act.find(KIND_NAMED_BY[step.do], step.content):
            raise Refusal(f"There is no {step.do} called “{step.name}” in this book or the campaign.")
    leads_to = act.get(Section, params.leads_to).id if params.leads_to and not steps else None
    correct(act, params, Correction(**vars(params.first_line), steps=steps, leads_to=leads_to))
    deed = "makes a button of" if steps or leads_to else "takes the button off"
    act.announce(f"The GM {deed} “{excerpt(params.words)}”", to=GM_ONLY)


def _steps_meant(finder: ButtonFinder, sentence: str) -> Steps:
    readings = finder.reader.in_prose(sentence)
    if sentence and not readings:
        raise Refusal("Nothing to do was found in that. Write it as a book would, with its dice or its number.")
    return readings[0].steps if readings else ()


@action("button.reset", Who.GM)
def reset_button(act: Act, params: Selected) -> None:
    """Let some words be read as Tableside would read them."""
    correct(act, params, None)
    act.announce(f"The GM puts “{excerpt(params.words)}” back as it was", to=GM_ONLY)


class NewTable(Selected):
    name: Name


@action("button.table", Who.GM)
def make_table(act: Act, params: NewTable) -> None:
    """Make a random table of some words, a row from each line or each part of a list, and a button that rolls it."""
    owner = library_of(act.before).page_of(params.section).owner
    taken = {piece.name.casefold() for piece in cast_of(act.before).owned_by(owner)}
    name = next(each for each in numbered(params.name) if each.casefold() not in taken)
    rows = rows_in(open_words(act.get(Section, params.section), params.words))
    table = table_from(TableFields(name=name, text="\n".join(rows)))
    table.id, table.book = act.new_id(), owner
    act.add(table).check_room(act)
    step = Step(do=TABLE.name, name=name, content=table.id)
    correct(act, params, Correction(**vars(params.first_line), steps=(step,)))
    act.announce(f"The GM makes a table: {name}", to=GM_ONLY)


def open_words(section: Section, words: str) -> str:
    """All of them, if the GM has selected nothing but a comment."""
    return without_asides(words, paragraphs_in(section)) or words


def rows_in(words: str) -> list[str]:
    """Lines, or else what semicolons or commas divide."""
    divider = next((each for each in "\n;," if each in words.strip()), "\n")
    rows = (
        words.split(divider) if divider == "\n" else re.split(rf"{divider}? or |{divider}(?: and )?", words.strip(" ."))
    )
    return [" ".join(row.split()) for row in rows if row.strip()]


def correct(act: Act, params: Selected, new: Correction | None) -> None:
    section = act.get(Section, params.section)
    span = _span(section, params)
    overlapped = _corrections_at(section, span)
    new = new and new.model_copy(update={"before": words_before(paragraphs_in(section), span.paragraph, span.start)})
    section.corrections = (*(each for each in section.corrections if each not in overlapped), *filter(None, [new]))


def _span(section: Section, params: Selected) -> Span:
    if span := span_of(params.first_line, paragraphs_in(section)):
        return span
    raise Refusal("Those words are not in this section, or not in one paragraph of it. Select them again.")


def _corrections_at(section: Section, span: Span) -> list[Correction]:
    paragraphs = paragraphs_in(section)
    return [each for each in section.corrections if (its := span_of(each, paragraphs)) and its.overlaps(span)]


class Choice(Value):
    label: str
    params: Json  # of `button.set`


class Named(Value):
    id: str
    name: str


class Choices(Value):
    selected: Selected
    button: PhraseButton | None  # which the words are now
    before_button: str  # as in a selection of just that button
    is_corrected: bool
    likely: tuple[Choice, ...]
    foes: tuple[Named, ...]
    tables: tuple[Named, ...]
    places: tuple[Place, ...]
    rows: int  # that a table made of them would have
    title: str


@preview("selection")
def what_words_could_be(table: Table, viewer: Viewer, params: Selected, game: Hooks) -> Choices:
    """What some selected words could be made into."""
    require_gm(viewer)
    library = library_of(table)
    screen = library.screen(params.section)
    section = library.section(params.section)
    span = _span(section, params)
    finder = ButtonFinder(game, table, screen.page.owner, screen.page)
    buttons = _buttons_of(finder, section)[span.paragraph]
    foes, tables = (
        [Named(id=it.id, name=it.name) for it in finder.scope.pieces if it.kind == kind.kind]
        for kind in (Creature, RandomTable)
    )
    pages = library.shelves[screen.page.book]
    places = [
        library.place(each.id) for page, each in library.everything(pages) if each.title or each.id == page.sections[0]
    ]
    others = [place for place in places if place and place.section != section.id]
    button = next((each for each in buttons if span.overlaps(Span(span.paragraph, each.start, each.end))), None)
    return Choices(
        selected=params,
        button=button,
        before_button=words_before(paragraphs_in(section), span.paragraph, button.start) if button else "",
        is_corrected=bool(_corrections_at(section, span)),
        likely=tuple(_likely(finder, open_words(section, params.first_line.words), foes, others)),
        foes=tuple(sorted(foes, key=lambda each: each.name)),
        tables=tuple(sorted(tables, key=lambda each: each.name)),
        places=tuple(others),
        rows=len(rows_in(params.words)),
        title=screen.title,
    )


def _buttons_of(finder: ButtonFinder, section: Section) -> list[tuple[PhraseButton, ...]]:
    finder.turn_to(section)
    passages = (finder.passage(block.text) for block in blocks_of(section.text) if block.kind != PLAIN)
    return [buttons for passage in passages for buttons in passage.buttons]


def _likely(finder: ButtonFinder, words: str, foes: list[Named], places: list[Place]) -> Iterator[Choice]:
    readings: dict[Steps, None] = dict.fromkeys(map(finder.with_ids, finder.reader.suggestions(words)))
    named = {step.content for steps in readings for step in steps}
    for foe in _most_like(words, {foe.id: foe.name for foe in foes if foe.id not in named}):
        readings = {finder.with_ids((Step(do=FOE.name, content=foe),)): None} | readings
    titles = {place.section: place.title for place in places}
    for section in _most_like(words, titles):
        yield Choice(label=f"Open {titles[section]}", params={"leads_to": section})
    said = set[str]()
    for steps in readings:
        label = finder.summary_of(steps)
        if label.casefold() not in said:
            said.add(label.casefold())
            yield Choice(label=label, params=as_params(steps))


def _most_like(words: str, names: dict[str, str]) -> list[str]:
    """The ids of those that share a word with them."""

    def stems(text: str) -> str:
        return " ".join(word.rstrip("s.,;:") for word in text.lower().split() if word not in ("the", "a", "an", "of"))

    scores = {key: likeness(stems(words), stems(name)) for key, name in names.items()}
    return sorted(filter(scores.__getitem__, scores), key=lambda key: -scores[key])[:MOST_GUESSES]
