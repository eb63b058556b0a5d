"""Starting, saving and deleting whole pages: the GM's own, and those that the table shares."""

from typing import Annotated

from pydantic import Field

from app.rules.core.act import Act
from app.rules.core.action import action, preview
from app.rules.core.audience import GM_ONLY, Viewer
from app.rules.core.documents import Table
from app.rules.core.errors import Forbidden, Missing, Refusal
from app.rules.core.values import Id, Name, Value
from app.rules.table.books.copies import Held, held_copies, title_for_players
from app.rules.table.books.documents import Book, Page, PageText
from app.rules.table.books.following import follow
from app.rules.table.books.handouts import Handout, new_handout, remove_handout, tell_of, write_on
from app.rules.table.books.library import library_of
from app.rules.table.books.removing import remove_pages
from app.rules.table.books.showing import ForPage
from app.rules.table.books.writing import new_page, revision_of, text_of, write
from app.rules.text.merging import KEEP_BOTH, Rewriting, passages_of
from app.rules.text.secrets import for_players, secrets_in
from app.rules.text.sections import joined


class NewPage(Value):
    title: Name
    text: PageText = ""
    shared: Annotated[bool | None, Field(description="Unless given, a player's is and the GM's is not.")] = None
    book: Annotated[Id | None, Field(description="The book that it ends. Without one, it is a note.")] = None


@action("page.add")
def add_page(act: Act, params: NewPage) -> None:
    """Start a page of notes."""
    shared = not act.actor.is_gm if params.shared is None else params.shared
    if not (shared or act.actor.is_gm):
        raise Forbidden("Only the GM keeps secret pages. Your own notes are on your character’s sheet.")
    if shared:
        handout = new_handout(act, "New page", "", shared=True)
        _write_for_all(act, handout, params.title, params.text)
        handout.revision = 0
        tell_of(act, handout, f"{act.actor.name} starts a page of notes")
        act.report(page=handout.id, revision=handout.revision)
        return
    page = new_page(act, params.title, params.text, act.get(Book, params.book).id if params.book else "")
    act.announce(f"{act.actor.name} starts a page of notes: {page.title}", to=GM_ONLY)
    follow(act, page)
    act.created = [page.id]
    act.report(page=page.id, revision=revision_of(text_of(act, page)))


class SavePage(NewPage, Rewriting):
    page: Id | None = None


@action("page.save")
def save_page(act: Act, params: SavePage) -> None:
    """Rewrite a page, or start one if none is named. Anyone may write on a shared one."""
    if params.page is None:
        add_page.function(act, params)
    elif act.actor.is_gm and act.before.find(Page, params.page):
        _save_own(act, act.get(Page, params.page), params)
    else:
        _save_handout(act, _handout(act, params.page), params)


def _save_own(act: Act, page: Page, params: SavePage) -> None:
    saved = text_of(act, page)
    text = _over(params, page.title, saved, revision_of(saved))
    act.announce(f"{act.actor.name} writes in the notes: {params.title}", to=GM_ONLY)
    write(act, page, page.sections, text, params.title)
    act.report(page=page.id, revision=revision_of(text_of(act, page)))


def _save_handout(act: Act, handout: Handout, params: SavePage) -> None:
    if not (handout.shared or act.actor.is_gm):
        raise Forbidden("That page was shown to you to read. Only the GM can write on it.")
    if handout.source:
        handout.given = handout.as_copied
    _write_for_all(act, handout, params.title, _over(params, handout.title, handout.text, handout.revision))
    tell_of(act, handout, f"{act.actor.name} writes in the notes", None if handout.shared else GM_ONLY)
    act.report(page=handout.id, revision=handout.revision)


def _over(params: SavePage, title: str, text: str, revision: int) -> str:
    merged = params.over(text, revision)
    if params.title != title and not params.is_of(revision) and not params.keep_both:
        raise Refusal(f"While you were writing, this page was saved as “{title}”.", KEEP_BOTH)
    return merged


def _write_for_all(act: Act, handout: Handout, title: str, text: str) -> None:
    """Where a GM writes a secret on the players' page, they get the rest."""
    # A player's own “100%% sure” hides nothing, so on such a page only what the GM has added is looked at.
    passages = list(passages_of(text, handout.text)) if secrets_in(handout.text) else [(text, True)]
    written = [passage for passage, is_new in (*passages, (title, title != handout.title)) if is_new]
    if act.actor.is_gm and (secrets := "\n\n".join(filter(None, map(secrets_in, written)))):
        _keep_for_the_gm(act, handout, title, text, secrets)
        title = title_for_players(title)
        text = "\n".join(for_players(passage) if is_new else passage for passage, is_new in passages)
    handout.title = title
    write_on(act, handout, text)


def _keep_for_the_gm(act: Act, handout: Handout, title: str, text: str, secrets: str) -> None:
    """The first time, the whole page becomes a note. Later secrets are added to it."""
    created = [*act.created]
    if note := act.find(Page, handout.secrets):
        write(act, note, note.sections, f"{text_of(act, note)}\n\n{secrets}")
    else:
        note = new_page(act, title, text)
        handout.secrets = note.id
    act.created = created  # which the entry's readers are told
    act.say(f"Its secrets are in your own notes: {note.title}", to=GM_ONLY)


def _handout(act: Act, page_id: str) -> Handout:
    handout = act.before.find(Handout, page_id)
    if handout is None or not handout.visible_to(act.actor):
        raise Missing("That page is not at this table.")
    return act.get(Handout, page_id)


@action("page.remove")
def remove_page(act: Act, params: ForPage) -> None:
    """Delete a page. Copies that players hold stay. A player can delete only the pages that they started."""
    if act.actor.is_gm and (page := act.before.find(Page, params.page)):
        act.announce(f"{act.actor.name} deletes a page of notes: {page.title}", to=GM_ONLY)
        remove_pages(act, [page])
        return
    handout = act.own(Handout, _handout(act, params.page).id)
    remove_handout(act, handout)
    tell_of(act, handout, f"{act.actor.name} deletes a page of notes", None if handout.shared else GM_ONLY)


class WholePage(Value):
    id: str
    title: str
    text: str
    revision: int
    pictures: tuple[str, ...] = ()
    shared: bool = False
    is_a_handout: bool = False
    yours: bool = True  # this seat may delete it
    copies: tuple[Held, ...] = ()


@preview("page")
def whole_page(table: Table, viewer: Viewer, params: ForPage) -> WholePage:
    """One of `prep.pages`, with its text."""
    if (handout := table.find(Handout, params.page)) and handout.visible_to(viewer):
        return WholePage(
            **{name: getattr(handout, name) for name in ("id", "title", "text", "pictures", "shared")},
            revision=handout.revision if handout.shared or viewer.is_gm else 0,
            is_a_handout=True,
            yours=handout.belongs_to(viewer),
        )
    library = library_of(table)
    if not (viewer.is_gm and (page := library.page(params.page))):
        raise Missing("That page is not at this table.")
    text = joined(library.sections_of(page))
    copies = held_copies(table, page.id, list(page.sections))
    return WholePage(id=page.id, title=page.title, text=text, revision=revision_of(text), copies=copies)


@preview("page_editor")
def page_editor(table: Table, viewer: Viewer, params: ForPage) -> Value:
    """The same, to write on."""
    return whole_page.function(table, viewer, params)
