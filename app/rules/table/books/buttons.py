"""The buttons of a passage: the GM's own corrections, then written links, then what is read from its words."""

from collections import Counter
from collections.abc import Iterator

from app.rules.core.documents import Table
from app.rules.core.matching import folded, same_name
from app.rules.core.values import Json, Value
from app.rules.core.words import capital
from app.rules.table.books.cast import cast_of
from app.rules.table.books.documents import Book, Correction, Page, Section
from app.rules.table.books.entrances import Mention
from app.rules.table.books.library import Place, library_of
from app.rules.table.books.links import Links
from app.rules.table.books.rooms import rooms_in
from app.rules.table.books.selections import Span, paragraphs_in, span_of
from app.rules.table.books.treasure import Taken, Treasure, is_treasure, mark_of
from app.rules.table.effects.shared_verbs import FOE, LOOT, TABLE
from app.rules.table.figures import Figure
from app.rules.table.hooks import Hooks
from app.rules.table.labels import labels_of
from app.rules.table.prep.bestiary import Creature
from app.rules.table.prep.printed import Printed
from app.rules.table.prep.random_tables import RandomTable
from app.rules.table.steps.reading import Found, PhraseReader
from app.rules.table.steps.running import in_words, needs_target
from app.rules.table.usage import Step, Steps, as_params
from app.rules.text.tree import Link, Paragraph, paragraphs_of

KIND_NAMED_BY: dict[str, type[Printed]] = {FOE.name: Creature, TABLE.name: RandomTable}  # each of these verbs


class PhraseButton(Value):
    """It covers a paragraph's words from `start` to `end`."""

    start: int
    end: int
    label: str
    steps: tuple[Step, ...] = ()
    summary: str = ""
    needs_target: bool = False
    leads_to: Place | None = None
    foe: Mention | None = None  # whom it would bring on
    treasure: Treasure | None = None  # what it would take from a page
    is_taken: bool = False

    @property
    def params(self) -> Json:
        """Of `steps.run`, but for its targets."""
        return as_params(self.steps)


class Passage(Value):
    text: str  # Markdown
    buttons: tuple[tuple[PhraseButton, ...], ...]  # for each paragraph, list item or cell


