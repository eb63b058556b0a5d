"""The base of every game: what it must give, what it may, and the documents and actions that all games share.

The rest of what a game may do is in `Hooks`, and what it must do to change a roll afterwards in `Ruleset`.
"""

from abc import abstractmethod
from collections.abc import Callable, Iterable, Mapping
from functools import cached_property
from typing import Any

from app.rules.core.act import Act
from app.rules.core.action import Action
from app.rules.core.audience import Viewer
from app.rules.core.documents import Table
from app.rules.core.errors import validated
from app.rules.core.upgrades import Upgrade
from app.rules.core.values import Json, Value
from app.rules.table import content, faces, house_rules, prompts, roster, secrecy, sitting_out
from app.rules.table.books import (
    aiming,
    arrangement,
    arranging,
    correcting,
    entrances,
    margins,
    new_foes,
    notebook,
    outline,
    pictures,
    playing,
    price_lists,
    printed_pages,
    search,
    shelves,
    showing,
    treasure,
)
from app.rules.table.books import editing as section_editing
from app.rules.table.books.documents import Book, Page, Section
from app.rules.table.books.handouts import Handout
from app.rules.table.books.moved_treasure import follow_taken_treasure
from app.rules.table.books.picture_sources import PictureSource
from app.rules.table.chat import free_roll, pause, recaps, saved_rolls, talk
from app.rules.table.columns import Layout
from app.rules.table.costs import Costs
from app.rules.table.counters import actions as counter_actions
from app.rules.table.counters.counter import Counter
from app.rules.table.counters.timekeeping import keep_time
from app.rules.table.demo import Demo
from app.rules.table.effects import condition_editor, shared_verbs, using
from app.rules.table.effects import views as use_editor
from app.rules.table.files import importing, portable, ready_made, starter
from app.rules.table.files.pieces import Pasted
from app.rules.table.files.upgrades import UPGRADES
from app.rules.table.forecast.tactics import Tactics
from app.rules.table.foreign import Format
from app.rules.table.hooks import Hooks
from app.rules.table.house_rules import HouseRules
from app.rules.table.journal import browsing, drafts, introducing, keeping, merging, places
from app.rules.table.journal import notes as journal_notes
from app.rules.table.journal.cards import JournalCard, JournalNote
from app.rules.table.labels import Labels
from app.rules.table.maps import circles, entering, pin_editor, pins, rooms, strokes
from app.rules.table.maps import keeping as map_keeping
from app.rules.table.maps.copies import fog_what_was_given
from app.rules.table.maps.documents import Blot, Map, Party, Pin, Stroke
from app.rules.table.prep import bestiary, encounters, pasting, random_tables
from app.rules.table.procedures import procedure, seasons, unmarked
from app.rules.table.procedures import verbs as party_verbs
from app.rules.table.procedures import views as procedure_editor
from app.rules.table.sheets import allies, notes, portraits, several
from app.rules.table.steps import phrase_rules, running
from app.rules.table.things import bequests, containers, money, selling, shop, stash
from app.rules.table.time import clock, turn_order, turns
from app.rules.table.time.conditions import catalogue as known_conditions
from app.rules.table.time.conditions import marking, marks
from app.rules.table.time.fight import Fight
from app.rules.table.variant import editing as game_editing
from app.rules.table.variant import sheet_fields
from app.rules.table.variant.preset import Preset
from app.rules.table.variant.rule_tables import Rewritten
from app.rules.table.views import Deck, FightView, FigureView, fight_view

SHARED_DOCUMENTS = (
    *(HouseRules, Labels, Preset, Rewritten, prompts.Prompt),
    *(clock.Clock, Fight, marks.Condition, known_conditions.OwnCondition, Counter),
    *(notes.Note, portraits.Portrait, pause.Pause, saved_rolls.SavedRoll, recaps.Star, recaps.RecapEdits),
    *(money.Stash, stash.Container, stash.PlainLoot, shop.Shop),
    *(encounters.Encounter, random_tables.RandomTable, ready_made.Offered, procedure.Procedure),
    *(Book, Page, Section, PictureSource, Handout, treasure.Taken),
    *(Map, Pin, Stroke, Blot, Party),
    *(JournalCard, JournalNote),
)
# An action is part of every game once its module is listed here. They are grouped by folder.
SHARED_MODULES = (
    *(roster, sitting_out, faces, prompts, content, house_rules),
    *(free_roll, saved_rolls, talk, pause, recaps),
    *(notes, portraits, allies, several),
    *(turns, clock, marking, known_conditions),
    counter_actions,
    *(money, stash, shop, selling),
    *(containers, bequests),
    *(bestiary, pasting, encounters, random_tables),
    *(notebook, section_editing, margins, correcting, new_foes, showing, pictures, entrances, treasure),
    *(arranging, arrangement),
    *(playing, aiming, outline, search, shelves, price_lists, printed_pages),
    *(map_keeping, pins, strokes, circles, entering, rooms, pin_editor),
    *(introducing, keeping, places, journal_notes, merging, browsing, drafts),
    *(game_editing, sheet_fields),
    *(importing, ready_made, starter),
    *(phrase_rules, running),
    *(shared_verbs, using, use_editor, condition_editor),
    *(procedure, party_verbs, seasons, unmarked, procedure_editor),
)


