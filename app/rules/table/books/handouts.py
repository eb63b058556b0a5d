"""What players hold: a copy of something that the GM showed or shared, or a page that they wrote themselves."""

from typing import Annotated, ClassVar

from pydantic import Field

from app.rules.core.act import Act
from app.rules.core.audience import EVERYONE, GM_ONLY, Audience, Viewer
from app.rules.core.documents import Document
from app.rules.core.errors import Refusal
from app.rules.core.events import Reference
from app.rules.core.values import Count, Id, Json, Name, Paragraph, Prose, Value
from app.rules.table.sheets.portraits import PictureId
from app.rules.table.time.clock import Clock
from app.rules.table.time.fight import Fight
from app.rules.text.markdown_limits import excess
from app.rules.text.tree import PICTURE, pictures_in

MOST_SHARED = 100  # counted apart, so that a player cannot count what others were shown
MOST_SHOWN = 2_000
MAX_TEXT = 20_000

PLAYERS = ""  # as a seat, all of them
DISPLAY = "display"


class Showing(Value):
    id: str  # random, since `nth` would tell a player how much others have been shown
    seat: str
    nth: int
    in_fight: bool = False
    scene: int = 0  # these two as on the clock
    rounds: int = 0
    is_quiet: bool = False  # it does not come up on their screens

    def is_fresh(self, clock: Clock, *, in_fight: bool) -> bool:
        """Until the scene ends or a fight begins. After that it is only one of the handouts."""
        no_fight_since = self.in_fight or (not in_fight and self.rounds == clock.rounds)
        return self.scene == clock.scene and no_fight_since


class Part(Value):
    """A page, or less."""

    page: Annotated[Id | None, Field(description="One of `prep.pages`.")] = None
    section: Annotated[Id | None, Field(description="Only this section, with those that are read with it.")] = None
    block: Annotated[Count | None, Field(description="Only this paragraph, list or table of it, from 0.")] = None
    item: Annotated[Count | None, Field(description="Only this item of that list, from 0.")] = None
    words: Annotated[Paragraph | None, Field(description="Only these words of the section.")] = None
    picture: Annotated[PictureId | None, Field(description="Only this picture, which needs no page.")] = None


class Handout(Document):
    """It holds no secret, and nothing changes it but an action that names it."""

    kind: ClassVar[str] = "handout"

    title: Name
    text: Prose = ""
    author: str  # a seat
    pictures: tuple[PictureId, ...] = ()  # those in the text that a GM put there
    showings: tuple[Showing, ...] = ()
    shared: bool = False  # everyone reads it, and can write on it
    revision: int = 0
    source: Part | None = None  # what it is a copy of
    given: Prose | None = None  # its text as it was copied, once someone has written on it
    secrets: Id | None = None  # the GM's note, which has those that they typed on it
    about: Id | None = None  # the journal card that it is read as part of

    @property
    def card_id(self) -> str | None:
        return self.about

    @property
    def noun(self) -> str:
        return "a handout"

    @property
    def every_picture(self) -> tuple[str, ...]:
        return self.pictures

    @property
    def as_copied(self) -> str:
        return self.text if self.given is None else self.given

    def replace_picture(self, old: str, new: str | None) -> None:
        """With None, it is taken out."""
        self.text = _with_picture_replaced(self.text, old, new)
        self.given = self.given and _with_picture_replaced(self.given, old, new)
        pictures = (new if each == old else each for each in self.pictures)
        self.pictures = tuple(dict.fromkeys(filter(None, pictures)))

    def showing_to(self, viewer: Viewer) -> Showing | None:
        seats = (DISPLAY,) if viewer.seat == DISPLAY else (PLAYERS, viewer.seat)
        return max((each for each in self.showings if each.seat in seats), key=lambda each: each.nth, default=None)

    def visible_to(self, viewer: Viewer) -> bool:
        return self.shared or viewer.is_gm or self.showing_to(viewer) is not None

    def belongs_to(self, viewer: Viewer) -> bool:
        return viewer.is_gm or (self.shared and self.author == viewer.seat)


def _with_picture_replaced(text: str, old: str, new: str | None) -> str:
    if new:
        return text.replace(old, new)
    return PICTURE.sub(lambda found: "" if found["id"] == old else found[0], text).strip()


def new_handout(act: Act, title: str, text: str, source: Part | None = None, *, shared: bool = False) -> Handout:
    check_text(text)
    most = MOST_SHARED if shared else MOST_SHOWN
    if sum(each.shared == shared for each in act.before.all(Handout) if each.kind == Handout.kind) >= most:
        raise Refusal(f"There is room for {most:,} {'shared pages' if shared else 'handouts'}. Remove one first.")
    handout = Handout(id=act.new_id(), title=title, text=text, author=act.actor.seat, source=source, shared=shared)
    handout.pictures = pictures_in(text) if act.actor.is_gm else ()
    return act.add(handout)


def give(act: Act, handout: Handout, seats: list[str], *, quietly: bool = False) -> None:
    nth = 1 + max((showing.nth for each in act.before.all(Handout) for showing in each.showings), default=0)
    clock = act.before.one(Clock)
    now: Json = {"in_fight": act.find(Fight, Fight.kind) is not None, "scene": clock.scene, "rounds": clock.rounds}
    kept = [showing for showing in handout.showings if showing.seat not in seats]
    new = [Showing(id=act.new_id(), seat=seat, nth=nth, is_quiet=quietly, **now) for seat in seats]
    handout.showings = (*kept, *new)


def asides_of(act: Act, card: Handout) -> list[Handout]:
    return [act.get(Handout, each.id) for each in act.before.all(Handout) if each.about == card.id]


def remove_handout(act: Act, handout: Handout) -> None:
    with act.as_gm():  # a player's own lead may have an aside that they do not hold
        for each in (handout, *asides_of(act, handout)):
            act.remove(each)


def write_on(act: Act, handout: Handout, text: str) -> None:
    check_text(text)
    handout.text = text
    handout.pictures = tuple(each for each in pictures_in(text) if act.actor.is_gm or each in handout.pictures)
    handout.revision += 1


def check_text(text: str) -> None:
    too_much = f"more than {MAX_TEXT:,} characters" if len(text) > MAX_TEXT else excess(text)
    if too_much:
        raise Refusal(f"A page for players cannot hold {too_much}. Give it to them in parts.")


def reference_to(handout: Handout, *, by_title: bool = False) -> Reference:
    """Only a line that is the GM's alone may go `by_title`."""
    return Reference(handout=handout.id, words=handout.title if by_title else handout.noun)


def tell_of(act: Act, handout: Handout, deed: str, to: Audience = EVERYONE) -> None:
    """The log is for ever and a handout can be withdrawn, so only the GM's line has the title of one."""
    if handout.shared and handout.source is None and not act.actor.is_gm:
        act.announce(f"{deed}: {handout.title}")
    else:
        act.announce(f"{deed}:", reference_to(handout, by_title=True), to=GM_ONLY)
        act.announce(deed, to=to)
