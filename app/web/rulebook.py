"""The sections of each seat's rules page, for the search. A page is drawn again only when what it shows has changed."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from html.parser import HTMLParser
from threading import Lock

from cachetools import LRUCache

from app.play.campaign import Seat
from app.rules.core.terms import Words
from app.rules.table.search.results import Candidate
from app.web.screen import Screen
from app.web.templating.drawing import Drawing
from app.web.templating.rendering import first_template
from app.web.templating.words import speaking

MOST_KEPT = 200  # seats

_HEADINGS = ("h2", "h3")
_BLOCKS = ("p", "li", "tr", "dt", "div")
_CELLS = ("td", "th", "dd")


@dataclass(frozen=True)
class _Drawn:
    drawing: Drawing
    words: Words
    sections: Sequence[Candidate]


class Rulebooks:
    def __init__(self) -> None:
        self._kept: LRUCache[str, _Drawn] = LRUCache(MOST_KEPT)
        self._lock = Lock()

    def __call__(self, seat: Seat) -> Sequence[Candidate]:
        campaign = seat.campaign
        context = Screen("rules", "", "").context(seat, frozenset())
        with self._lock, speaking(campaign.words):
            drawn = self._kept.get(seat.key)
            if drawn is None or drawn.words is not campaign.words or drawn.drawing.update(context):
                drawing = Drawing({"rules": first_template(f"{campaign.game.key}/rules.html")})
                (page,) = drawing.update(context)
                drawn = self._kept[seat.key] = _Drawn(drawing, campaign.words, _sections_of(page.markup))
            return drawn.sections


@dataclass
class _Section:
    anchor: str
    title: list[str] = field(default_factory=list)
    text: list[str] = field(default_factory=list)


class _Sections(HTMLParser):
    """Each heading that can be linked to, with the text that follows it, a line for each paragraph or row."""

    def __init__(self) -> None:
        super().__init__()
        self.found: list[_Section] = []
        self._writing_in: list[str] = []

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        if tag in _HEADINGS and (anchor := dict(attrs).get("id")):
            self.found.append(_Section(anchor))
            self._writing_in = self.found[-1].title
        elif tag in _BLOCKS or tag in _CELLS:
            self._writing_in.append("\n" if tag in _BLOCKS else " ")

    def handle_endtag(self, tag: str) -> None:
        if tag in _HEADINGS and self.found:
            self._writing_in = self.found[-1].text

    def handle_data(self, data: str) -> None:
        self._writing_in.append(data.replace("\n", " "))


def _sections_of(page: str) -> list[Candidate]:
    parser = _Sections()
    parser.feed(str(page))
    return [Candidate("rule", _tidied(it.title), it.anchor, _tidied(it.text)) for it in parser.found]


def _tidied(pieces: list[str]) -> str:
    lines = (" ".join(line.split()) for line in "".join(pieces).splitlines())
    return "\n\n".join(filter(None, lines))
