"""Giving players a copy, bringing it up to date, and taking it back."""

from typing import Annotated

from pydantic import Field

from app.rules.core.act import Act
from app.rules.core.action import Who, action, preview
from app.rules.core.audience import Viewer, require_gm
from app.rules.core.documents import Table
from app.rules.core.errors import Missing, Refusal
from app.rules.core.values import MAX_LIST, Id, Line, Name, Value
from app.rules.core.words import excerpt
from app.rules.table.books.copies import (
    Copy,
    block_at,
    copy_of,
    heading_over,
    newer_copy,
    open_items,
    title_for_players,
)
from app.rules.table.books.documents import Page
from app.rules.table.books.handouts import (
    DISPLAY,
    PLAYERS,
    Handout,
    Part,
    give,
    new_handout,
    reference_to,
    tell_of,
    write_on,
)
from app.rules.table.books.holders import audience_of, held_by, holders_of, named_seats, whom
from app.rules.table.books.library import library_of
from app.rules.table.books.writing import new_page
from app.rules.text.merging import with_additions
from app.rules.text.titles import title_from
from app.rules.text.tree import pictures_in, plain_words

Seats = Annotated[
    tuple[Id, ...] | None, Field(max_length=MAX_LIST, description="Seats, or `display`. Without it, everyone.")
]


class Previewed(Value):
    seen: Annotated[Line, Field(description="From the preview. If the copy would differ now, it is refused.")] = ""

    def check(self, copy: Copy) -> Copy:
        if self.seen not in ("", copy.fingerprint):
            raise Refusal("That has just changed. Look at it again before you send it.")
        return copy


class Show(Part, Previewed):
    to: Seats = None
    title: Annotated[Name | None, Field(description="In place of the one in the preview.")] = None


@action("page.show", Who.GM)
def show(act: Act, params: Show) -> None:
    """Give players a copy of a page, part of one, or a picture. It appears at once, and stays among their handouts."""
    seats = _seats(act, params.to)
    handout = _copy_to_show(act, params)
    if card := act.find(Handout, handout.about):
        seats = _holding(card, seats)
    for other in act.before.all(Handout):
        if other.id != handout.id and (gives_way := _gives_way(other, handout, seats)):
            _withdraw(act, act.get(Handout, other.id), gives_way)
    give(act, handout, seats, quietly=card is not None)
    act.announce("The GM shows", reference_to(card or handout), f"to {whom(act, seats)}", to=audience_of(seats))
    act.reveal("They may have seen it.")
    act.report(page=handout.id)


def _holding(card: Handout, seats: list[str]) -> list[str]:
    """What is read as part of a journal card can go only to players who have that card."""
    players = [seat for seat in seats if seat != DISPLAY]
    if not (players and all(card.visible_to(Viewer(seat=seat, name="")) for seat in players)):
        raise Refusal(f"That is part of the card of {card.title}. Show them the card first.")
    return players


def _copy_to_show(act: Act, params: Show) -> Handout:
    """The same thing shown to a second player is one handout, which both hold."""
    copy = params.check(copy_of(act.before, params))
    if params.page and act.before.find(Handout, params.page) and not (params.picture or params.section):
        return act.get(Handout, params.page)
    title = title_for_players(params.title) if params.title else copy.title
    source = _source(act, params)
    alike = (it for it in act.before.all(Handout) if (it.source, it.title, it.text) == (source, title, copy.text))
    shown_before = next((each for each in alike if not each.shared), None)
    return act.get(Handout, shown_before.id) if shown_before else new_handout(act, title, copy.text, source)


def _source(act: Act, part: Part) -> Part:
    if part.picture:
        return Part(picture=part.picture)
    if part.section is None:
        return Part(page=part.page)
    page = library_of(act.before).page_of(part.section)
    return Part(page=page.id, section=part.section, block=part.block, item=part.item, words=part.words)


def _gives_way(old: Handout, new: Handout, seats: list[str]) -> list[str]:
    """The display holds one thing at a time, and nobody needs two copies of one page."""
    is_an_older_copy = old.source == new.source and new.source is not None and new.source.block is None
    return [each.seat for each in old.showings if each.seat in seats and (is_an_older_copy or each.seat == DISPLAY)]


class Share(Previewed):
    page: Id


@action("page.share", Who.GM)
def share(act: Act, params: Share) -> None:
    """Give the whole table a copy of a page that they can write on. The GM's own stays as it is."""
    source = Part(page=params.page)
    copy = params.check(copy_of(act.before, source))
    if any(each.shared for each in _copies_of(act, params.page, whole=True)):
        raise Refusal(f"The players can already write on {copy.title}.")
    original = act.before.find(Handout, params.page)
    handout = new_handout(act, copy.title, copy.text, original.source if original else source, shared=True)
    tell_of(act, handout, "The GM shares a page of notes")
    act.reveal("The players may have read it.")
    act.report(page=handout.id)


