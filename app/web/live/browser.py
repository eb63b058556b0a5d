"""What an open page is showing, as far as its stream knows, and the swaps that bring it up to date."""

from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache

from markupsafe import Markup, escape

from app.play.analysis.answers import latest_answers
from app.play.campaign import Campaign
from app.play.live.follow import Update
from app.play.log.entry import Entry
from app.play.log.entry_view import EntryView, Powers, entry_view, powers_over, reads_alike_to_all, stand_in_for
from app.play.log.offers import Buttons
from app.rules.core.audience import Viewer
from app.rules.core.offers import Button
from app.rules.core.terms import Words
from app.web.screen import Screen
from app.web.templating.drawing import Drawing, remembered
from app.web.templating.rendering import macro
from app.web.templating.words import speaking

OwnButtons = tuple[Button, ...]

_PLACE = Markup("<place>")  # which no escaped text can hold
_ANY_ENTRY = "\0"  # which nobody can type


class Browser:
    def __init__(self, screen: Screen) -> None:
        self.last_entry: str | None = None
        self._screen = screen
        self._drawing: Drawing | None = None
        self._words: Words | None = None
        self._drawn_from: tuple[object, ...] = ()
        self._offers: dict[str, Buttons] = {}  # by entry. static/js/live.js clears those left from an earlier stream

    def bring_up_to_date(self, update: Update, connected: frozenset[str]) -> str:
        with speaking(update.seat.campaign.words):
            swaps = list(self._changed_regions(update, connected))
            if self._screen.has_log:
                swaps += self._changed_log(update)
        return "".join(swaps)

    def _changed_regions(self, update: Update, connected: frozenset[str]) -> Iterator[str]:
        campaign = update.seat.campaign
        answers = latest_answers(campaign) if update.seat.viewer.is_gm else ()
        drawn_from = (campaign.table, campaign.metadata, connected, answers)
        if drawn_from == self._drawn_from:
            return
        self._drawn_from = drawn_from
        if not self._drawing or self._words is not campaign.words:  # any part may hold one of the words
            self._drawing = self._screen.drawing(campaign.game.key)
            self._words = campaign.words
            self._screen = replace(self._screen, held="")
        for part in self._drawing.update(self._screen.context(update.seat, connected)):
            yield _swap(part.id, "outerMorph" if part.is_whole_element else "innerMorph", part.markup)

    def _changed_log(self, update: Update) -> Iterator[str]:
        campaign = update.seat.campaign
        viewer = update.seat.viewer
        shown = self._offers
        self._offers = offers = campaign.open_offers
        restated = {entry.id: entry for entry in update.restated}
        drawn_whole = {*restated, *(entry.id for entry in update.new)}
        for key in shown | offers:
            if shown.get(key) is offers.get(key) or key in drawn_whole:
                continue
            if (buttons := _own(offers.get(key), viewer)) != _own(shown.get(key), viewer):
                yield _swap(f"offers-{key}", "innerMorph", _offers(key, buttons))
        for key, entry in restated.items():
            if markup := _entry(campaign, entry, viewer, ""):
                yield _swap(f"entry-{key}", "outerMorph", markup)
        for entry in update.new:
            if markup := _entry(campaign, entry, viewer, "arrived"):
                self.last_entry = entry.id
                yield _swap("entries", "beforeend", markup)


def _own(buttons: Buttons | None, viewer: Viewer) -> OwnButtons:
    return buttons.of(viewer, abridged=True) if buttons else ()


def _entry(campaign: Campaign, entry: Entry, viewer: Viewer, style: str) -> str:
    """Each seat's own controls go in their places."""
    if not (frame := _frame(campaign, entry, viewer, style)):
        return ""
    start, middle, end = frame
    powers = powers_over(campaign, entry, viewer)
    tools = _tools(entry, powers) if any(powers) else ""
    offers = _offers(entry.id, campaign.buttons(entry.id, viewer, abridged=True))
    return f"{start}{tools}{middle}{offers}{end}"


def _frame(campaign: Campaign, entry: Entry, viewer: Viewer, style: str) -> list[str] | None:
    """Drawn once for all the seats that read the same words."""
    if (for_all := (entry.id, style)) in campaign.drawn:
        return campaign.drawn[for_all]
    reader = stand_in_for(entry, viewer)
    key = for_all if reads_alike_to_all(entry) else (*for_all, reader.seat)
    if key not in campaign.drawn:
        view = entry_view(campaign, entry, reader, ())
        campaign.drawn[key] = _around_the_controls(view, style) if view and not view.is_only_a_star else None
    return campaign.drawn[key]


def _around_the_controls(view: EntryView, style: str) -> list[str]:
    return str(macro("log.html", "frame")(view, style, _PLACE, _PLACE)).split(_PLACE)


def _tools(entry: Entry, powers: Powers) -> str:
    """From one entry to the next, only the id differs."""
    for_any = remembered(macro("log.html", "tools"), _ANY_ENTRY, entry.action, entry.status, powers)
    return str(for_any).replace(_ANY_ENTRY, escape(entry.id))


def _offers(entry_id: str, buttons: OwnButtons) -> str:
    if buttons and buttons[0].tucked_under:
        return _only_a_menu(entry_id, buttons[0].tucked_under)
    return str(macro("log.html", "offers")(entry_id, buttons)) if buttons else ""


@lru_cache(maxsize=64)
def _only_a_menu(entry_id: str, label: str) -> str:
    """What most seats get."""
    return str(macro("log.html", "offers")(entry_id, [Button("", "", "", {}, tucked_under=label)]))


def _swap(target: str, how: str, markup: str) -> str:
    return f'<hx-partial hx-target="#{target}" hx-swap="{how}">{markup}</hx-partial>'
