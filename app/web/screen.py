"""A page is a set of regions, each drawn from one seat's view. The first load and the stream draw them alike."""

from dataclasses import dataclass
from functools import partial
from typing import Any, NamedTuple, Self
from urllib.parse import urlsplit

from jinja2 import Template
from markupsafe import Markup

from app.play.analysis.answers import latest_answers
from app.play.campaign import Campaign, Seat
from app.play.campaigns.adventure import shipped_for
from app.rules.core.audience import ANY_PLAYER, Viewer
from app.rules.core.documents import Table
from app.rules.core.errors import Forbidden, Missing
from app.rules.table.books.handouts import DISPLAY
from app.rules.table.books.views import PageView, PlayersPrep
from app.rules.table.chat.saved_rolls import SavedRolls, SavedRollView, saved_rolls
from app.rules.table.journal.views import journal_of
from app.rules.table.labels import labels_of, title_of
from app.rules.table.table_view import view_for_role
from app.rules.table.views import FigureView, TableView
from app.rules.text.withholding import withheld
from app.web.live.resume import ResumedDrawing
from app.web.templating import rendering
from app.web.templating.drawing import Drawing, draw_once
from app.web.templating.menus import find_menu
from app.web.templating.words import speaking

# A game can replace any region with a template of that name in its own folder.
_FRAME = ("title", "site_menu")
_AWAY = (*_FRAME, "claims")  # at the table, claims are among the prompts
_LISTING = (*_AWAY, "moment")
_SCENE = ("party", "counters", "fight", "handouts", "stash", "maps")
PAGES = {
    "table": ("status", "prompts", "sheet", *_SCENE, "shown", "speakers", "saved_rolls", *_FRAME),
    "display": ("status", "counters", "light", "stage", "maps", "title"),
    "new": (),
    "rules": ("rules", *_AWAY),
    "seat": (),
    "prep": ("prep", *_AWAY),
    "bestiary": ("bestiary", *_LISTING),
    "library": ("books", "map_shelf", *_LISTING),
    "tables": _LISTING,
    "procedures": ("procedures", *_LISTING),
    "journal": _LISTING,
    "settings": ("settings", *_AWAY),
    "game": ("game", *_AWAY),
    "seats": ("seats", *_AWAY),
}
LEFT_TO_THE_STREAM = _SCENE  # by a player's page: it is behind a tab, and a stream begins by drawing it anyway
ONLY_CLAIMS = "claims"  # what a GM's page follows if it has no regions of its own
LISTS = {"library": "notes", "bestiary": "bestiary", "tables": "tables", "journal": "journal"}  # their previews
GM_PAGES = ("library", "prep", "bestiary", "tables", "procedures", "settings", "game", "seats")


@dataclass(frozen=True)
class CampaignSummary:
    id: str
    name: str
    game: str
    game_name: str
    archived: bool
    adventure: str  # the title of the one that comes with its game
    has_dice: bool
    look: str

    @classmethod
    def of(cls, campaign: Campaign) -> Self:
        return campaign.memo.get(("summary", campaign.name, campaign.archived), campaign.table, cls._at, campaign)

    @classmethod
    def _at(cls, table: Table, campaign: Campaign) -> Self:
        game = campaign.game
        shipped = shipped_for(campaign)
        labels = labels_of(table)
        return cls(
            id=campaign.id,
            name=campaign.name,
            game=game.key,
            game_name=title_of(game, table),
            archived=campaign.archived,
            adventure=shipped.adventure.title if shipped else "",
            has_dice=not game.tallied,
            look=labels.look,
        )


@dataclass(frozen=True)
class Invite:
    url: str
    is_open: bool
    display_url: str

    @classmethod
    def of(cls, campaign: Campaign, here: str) -> Self:
        return cls(f"{here}/join/{campaign.invite}", campaign.invite_open, f"{here}/display/{campaign.display}/")

    @property
    def local_only(self) -> bool:
        return urlsplit(self.url).hostname in ("localhost", "127.0.0.1", "::1")