@action("page.update", Who.GM)
def update(act: Act, params: Share) -> None:
    """Bring a copy that players hold up to date with its original. What they wrote on it stays."""
    handout = act.get(Handout, params.page)
    newer = _newer(act.before, handout)
    copy = params.check(_with_their_writing(handout, newer))
    write_on(act, handout, copy.text)
    handout.title = copy.title
    handout.given = None if copy.text == newer.text else newer.text
    tell_of(act, handout, "The GM updates a handout", holders_of(handout))
    act.reveal("They may have seen it.")


def _newer(table: Table, handout: Handout) -> Copy:
    if newer := newer_copy(table, handout):
        return newer
    raise Refusal("Their copy is up to date, or its original has gone.")


def _with_their_writing(handout: Handout, newer: Copy) -> Copy:
    """A title that was the opening words changes with them. Any other was chosen."""
    is_its_opening = bool(handout.source and handout.source.section) and handout.title == title_from(handout.as_copied)
    text = with_additions(newer.text, handout.as_copied, handout.text)
    return Copy(title=newer.title if is_its_opening else handout.title, text=text)


class Hide(Value):
    page: Annotated[Id, Field(description="A handout, or a page of the GM's for every copy that was made from it.")]
    to: Seats = None


@action("page.hide", Who.GM)
def hide(act: Act, params: Hide) -> None:
    """Withdraw what was shown or shared, from everyone or from some seats."""
    title = (act.before.find(Handout, params.page) or act.get(Page, params.page)).title
    held = [(each, seats) for each in _copies_of(act, params.page) if (seats := held_by(each, params.to))]
    if not held:
        raise Refusal(f"{title} is not being shown{' to them alone' if params.to else ''}.")
    first = held[0][0]
    tell_of(act, first, f"The GM withdraws {first.noun}", audience_of({seat for _, seats in held for seat in seats}))
    for handout, seats in held:
        if handout.shared and params.to is None:
            handout.shared = False
            _keep_their_writing(act, handout)
        _withdraw(act, handout, seats)


def _copies_of(act: Act, page: str, *, whole: bool = False) -> list[Handout]:
    def is_one(handout: Handout) -> bool:
        source = handout.source or Part()
        return page in (handout.id, handout.about) or (source.page == page and not (whole and source.section))

    return [act.get(Handout, each.id) for each in act.before.all(Handout) if is_one(each)]


def _keep_their_writing(act: Act, handout: Handout) -> None:
    """It becomes one of the GM's notes, unless it is only a copy of one."""
    if handout.given is not None or not act.find(Page, (handout.source or Part()).page):
        new_page(act, handout.title, handout.text)
        act.created.clear()  # which the entry's readers are told


def _withdraw(act: Act, handout: Handout, seats: list[str]) -> None:
    handout.showings = tuple(showing for showing in handout.showings if showing.seat not in seats)
    if not (handout.showings or handout.shared):
        act.remove(handout)


def clear_the_display(act: Act) -> None:
    """For something that takes a handout's place there."""
    for handout in act.before.all(Handout):
        if held_by(handout, (DISPLAY,)) and (held := act.find(Handout, handout.id)):
            _withdraw(act, held, [DISPLAY])


def _seats(act: Act, to: tuple[str, ...] | None) -> list[str]:
    return [PLAYERS, DISPLAY] if to is None else named_seats(act, to, DISPLAY)


class ToSend(Copy):
    part: Part
    seen: str
    pictures: tuple[str, ...]
    items: dict[int, str] = Field(default_factory=dict)  # the opening words of each, if it is a list
    is_a_handout: bool = False
    heading: str = ""  # over it in the book, which the GM may choose as its title


def _to_send(table: Table, part: Part, copy: Copy) -> ToSend:
    handout = table.find(Handout, part.page)
    pictures = handout.pictures if handout and handout.text == copy.text else pictures_in(copy.text)
    return ToSend(**vars(copy), part=part, seen=copy.fingerprint, pictures=pictures, is_a_handout=bool(handout))


@preview("show")
def what_would_be_shown(table: Table, viewer: Viewer, params: Part) -> ToSend:
    """Just what `page.show` would put on the players' screens."""
    require_gm(viewer)
    to_send = _to_send(table, params, copy_of(table, params))
    to_send = to_send.model_copy(update={"heading": heading_over(table, params)})
    if params.section is None or params.block is None or params.item is not None:
        return to_send
    block = block_at(library_of(table).section(params.section), params.block)
    items = {nth: excerpt(plain_words(item)) for nth, item in enumerate(open_items(block) if block else ()) if item}
    return to_send.model_copy(update={"items": items})


class ForPage(Value):
    page: Id


@preview("share")
def what_would_be_shared(table: Table, viewer: Viewer, params: ForPage) -> ToSend:
    """Just what `page.share` would give the table."""
    require_gm(viewer)
    whole = Part(page=params.page)
    return _to_send(table, whole, copy_of(table, whole))


@preview("update")
def what_it_would_become(table: Table, viewer: Viewer, params: ForPage) -> ToSend:
    """Just what `page.update` would make of a copy."""
    require_gm(viewer)
    if (handout := table.find(Handout, params.page)) is None:
        raise Missing("That page is not at this table.")
    return _to_send(table, Part(page=handout.id), _with_their_writing(handout, _newer(table, handout)))
