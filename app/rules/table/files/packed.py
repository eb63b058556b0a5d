"""Pages, encounters and the origins of foes as a file carries them: by name, since ids do not travel."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Annotated

from pydantic import Field

from app.rules.core.act import Act
from app.rules.core.documents import Table
from app.rules.core.matching import called, fingerprint
from app.rules.core.values import MAX_LIST, Json, Line, Name, Value, Whole
from app.rules.table.books.cast import numbered
from app.rules.table.books.documents import PageText, Section
from app.rules.table.books.library import library_of
from app.rules.table.content import Content, named
from app.rules.table.emblems.catalogue import EmblemName
from app.rules.table.files.packed_maps import packed_maps
from app.rules.table.files.pieces import Origin
from app.rules.table.prep.bestiary import Creature
from app.rules.table.prep.encounters import Encounter, EncounterFields, check_groups
from app.rules.table.prep.printed import Printed
from app.rules.text.sections import joined

MOST_PAGES = 5_000


class PackedPage(Value):
    title: Name
    text: PageText = ""
    adventure: Annotated[Line, Field(description="The title of its book. Without one, it is a note.")] = ""
    folder: Line = ""
    emblem: Annotated[EmblemName | None, Field(description="Of its book, on that book's first page.")] = None


class PackedGroup(Value):
    foe: Annotated[Name, Field(description="Its name in the pack or in the campaign's bestiary.")]
    adventure: Annotated[Line, Field(description="The book in the pack that owns it.")] = ""
    count: Annotated[Whole, Field(ge=1, le=30)] = 1
    hidden: bool = False


class PackedEncounter(Value):
    name: Name
    groups: Annotated[tuple[PackedGroup, ...], Field(max_length=12)]
    reminder: Line = ""


def encounter_fields(act: Act, packed: PackedEncounter, books: Mapping[str, str]) -> Json:
    """`books` are the ids of those that were imported with it, by their titles in the file."""
    creatures = act.all(Creature)

    def meant(group: PackedGroup) -> Creature:
        its_own = [each for each in creatures if each.book == books.get(group.adventure, "")]
        return next(iter(called(its_own, group.foe)), None) or named(creatures, group.foe, "foe")

    groups = [{"creature": meant(group).id, "count": group.count, "hidden": group.hidden} for group in packed.groups]
    fields = EncounterFields.model_validate({"name": packed.name, "groups": groups, "reminder": packed.reminder})
    check_groups(act, fields.groups)
    return fields.model_dump()


class Packer:
    """Namesakes are numbered, since a file could not tell them apart."""

    def __init__(self, table: Table) -> None:
        self._table = table
        self._library = library_of(table)
        self._titles = _told_apart((book.id, "", book.title) for book in reversed(self._library.books))
        printed = table.all(Printed)
        self._names = _told_apart((it.id, f"{it.kind} {self._titles.get(it.book, '')}", it.name) for it in printed)

    def pages(self) -> Iterator[Json]:
        """Notes and then the oldest book first, so that they stand in the same order wherever they are imported."""
        emblems = {book.id: book.emblem for book in self._library.books}
        for book in ("", *self._titles):
            for number, page in enumerate(self._library.shelves[book]):
                text = joined(self._library.sections_of(page))
                packed = PackedPage(
                    title=page.title,
                    text=text,
                    adventure=self._titles.get(book, ""),
                    folder=page.folder,
                    emblem=emblems.get(book) if number == 0 else None,
                )
                yield packed.model_dump(exclude_defaults=True)

    def item(self, content: Content) -> Json:
        if not isinstance(content, Printed):
            return content.as_item()
        sections = filter(None, (self._table.find(Section, each) for each in content.sections))
        marks = tuple(dict.fromkeys(fingerprint(section.text) for section in sections))[:MAX_LIST]
        origin = Origin(
            adventure=self._titles.get(content.book, ""),
            printed_as=content.printed_as if marks else "",
            printed_in=marks,
        )
        return (
            content.as_item()
            | {"name": self._names[content.id]}
            | origin.model_dump(mode="json", exclude_defaults=True)
        )

    def maps(self) -> Iterator[Json]:
        return (each.model_dump(mode="json", exclude_defaults=True) for each in packed_maps(self._table, self._titles))

    def encounters(self) -> Iterator[Json]:
        for encounter in self._table.all(Encounter):
            groups = tuple(
                PackedGroup(
                    foe=self._names[foe.id], adventure=self._titles.get(foe.book, ""), count=it.count, hidden=it.hidden
                )
                for it in encounter.groups
                if (foe := self._table.find(Creature, it.creature))
            )
            if groups:
                packed = PackedEncounter(name=encounter.name, groups=groups, reminder=encounter.reminder)
                yield packed.model_dump(mode="json", exclude_defaults=True)


def _told_apart(things: Iterable[tuple[str, str, str]]) -> dict[str, str]:
    """From the id, group and name of each, a name by id that is its own within its group."""
    taken: set[tuple[str, str]] = set()
    names = {}
    for its_id, group, name in things:
        names[its_id] = next(each for each in numbered(name) if (group, each.casefold()) not in taken)
        taken.add((group, names[its_id].casefold()))
    return names