@dataclass(frozen=True)
class Screen:
    page: str
    sheet: str  # the character whose sheet was asked for, if any
    public_url: str
    held: str = ""  # the fingerprints of the regions that the page came with

    @property
    def has_log(self) -> bool:
        return self.page in ("table", "display")

    def check(self, viewer: Viewer) -> None:
        if self.page not in PAGES or self.page == "display":  # which has an address of its own
            raise Missing("There is nothing at this address.")
        if self.page in GM_PAGES and not viewer.is_gm:
            raise Forbidden("That page is the GM’s.")

    def context(self, seat: Seat, connected: frozenset[str]) -> dict[str, Any]:
        campaign = seat.campaign
        viewer = seat.viewer
        table = seat.view()
        character = self._open_sheet(table, viewer)
        return {
            "page": self.page,
            "campaign": CampaignSummary.of(campaign),
            "words": campaign.words,
            "viewer": viewer,
            "table": table,
            "character": character,
            "saved": saved_for(seat, character.id) if character and character.yours else None,
            "seats": campaign.seats_by_id,
            "connected": connected | {viewer.seat},
            "invite": Invite.of(campaign, self.public_url) if viewer.is_gm else None,
            "claims": tuple(campaign.open_claims.values()) if viewer.is_gm else (),
            "entries_so_far": campaign.seq if viewer.is_gm else None,
            "links_on_top": _links_on_top(seat, table),
            "introduced": _just_introduced(campaign) if viewer.seat == DISPLAY else None,
            "journal_mark": _journal_mark(seat, table) if self.page == "journal" else "",
            "answers": latest_answers(campaign) if viewer.is_gm else (),
        }

    def drawing(self, game: str) -> Drawing:
        return ResumedDrawing(_region_templates(self.page, game), self.held)

    def regions(self, context: dict[str, Any]) -> dict[str, Markup]:
        """What the page comes with."""
        templates = _region_templates(self.page, context["campaign"].game)
        later = LEFT_TO_THE_STREAM if self.page == "table" and not context["viewer"].is_gm else ()
        with speaking(context["words"]):
            return {
                name: Markup("" if name in later else draw_once(name, template, context))
                for name, template in templates.items()
            }

    def menu(self, menu_id: str, context: dict[str, Any]) -> str:
        """It is in one of the regions, or else in the page around them."""
        templates = _region_templates(self.page, context["campaign"].game)
        no_log = {"entries": [], "more": False, "more_after": False, "from_the_start": False}
        frame = {**no_log, "demo_seats": (), "seat_link": "", "preview": None, "regions": dict.fromkeys(templates, "")}
        parts = [partial(template.render, context) for template in templates.values()]
        parts.append(partial(rendering.render, f"pages/{self.page}.html", **context, **frame))
        with speaking(context["words"]):
            return find_menu(menu_id, parts)

    def _open_sheet(self, table: TableView, viewer: Viewer) -> FigureView | None:
        """The one asked for, or else a player's own newest character who is still in play."""
        asked = [character for character in table.characters if character.id == self.sheet]
        own = [character for character in reversed(table.characters) if character.owner == viewer.seat]
        return next(iter(asked or sorted(own, key=lambda character: character.out_of_play)), None)


def _links_on_top(seat: Seat, table: TableView) -> dict[str, str]:
    """The names of cards in what the GM has just shown."""
    on_top = table.prep.on_top if isinstance(table.prep, PlayersPrep) else None
    return journal_of(seat.campaign.table, seat.viewer).links_in(on_top) if on_top else {}


def _journal_mark(seat: Seat, table: TableView) -> str:
    """It changes whenever the Journal's page may have."""
    party = "".join(map_.party_spot for map_ in table.maps if map_.party)
    return journal_of(seat.campaign.table, seat.viewer).fingerprint + party


def _just_introduced(campaign: Campaign) -> PageView | None:
    """The card that has come up on every player's screen. The display's own view has just worked that out."""
    prep = view_for_role(campaign.game, campaign.table, ANY_PLAYER, campaign.memo).prep
    on_top = prep.on_top if isinstance(prep, PlayersPrep) else None
    return on_top if on_top and on_top.card_kind else None


def _region_templates(page: str, game: str) -> dict[str, Template]:
    names = ("claims",) if page == ONLY_CLAIMS else PAGES[page]
    return {name: rendering.first_template(f"{game}/{name}.html", f"regions/{name}.html") for name in names}


class SavedRollsOf(NamedTuple):
    character: str
    name: str
    rolls: tuple[SavedRollView, ...]
    value_names: tuple[str, ...]  # without the values, so that a wound redraws nothing


def saved_for(seat: Seat, character: str) -> SavedRollsOf:
    """The saved rolls of a character that this seat may act for."""
    campaign = seat.campaign
    return campaign.memo.get(("saved rolls", character, seat.viewer), campaign.table, _saved_rolls, seat, character)


def _saved_rolls(table: Table, seat: Seat, character: str) -> SavedRollsOf:
    saved = seat.campaign.game.preview(saved_rolls.name)(table, seat.viewer, {"character": character})
    assert isinstance(saved, SavedRolls)
    return withheld(SavedRollsOf(character, saved.name, saved.rolls, tuple(saved.values)))
