"""The sheet in a character file."""

from collections.abc import Iterable, Mapping
from operator import not_
from typing import Annotated

from pydantic import Field

from app.rules.burn import piles
from app.rules.burn.prep.catalogue import Design
from app.rules.burn.sheet import MOST_CARDS, Card, Character, Effect, Face, Level
from app.rules.burn.terms import Attribute, BaseLevel, Strip, all_five, scores_in_words
from app.rules.core.act import Act
from app.rules.core.documents import Table
from app.rules.core.errors import validated
from app.rules.core.values import MAX_LIST, Count, Json, Line, Name, Paragraph, Value
from app.rules.core.words import listed, plural
from app.rules.table.files.portable import arrive, shared_fields

Pile = Annotated[tuple[Face, ...], Field(max_length=MOST_CARDS)]


class PortableEffect(Value):
    name: Name
    source: Line = ""
    modifiers: Strip


class PortableLevel(Value):
    name: Name
    xp: Count = 0
    text: Paragraph = ""
    effect: PortableEffect | None = None  # the persistent modifier that came with it, and goes with it


class PortableSheet(Value):
    name: Name
    base: Mapping[Attribute, BaseLevel] = {}
    xp: Count = 0
    levels: Annotated[tuple[PortableLevel, ...], Field(max_length=MAX_LIST)] = ()
    modifiers: Annotated[tuple[PortableEffect, ...], Field(max_length=MAX_LIST)] = ()
    burns: Annotated[tuple[PortableEffect, ...], Field(max_length=MOST_CARDS)] = ()
    hand: Pile = ()
    deck: Pile = ()
    discards: Pile = ()
    dead: Annotated[bool, Field(exclude_if=not_)] = False


def export_sheet(table: Table, character: Character) -> PortableSheet:
    modifiers = {effect.id: _portable(effect) for effect in character.modifiers}
    levels = tuple(
        PortableLevel(**shared_fields(level, PortableLevel), effect=modifiers.pop(level.id, None))
        for level in character.levels
    )
    return PortableSheet(
        name=character.name,
        base=character.base,
        xp=character.xp,
        levels=levels,
        modifiers=tuple(modifiers.values()),
        burns=tuple(map(_portable, character.burns)),
        hand=_faces(character.pile(character.hand)),
        deck=_faces(sorted(character.pile(character.deck), key=lambda card: card.name)),
        discards=_faces(character.pile(character.discards)),
        dead=character.out_of_play,
    )


def _portable(effect: Effect) -> PortableEffect:
    return PortableEffect(**shared_fields(effect, PortableEffect))


def _faces(cards: Iterable[Card]) -> tuple[Face, ...]:
    return tuple(Face(**shared_fields(card, Face)) for card in cards)


def import_sheet(act: Act, sheet: Json) -> Character:
    read = validated(PortableSheet, sheet, act.words)
    levels = {act.new_id(): level for level in read.levels}
    modifiers = {key: level.effect for key, level in levels.items() if level.effect}
    modifiers |= {act.new_id(): effect for effect in read.modifiers}
    fields = {
        "id": act.new_id(),
        "name": read.name,
        "base": all_five(read.base),
        "status": "dead" if read.dead else "ok",
        "xp": read.xp,
        "levels": [Level(id=key, **shared_fields(level, Level)) for key, level in levels.items()],
        "modifiers": [Effect(id=key, **vars(effect)) for key, effect in modifiers.items()],
        "burns": [Effect(id=act.new_id(), **vars(effect)) for effect in read.burns],
    }
    character = arrive(act, validated(Character, fields, act.words))
    # Only cards that the importer may know of are matched, or the match would give a secret one away.
    designs = {design.name: design for design in act.all(Design) if design.visible_to(act.actor)}
    character.hand, character.deck, character.discards = (
        tuple(piles.new_card(act, character, _same_card(face, designs)).id for face in pile)
        for pile in (read.hand, read.deck, read.discards)
    )
    scores = scores_in_words(character.base, act.words)
    act.say(f"{scores} · {character.xp} {act.words.xp} · {plural(len(character.cards), 'card')}")
    if strangers := dict.fromkeys(card.name for card in character.cards if card.design is None):
        act.say(f"Cards brought from elsewhere: {listed(strangers)}", to=character.confidants)
    return character


def _same_card(face: Face, designs: Mapping[str, Design]) -> Face:
    """The campaign's own card if it reads exactly the same, so that it counts as a copy of that one."""
    design = designs.get(face.name)
    if design is None:
        return face
    with_steps = vars(face) | {"use": face.use or design.use}  # a version 1 file has none
    return design if shared_fields(design, Face) == with_steps else face