class Game(Hooks):
    """A game gives its `key`, `name`, `blurb`, `documents`, `modules` and `dialect`, and the two views of a figure."""

    demo: Demo | None = None  # without one, the home page offers none
    preset_demos: Mapping[str, Demo] = {}  # by the name of a preset in `packs/<key>/`
    tactics: Tactics[Any, Any] | None = None  # without them, a game has no fight forecast
    layouts: tuple[Layout, ...] = ()  # its content in a spreadsheet
    foreign_formats: tuple[Format, ...] = ()  # other tools’ files that become its sheets
    content_in: Callable[[str], Pasted] | None = None  # reads its own content from a text, as that is published
    tallied: tuple[str, ...] = ()  # in a game without dice, what the statistics count instead: see `Act.count`
    # The moments that a recap reads aloud, in the words of their own lines. Any others it only lists.
    retold: tuple[str, ...] = ("Death", "Level", "Unmasked", "Counter", "Treasure")
    # The taps, as `Costs` names them, that first settle the prompts which must come first.
    moves_on: tuple[str, ...] = (
        *("fight.start", "clock.morning", "clock.advance"),
        *(f"clock.advance:{minutes}" for minutes in clock.STEPS),
    )

    upgrades: tuple[Upgrade, ...] = UPGRADES  # for what older versions stored

    # By default a sheet travels as it is stored. A game whose sheets hold ids, deadlines or secrets does its own.
    export_sheet = staticmethod(portable.sheet_as_stored)
    import_sheet = staticmethod(portable.stored_sheet)

    # What a seat sees

    @abstractmethod
    def character_view(self, table: Table, character: Any, viewer: Viewer) -> FigureView: ...

    @abstractmethod
    def foe_view(self, table: Table, foe: Any, viewer: Viewer) -> FigureView: ...

    def fight_view(self, table: Table, fight: Any, viewer: Viewer) -> FightView:
        return fight_view(table, fight, viewer)

    @cached_property
    def fight_differs_by_seat(self) -> bool:
        """The shared view of a fight is the same for every player. A game's own need not be."""
        return type(self).fight_view is not Game.fight_view

    def library(self, table: Table, viewer: Viewer) -> Value:
        """The campaign's content, and whatever else the game's pages look up."""
        return Value()

    def costs(self, table: Table, viewer: Viewer) -> Costs:
        """What a tap would cost, for actions that concern the whole table."""
        return {}

    def decks(self, table: Table, viewer: Viewer) -> Iterable[Deck]:
        """The cards that this seat may print."""
        return ()

    # What the server calls, and no game needs to change

    def set_up(self, act: Act, house_rules: Json) -> None:
        act.add(validated(self.kinds[HouseRules.kind], {**house_rules, "id": HouseRules.kind}))
        act.add(clock.Clock())

    def run(self, act: Act, action: Action, params: Json) -> None:
        action(act, params)
        sitting_out.hold_their_countdowns(act)
        keep_time(act)
        follow_taken_treasure(act)
        map_keeping.remove_with_their_books(act)
        marks.end_with_sources(act)
        marks.point_out_leftovers(act)
        self.tidy_up(act)
        for prompt in prompts.lapsed(act):
            prompts.call_off(act, prompt)
        turn_order.begin_if_nobody_is_left_to_roll(act)
        self.after_action(act)
        fog_what_was_given(act)

    def keep_secrets(self, act: Act) -> None:
        secrecy.keep_secrets(act)

    @classmethod
    def lineage(cls) -> list[type["Game"]]:
        """This game, and then each game that it extends."""
        return [each for each in cls.__mro__ if issubclass(each, Game) and "key" in vars(each)]

    @cached_property
    def turn_actions(self) -> frozenset[str]:
        """Those whose entries open a turn. A game that has its own fight has none."""
        return frozenset(a.name for a in (turns.next_turn, turns.previous_turn) if self.actions.get(a.name) is a)
