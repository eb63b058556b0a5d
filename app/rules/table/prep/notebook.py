"""The campaign's notes, in Markdown: the GM's own, and those that the whole table reads and writes."""

from typing import ClassVar

from app.rules.core.act import Act
from app.rules.core.action import Who, action
from app.rules.core.audience import EVERYONE, GM_ONLY, Audience, Viewer
from app.rules.core.documents import Document
from app.rules.core.errors import Forbidden, Insist, Refusal
from app.rules.core.values import Id, Name, Prose, Value, Whole
from app.rules.table.prep.markdown_limits import excess

MOST_PAGES = 100  # of each sort, so that a player cannot count the GM's


class Page(Document):
    kind: ClassVar[str] = "page"

    title: Name
    text: Prose = ""
    shared: bool
    author: str  # a seat
    revision: int = 0

    @property
    def audience(self) -> Audience:
        return EVERYONE if self.shared else GM_ONLY

    def visible_to(self, viewer: Viewer) -> bool:
        return self.shared or viewer.is_gm

    def belongs_to(self, viewer: Viewer) -> bool:
        return viewer.is_gm or self.author == viewer.seat


class NewPage(Value):
    title: Name
    text: Prose = ""
    shared: bool | None = None  # for a new page. Unless given, a player's is and the GM's is not


@action("page.add")
def add_page(act: Act, params: NewPage) -> None:
    """Start a page of notes."""
    shared = not act.actor.is_gm if params.shared is None else params.shared
    if not (shared or act.actor.is_gm):
        raise Forbidden("Only the GM keeps secret pages. Your own notes are on your character’s sheet.")
    _check_room(act, shared=shared)
    _check_text(params.text)
    page = act.add(Page(id=act.new_id(), title=params.title, text=params.text, shared=shared, author=act.actor.seat))
    act.announce(f"{act.actor.name} starts a page of notes: {page.title}", to=page.audience)
    act.report(page=page.id, revision=page.revision)


class ForPage(Value):
    page: Id


class SavePage(NewPage):
    page: Id | None = None
    revision: Whole | None = None  # the one that the writer started from


@action("page.save")
def save_page(act: Act, params: SavePage) -> None:
    """Rewrite a page of notes, or start one if none is named. Anyone may write on a shared one."""
    if params.page is None:
        add_page.function(act, params)
        return
    page = act.get(Page, params.page)
    if params.revision not in (None, page.revision) and (params.title, params.text) != (page.title, page.text):
        raise Refusal(
            "Someone changed this page while you were writing. Close the editor to read it; your text will wait.",
            Insist("Replace it with mine", {"revision": page.revision}),
        )
    _check_text(params.text)
    page.title = params.title
    page.text = params.text
    page.revision += 1
    act.report(page=page.id, revision=page.revision)
    act.announce(f"{act.actor.name} writes in the notes: {page.title}", to=page.audience)


@action("page.share", Who.GM)
def share_page(act: Act, params: ForPage) -> None:
    """Show one of the GM's pages to the whole table."""
    page = act.get(Page, params.page)
    if page.shared:
        raise Refusal(f"The players can already read {page.title}.")
    _check_room(act, shared=True)
    page.shared = True
    act.announce(f"The GM shares a page of notes: {page.title}")
    act.reveal(f"The players may have read {page.title}.")


@action("page.remove")
def remove_page(act: Act, params: ForPage) -> None:
    """Delete a page of notes. A player can delete only those that they started."""
    page = act.own(Page, params.page)
    act.remove(page)
    act.announce(f"{act.actor.name} deletes a page of notes: {page.title}", to=page.audience)


def _check_text(text: str) -> None:
    if too_much := excess(text):
        raise Refusal(f"A page cannot hold {too_much}. Split it into several.")


def _check_room(act: Act, *, shared: bool) -> None:
    if sum(page.shared == shared for page in act.all(Page)) >= MOST_PAGES:
        raise Refusal(f"There is room for {MOST_PAGES} such pages. Delete one first.")