class ButtonFinder:
    """For the text of one book or note. It must be shown each section's passages in order."""

    def __init__(self, game: Hooks, table: Table, owner: str, page: Page | None = None) -> None:
        self._game = game
        self._table = table
        self._words = game.words(table)
        self._library = library_of(table)
        self._cast = cast_of(table)
        self._in_the_scene = {folded(figure.name) for figure in table.all(Figure) if not figure.is_character}
        self._offered: set[str] = set()  # the foes that have a button further up the section
        self._section: Section | None = None
        self._corrections: dict[int, list[tuple[Span, Correction]]] = {}
        self._paragraphs_read = 0
        self._place = self._marked_as = ""
        self._met = Counter[tuple[str, str, str, str]]()
        gear = tuple(ware.name for ware in game.inventory.wares(table))
        self.scope = self._cast.scope(owner, gear, is_a_book=table.find(Book, owner) is not None)
        self.links = Links(self._library, page or next(iter(self._library.shelves.get(owner, ())), None))
        self.reader = PhraseReader(game, self._words, self.scope.names, labels_of(table).money)

    def turn_to(self, section: Section) -> None:
        self._section = section
        self._place, self._marked_as = section.id, section.marked_as or section.id
        self._paragraphs_read = 0
        self._offered = set()
        self._corrections = {}
        paragraphs = paragraphs_in(section) if section.corrections else []
        for correction in section.corrections:
            if span := span_of(correction, paragraphs):
                self._corrections.setdefault(span.paragraph, []).append((span, correction))

    def result_of(self, table: RandomTable, nth: int, text: str) -> Passage:
        self._place, self._marked_as = table.id, f"roll {nth}"
        self._offered = set()
        return self.passage(text)

    def passage(self, text: str) -> Passage:
        return Passage(text=text, buttons=tuple(self._buttons_in(paragraph) for paragraph in paragraphs_of(text)))

    def _buttons_in(self, paragraph: Paragraph) -> tuple[PhraseButton, ...]:
        is_covered = bytearray(len(paragraph.text))
        kept = []
        for button in self._candidates(paragraph):
            if button.start < button.end and not any(is_covered[button.start : button.end]):
                is_covered[button.start : button.end] = b"\1" * (button.end - button.start)
                if button.steps or button.leads_to:
                    kept.append(button)
        self._paragraphs_read += 1
        self._offered |= {folded(button.steps[0].name) for button in kept if button.foe}
        return tuple(self._with_treasure(button) for button in sorted(kept, key=lambda button: button.start))

    def _candidates(self, paragraph: Paragraph) -> Iterator[PhraseButton]:
        """Where two overlap, the first wins, even if it does nothing."""
        text = paragraph.text
        for span, correction in reversed(self._corrections.get(self._paragraphs_read, [])):
            if correction.steps:
                yield self._doing(text, Found(span.start, span.end, correction.steps))
            else:
                yield _leading(text, span.start, span.end, self._library.place(correction.leads_to))
        yield from (self._written_link(text, link) for link in paragraph.links)
        if paragraph.is_a_title:
            if foe := self.reader.in_heading(text):
                yield self._doing(text, foe)
            return
        for start, end, room in rooms_in(text, self.links, self._section) if self._section else ():
            yield _leading(text, start, end, self._library.place(room.id))
        for found in self._phrases_in(paragraph):
            if self._is_news(found.steps[0], paragraph):
                yield self._doing(text, found)

    def _phrases_in(self, paragraph: Paragraph) -> Iterator[Found]:
        """Each comment is read apart, so that none of its words gets into the name of some loot."""
        for letters in (paragraph.open_letters(), *paragraph.asides):
            words = "".join(paragraph.text[at] for at in letters)
            for start, end, steps in self.reader.in_prose(words, paragraph.column):
                yield Found(letters[start], letters[end - 1] + 1, steps)

    def _is_news(self, step: Step, paragraph: Paragraph) -> bool:
        """A bare name most likely speaks of someone who has been met already. A table's rows each stand alone."""
        if step.do != FOE.name or step.amount:
            return True
        name = folded(step.name)
        return name not in self._in_the_scene and (bool(paragraph.column) or name not in self._offered)

    def _written_link(self, text: str, link: Link) -> PhraseButton:
        """A foe or a table comes before the page that describes it."""
        may_name_one = "#" not in link.target and ".md" not in link.target
        found = self.reader.linked(text, link.start, link.end, link.target.rpartition("/")[2]) if may_name_one else None
        place = self.links.place_of(link.target)
        if found and not (place and found.steps[0].do == LOOT.name):
            return self._doing(text, found)
        return _leading(text, link.start, link.end, place)

    def _doing(self, text: str, found: Found) -> PhraseButton:
        steps = self.with_ids(found.steps)
        first = steps[0]
        is_an_entrance = first.do == FOE.name and first.content and len(steps) == 1
        return PhraseButton(
            start=found.start,
            end=found.end,
            label=text[found.start : found.end],
            steps=steps,
            summary=self.summary_of(steps),
            needs_target=needs_target(self._game, steps),
            foe=Mention(foe=first.content, amount=first.amount) if is_an_entrance else None,
        )

    def summary_of(self, steps: Steps) -> str:
        return capital(in_words(self._game, self._words, steps))

    def with_ids(self, steps: Steps) -> Steps:
        """So that wherever they are sent from, they mean this book's foe or table."""
        pieces = ((step, self._piece_meant(step)) for step in steps)
        return tuple(step.model_copy(update={"content": it.id, "name": it.name}) if it else step for step, it in pieces)

    def _piece_meant(self, step: Step) -> Printed | None:
        """Of two rats in one book, the one that is printed here."""
        if step.do not in KIND_NAMED_BY or step.content:
            return self._table.find(Printed, step.content)
        kind = KIND_NAMED_BY[step.do].kind
        here = self._cast.printed_in(self._section.id) if self._section else []
        printed = (each for each in here if each.kind == kind and same_name(each.printed_as, step.name))
        return next(printed, None) or self.scope.called(kind, step.name)

    def _with_treasure(self, button: PhraseButton) -> PhraseButton:
        if not is_treasure(button.steps):
            return button
        step = button.steps[0]
        self._met[key := (self._marked_as, step.do, step.name, step.amount)] += 1
        treasure = Treasure(place=self._place, steps=button.steps, mark=mark_of(self._marked_as, self._met[key], step))
        is_taken = self._table.find(Taken, treasure.mark) is not None
        return button.model_copy(update={"treasure": treasure, "is_taken": is_taken})


def _leading(text: str, start: int, end: int, place: Place | None) -> PhraseButton:
    return PhraseButton(start=start, end=end, label=text[start:end], leads_to=place)
