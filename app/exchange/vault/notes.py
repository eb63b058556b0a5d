"""The notes of a vault. Each is written from one seat's views, and so holds nothing that its pages do not."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from datetime import tzinfo
from textwrap import indent

import yaml

from app.exchange.vault.markdown import Writer, link, paragraph, side_by_side, words
from app.exchange.vault.names import FileNames
from app.play.analysis.recap import Recap
from app.play.analysis.recap.happenings import Mention
from app.play.analysis.recap.telling import Sentence
from app.play.campaign import Seat
from app.rules.core.events import Speech
from app.rules.core.matching import folded
from app.rules.core.values import Json
from app.rules.table.books.views import PageView
from app.rules.table.journal.views import CardName, JournalCardView, journal_of
from app.rules.table.maps.documents import Map
from app.rules.table.maps.views import MapView, maps_view
from app.rules.table.views import FigureView

FOLDERS = {"person": "People", "place": "Places", "faction": "Factions", "lead": "Leads"}

Note = tuple[str, str]  # its path and its text


class Vault:
    def __init__(self, seat: Seat, recaps: Sequence[Recap], said: Mapping[str, Sequence[Speech]], zone: tzinfo) -> None:
        self._said = said
        self._zone = zone
        self._seat = seat
        self._journal = journal_of(seat.campaign.table, seat.viewer)
        self._recaps = [recap for recap in recaps if recap.story or recap.title or recap.text]
        self._maps = maps_view(seat.campaign.table, seat.viewer)
        self._characters = [each for each in seat.view().characters if each.notes and each.notes.text.strip()]
        self._file_names = FileNames()
        self._home = self._file_names.new("Journal")
        self._names = {key: self._file_names.new(title) for key, title in self._titles()}
        self._picture_names = FileNames()  # which their extensions keep apart from the notes'
        self._pictures: dict[str, str] = {}
        self._sessions_with: defaultdict[str, list[Recap]] = defaultdict(list)
        for recap in self._recaps:
            for named in {part.id for it in recap.sentences for part in it.parts if isinstance(part, Mention)}:
                self._sessions_with[named].append(recap)

    def _titles(self) -> Iterator[tuple[str, str]]:
        """The oldest first, so that a note keeps its name when a namesake turns up."""
        yield from ((_key_of(recap), f"Session {recap.session}") for recap in self._recaps)
        yield from ((card.id, card.name) for card in reversed(self._journal.cards.values()))
        yield from ((page.id, page.title) for page in reversed(self._journal.handouts.values()))
        yield from ((each.id, each.name) for each in self._maps)
        yield from ((each.id, f"{each.name}’s notes") for each in self._characters)

    def pictures_wanted(self) -> Iterable[tuple[str, str]]:
        """Each one's id, and the name of a note that shows it."""
        shown = {card.id: (card.face, *card.pictures) for card in self._journal.cards.values()}
        shown |= {page.id: page.pictures for page in self._journal.handouts.values()}
        shown |= {each.id: (self._picture_of(each),) for each in self._maps}
        return {
            picture: self._names[note] for note, pictures in shown.items() for picture in pictures if picture
        }.items()

    def _picture_of(self, view: MapView) -> str | None:
        map_ = self._seat.campaign.table.find(Map, view.id)
        if map_ is None:
            return None
        return map_.picture if self._seat.viewer.is_gm else map_.stand_in

    def add_picture(self, picture_id: str, title: str, media_type: str) -> str:
        """Returns its path. A note shows only the pictures that have been added."""
        self._pictures[picture_id] = f"{self._picture_names.new(title)}.{media_type.removeprefix('image/')}"
        return f"Pictures/{self._pictures[picture_id]}"

    def notes(self) -> Iterator[Note]:
        yield self._first_page()
        yield from map(self._recap, self._recaps)
        yield from map(self._card, self._journal.cards.values())
        yield from map(self._handout, self._journal.handouts.values())
        yield from map(self._map, self._maps)
        yield from map(self._own_notes, self._characters)

    def _first_page(self) -> Note:
        journal = self._journal
        cards = sorted(journal.contents.values(), key=lambda card: folded(self._names[card.id]))
        body = [
            f"The journal of {words(self._seat.campaign.name)}, as {words(self._seat.viewer.name)} knows it.",
            f"The party is at {self._link(journal.here)}." if journal.here else "",
            _list("Still open", map(self._link, journal.open_leads)),
            _list("Sessions", map(self._link_to_recap, self._recaps)),
            *(_list(title, (self._link(it) for it in cards if it.kind == kind)) for kind, title in FOLDERS.items()),
            _list("Handouts", (link(self._names[page.id], page.title) for page in journal.handouts.values())),
            _list("Maps", (link(self._names[each.id], each.name) for each in self._maps)),
            _list("Notes", (f"[[{self._names[each.id]}]]" for each in self._characters)),
        ]
        return f"{self._home}.md", _text({"title": self._seat.campaign.name, "kind": "journal"}, body)

    def _recap(self, recap: Recap) -> Note:
        name = self._names[_key_of(recap)]
        fields = {"title": recap.title or name, "kind": "recap", "session": recap.session}
        date = recap.began and recap.began.astimezone(self._zone).date()
        paragraphs = (sentences for evening in recap.story for sentences in evening.paragraphs)
        body = [
            f"# {words(recap.title)}" if recap.title else "",
            self._markdown(recap.text),
            *(paragraph(" ".join(map(self._sentence, sentences))) for sentences in paragraphs),
            _list("Still open", (link(self._names[lead.id], lead.name) for lead in recap.leads)),
        ]
        return f"Sessions/{name}.md", _text(fields | {"date": date}, body)

    def _sentence(self, sentence: Sentence) -> str:
        text = side_by_side(words(part) if isinstance(part, str) else self._link(part) for part in sentence.parts)
        return " ".join(text.split()) + (" *(secret)*" if sentence.secret else "")

    def _card(self, card: JournalCardView) -> Note:
        name = self._names[card.id]
        fields: Json = {"title": card.name, "kind": card.kind, "aliases": [card.name] if card.name != name else None}
        fields |= {"done": card.done if card.kind == "lead" else None, "session": card.met and card.met.session}
        face = self._pictures.get(card.face or "") if card.face not in card.pictures else None
        where = f", at {self._link(card.met.place)}" if card.met and card.met.place else ""
        body = [
            f"![[{face}]]" if face else "",
            self._markdown(card.text, card.pictures, card.id),
            f"From {self._link(card.giver)}." if card.giver else "",
            f"Known since day {card.met.day}{where}." if card.met else "",
            _list("In their own words", map(self._quoted, self._said.get(card.id, ()))),
            _list("Notes", self._notes_on(card)),
            _list("In the story", map(self._link_to_recap, self._sessions_with[card.id])),
        ]
        return f"{FOLDERS[card.kind]}/{name}.md", _text(fields, body)

    def _quoted(self, speech: Speech) -> str:
        quotation = f"“{self._linked(' '.join(speech.words.split()), own=speech.card)}”"
        return f"{quotation} *(to {words(speech.to)})*" if speech.to else quotation

    def _notes_on(self, card: JournalCardView) -> Iterator[str]:
        seats = {seat.seat: seat.name for seat in self._seat.campaign.seats.values()}
        for note in card.notes:
            writer = words(seats.get(note.author, "Someone")) + (", in private" if note.private else "")
            yield f"**{writer}**\n{self._markdown(note.text, own=card.id)}"

    def _handout(self, page: PageView) -> Note:
        fields = {"title": page.title, "kind": "shared page" if page.shared else "handout"}
        return f"Handouts/{self._names[page.id]}.md", _text(fields, [self._markdown(page.text, page.pictures)])

    def _map(self, view: MapView) -> Note:
        picture = self._pictures.get(self._picture_of(view) or "")
        pins = (
            paragraph(self._linked(pin.label)) + (" (the party is here)" if pin.id == view.party else "")
            for pin in view.pins
            if pin.label
        )
        body = [f"![[{picture}]]" if picture else "", _list("On the map", pins)]
        return f"Maps/{self._names[view.id]}.md", _text({"title": view.name, "kind": "map"}, body)

    def _own_notes(self, character: FigureView) -> Note:
        fields = {"title": f"{character.name}’s notes", "kind": "notes"}
        text = character.notes.text if character.notes else ""
        return f"Notes/{self._names[character.id]}.md", _text(fields, [self._markdown(text)])

    def _markdown(self, text: str, pictures: Sequence[str] = (), own: str = "") -> str:
        """A card does not link to itself: `own` is its id."""
        files = {picture: self._pictures[picture] for picture in pictures if picture in self._pictures}
        return Writer(lambda some: self._linked(some, own), files).markdown(text)

    def _linked(self, text: str, own: str = "") -> str:
        pieces = []
        done = 0
        for name in self._journal.names.found_in(text):
            if name.card != own:
                pieces += [words(text[done : name.start]), link(self._names[name.card], text[name.start : name.end])]
                done = name.end
        return side_by_side([*pieces, words(text[done:])])

    def _link(self, named: CardName | Mention) -> str:
        return link(self._names[named.id], named.name) if named.id in self._names and named.kind else words(named.name)

    def _link_to_recap(self, recap: Recap) -> str:
        return f"[[{self._names[_key_of(recap)]}]] {words(recap.title)}".rstrip()


def _key_of(recap: Recap) -> str:
    return f"session {recap.session}"


def _list(heading: str, items: Iterable[str]) -> str:
    lines = "\n".join(f"- {indent(item, '  ').lstrip()}" for item in items)
    return f"## {heading}\n\n{lines}" if lines else ""


def _text(fields: Json, body: Iterable[str]) -> str:
    known = {name: value for name, value in fields.items() if value is not None}
    front_matter = yaml.safe_dump(known, allow_unicode=True, sort_keys=False, width=float("inf"))
    return f"---\n{front_matter}---\n\n" + "\n\n".join(filter(None, body)) + "\n"
