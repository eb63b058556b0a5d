"""Foes and tables follow the text that they are printed in, as the GM writes it."""

from collections.abc import Iterator, Sequence

from app.rules.core.act import Act
from app.rules.core.audience import GM_ONLY
from app.rules.core.errors import Refusal, validated
from app.rules.core.matching import folded, same_name
from app.rules.core.values import Json
from app.rules.table.books.cast import Reading, cast_of, numbered, printed_in
from app.rules.table.books.documents import Page, Section
from app.rules.table.books.library import library_of
from app.rules.table.hooks import hooks
from app.rules.table.prep.bestiary import Creature
from app.rules.table.prep.dialect import dialect_at
from app.rules.table.prep.printed import CAMPAIGN, Printed
from app.rules.text.sections import headings_over

Source = tuple[str, tuple[str, ...]]  # a section's text, and the titles over it


def follow(act: Act, page: Page) -> None:
    """Only what the edit changed, so that other changes made in the Library stay."""
    old_page = act.before.find(Page, page.id)
    before = _sources(old_page, library_of(act.before).sections_of(old_page)) if old_page else {}
    now = _sources(page, [found for each in page.sections if (found := act.find(Section, each))])
    dialect = dialect_at(hooks(act), act)
    follower = _Follower(act, page.owner)
    for section, source in now.items():
        if source != before.get(section):
            old = list(printed_in(*before[section], dialect)) if section in before else []
            for was, reading in _with_what_each_was(old, list(printed_in(*source, dialect))):
                follower.take(section, was, reading)


def _sources(page: Page, sections: Sequence[Section]) -> dict[str, Source]:
    over = headings_over(sections, page.title)
    return {each.id: (each.text, titles) for each, titles in zip(sections, over, strict=True)}


def _with_what_each_was(old: list[Reading], new: list[Reading]) -> Iterator[tuple[Reading | None, Reading]]:
    """One that has a new name was the one whose name has gone."""
    names = {reading.name for reading in new}
    for reading in new:
        of_its_kind = [each for each in old if each.kind is reading.kind]
        namesakes = [each for each in of_its_kind if each.name == reading.name]
        was = next(iter(namesakes or [each for each in of_its_kind if each.name not in names]), None)
        if was:
            old.remove(was)
        yield was, reading


class _Follower:
    def __init__(self, act: Act, owner: str) -> None:
        self._act = act
        self._owner = owner
        self._cast = cast_of(act.before)
        self._ids = [piece.id for piece in self._cast.owned_by(owner)]

    def take(self, section: str, was: Reading | None, reading: Reading) -> None:
        if was and was.item == reading.item:
            return
        for doubt in reading.doubts:
            self._act.say(f"{reading.name}: {doubt}", to=GM_ONLY)
        try:
            new = self._made(reading) if reading.is_usable else None
            if new and was and (piece := self._printed_as(section, was)):
                self._change(piece, self._made(was) if was.is_usable else piece.model_copy(), new)
            elif new:
                self._add(section, new)
        except Refusal as trouble:
            self._act.say(f"{reading.name} stays in the text: {trouble}", to=GM_ONLY)

    def _made(self, reading: Reading) -> Printed:
        kind = self._act.game.kinds[reading.kind.kind]
        piece = validated(kind, {**reading.kind.fields_from(reading.item), "id": "new"})
        assert isinstance(piece, Printed)
        return piece

    def _printed_as(self, section: str, was: Reading) -> Printed | None:
        """What was imported before books owned anything is the campaign's, and is known only by its name."""
        here = (each for each in self._cast.printed_in(section) if each.printed_as == was.name)
        loose = (each for each in self._cast.owned_by(CAMPAIGN) if same_name(each.name, was.name) and not each.starter)
        found = next((each for each in (*here, *loose) if each.kind == was.kind.kind), None)
        return found and self._act.find(Printed, found.id)

    def _change(self, piece: Printed, old: Printed, new: Printed) -> None:
        name = self._free_name(new) if piece.name == old.name != new.name else piece.name
        changes = old.differences(new)
        if isinstance(piece, Creature) and isinstance(old, Creature) and isinstance(new, Creature):
            stats: Json = {field: it for field, it in vars(new.sheet).items() if it != vars(old.sheet)[field]}
            changes["sheet"] = validated(type(piece.sheet), vars(piece.sheet) | stats, self._act.words)
        elif changes.keys() - {"name"}:  # a table's dice, rows and text belong together
            changes = {field: getattr(new, field) for field in ("text", "chosen_dice", "dice", "rows")}
        for field, value in changes.items():
            setattr(piece, field, value)
        piece.call(name)
        piece.printed_as = new.name if piece.sections else ""
        self._act.say(f"{piece.name} changes with the text", to=GM_ONLY)

    def _add(self, section: str, new: Printed) -> None:
        """One that has only moved from another section is not added again."""
        twin = next((each for each in self._owned(new) if not each.differences(new)), None)
        if twin:
            twin.sections = (*twin.sections, section)
            return
        new.id, new.book, new.sections, new.printed_as = self._act.new_id(), self._owner, (section,), new.name
        new.call(self._free_name(new))
        self._ids.append(self._act.add(new).id)
        new.check_room(self._act)
        self._act.say(f"{new.name} is now in the Library", to=GM_ONLY)

    def _owned(self, like: Printed) -> list[Printed]:
        return [piece for each in self._ids if (piece := self._act.find(type(like), each))]

    def _free_name(self, new: Printed) -> str:
        taken = {folded(piece.name) for piece in self._owned(new)}
        return next(name for name in numbered(new.name) if folded(name) not in taken)
