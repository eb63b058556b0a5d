"""One search for each seat: the table, the rules and the log, as far as that seat may see them."""

from collections.abc import Callable, Sequence
from itertools import islice

from app.play.campaign import Seat
from app.play.campaigns import Campaigns
from app.play.campaigns.bookmarks import bookmark_of
from app.play.log.entry import Entry
from app.play.log.entry_view import lines_of
from app.play.log.storage import Log
from app.play.log.visibility import readable
from app.rules.core.events import spoken
from app.rules.core.matching import folded, search_terms
from app.rules.core.values import Id, Line, Value
from app.rules.core.words import excerpt, excerpt_around
from app.rules.table.books.haystacks import searchable
from app.rules.table.search.finding import search_table
from app.rules.table.search.results import MOST_OF_A_KIND, Candidate, Found, best_of, closest_first

# The sections of a seat's rules page. That is a template, so only the web layer can give them.
Rulebook = Callable[[Seat], Sequence[Candidate]]

_LONGEST_TITLE = 140


class Search(Value):
    q: Line = ""
    page: Id | None = None  # the one that a GM has open, whose book comes first


class Findings(Value):
    results: tuple[Found, ...]


def search(campaigns: Campaigns, rulebook: Rulebook, seat: Seat, asked: Search) -> Findings:
    """The closest names come first, and the log last."""
    terms = [term for term in search_terms(asked.q) if searchable(term)]
    if not terms:
        return Findings(results=())
    campaign = seat.campaign
    open_page = (asked.page or bookmark_of(campaigns, seat).page) if seat.viewer.is_gm else None
    groups = search_table(campaign.game, campaign.table, seat.viewer, terms, open_page)
    groups.append(best_of(rulebook(seat), terms))
    return Findings(results=(*closest_first(groups, terms), *_in_the_log(campaigns, seat, terms)))


def _in_the_log(campaigns: Campaigns, seat: Seat, terms: Sequence[str]) -> list[Found]:
    """The newest that still stand. An undo is passed over too, since it repeats what it undid."""
    with campaigns.database.read() as db:
        entries = Log(db, seat.campaign.id).search(
            seat.viewer, words=terms, before=seat.campaign.seq + 1, newest_first=True, batch=4 * MOST_OF_A_KIND
        )
        standing = (entry for entry in entries if entry.status == "live" and not entry.is_about_the_log)
        return [_entry_found(seat, entry, terms[0]) for entry in islice(standing, MOST_OF_A_KIND)]


def _entry_found(seat: Seat, entry: Entry, term: str) -> Found:
    headline, *lines = (spoken(it.parts) for it in lines_of(seat.campaign, readable(entry, seat.viewer), seat.viewer))
    title = excerpt(headline, _LONGEST_TITLE)
    holding = "" if term in folded(title) else next((it for it in (headline, *lines) if term in folded(it)), "")
    return Found(kind="entry", title=title, id=entry.id, context=excerpt_around(holding, folded(holding).find(term)))
