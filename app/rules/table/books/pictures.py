"""Pictures on pages and foes, and which pictures a seat may fetch."""

from typing import Annotated

from pydantic import Field

from app.rules.core.act import Act
from app.rules.core.action import Who, action, preview
from app.rules.core.audience import ANY_GM, GM_ONLY, Viewer
from app.rules.core.documents import Document, Table
from app.rules.core.errors import Missing, Refusal
from app.rules.core.values import Id, Value
from app.rules.table.books.added_pictures import illustrate, paragraph_of
from app.rules.table.books.documents import Page, Section
from app.rules.table.books.handouts import Handout, write_on
from app.rules.table.books.library import library_of
from app.rules.table.books.picture_sources import Area, note_source
from app.rules.table.books.printed_pages import find_printed_page
from app.rules.table.books.stand_ins import Guarded, stand_ins
from app.rules.table.figures import Figure
from app.rules.table.prep.bestiary import Creature
from app.rules.table.sheets.portraits import PictureId, Portrait, picture_of, portrait_id, put_up


def pictures_for(table: Table, viewer: Viewer = ANY_GM) -> set[str]:
    """A foe's picture is a secret until it is shown, and a map's own always is."""
    figures = (each for each in table.all(Figure) if each.is_character or each.belongs_to(viewer))
    found = [picture_of(table, figure.id) for figure in figures]
    found += [picture for each in table.all(Handout) if each.visible_to(viewer) for picture in each.every_picture]
    found += library_of(table).pictures if viewer.is_gm else ()
    found += [creature.picture for creature in table.all(Creature) if viewer.is_gm]
    guarded = stand_ins(table)
    if viewer.is_gm:
        return {*filter(None, found), *guarded, *(each.stand_in for each in table.all(Guarded))}
    return set(filter(None, found)) - guarded.keys()


class ForHolder(Value):
    on: Annotated[Id, Field(description="A page, a section, a foe on the table, or one in the bestiary.")]


class AddPicture(ForHolder):
    picture: PictureId
    cut_from: Annotated[Area | None, Field(description="Where it is in the PDF of that section's book.")] = None


@action("picture.add", Who.GM)
def add_picture(act: Act, params: AddPicture) -> None:
    """Use a picture that the campaign already holds. A new one is sent to the pictures' own route."""
    holder = _holder(act, params.on)
    if isinstance(holder, Page):
        illustrate(act, act.get(Section, holder.sections[-1]), params.picture)
    elif isinstance(holder, Section):
        illustrate(act, holder, params.picture)
        if params.cut_from:
            note_source(act, find_printed_page(act.before, act.actor, holder.id).book, params.picture, params.cut_from)
    elif isinstance(holder, Handout):
        write_on(act, holder, (holder.text + paragraph_of(params.picture)).strip())
    elif isinstance(holder, Creature):
        holder.picture = params.picture
        holder.starter = False
    else:
        put_up(act, holder, params.picture)
    name = holder.name if isinstance(holder, Creature | Figure) else holder.title
    act.announce(f"The GM adds a picture to {name or 'a page'}", to=GM_ONLY)


@action("picture.remove", Who.GM)
def remove_picture(act: Act, params: ForHolder) -> None:
    """Take a foe's picture away. A page's is removed by deleting its line."""
    holder = _holder(act, params.on)
    portrait = act.find(Portrait, portrait_id(holder.id))
    if isinstance(holder, Creature) and holder.picture:
        holder.picture = None
    elif portrait:
        act.remove(portrait)
    else:
        raise Refusal("That has no picture of its own.")
    act.announce("The GM removes a foe’s picture", to=GM_ONLY)


def _holder(act: Act, holder_id: str) -> Page | Section | Handout | Creature | Figure:
    found = act.find(Document, holder_id)
    if isinstance(found, Page | Section | Handout | Creature) or (isinstance(found, Figure) and not found.is_character):
        act.rely_on(found, "id")
        return found
    raise Missing("That is not a page or a foe at this table.")


class OnePicture(Value):
    picture: PictureId


@preview("picture")
def look_closely(table: Table, viewer: Viewer, params: OnePicture) -> OnePicture:
    """Refused unless this seat may fetch the picture."""
    if params.picture not in pictures_for(table, viewer):
        raise Missing("That picture is not at this table.")
    return params
