"""Asking the rules a question on a seat's behalf."""

from app.play.campaign import Seat
from app.play.campaigns.bookmarks import bookmark_of
from app.play.campaigns.service import Campaigns
from app.rules.core.values import Json, Value
from app.rules.table.books.notebook import page_editor, whole_page
from app.rules.table.books.playing import open_section
from app.rules.table.books.search import things_to_add
from app.rules.table.journal.browsing import leaf_through
from app.rules.table.journal.drafts import card_editor
from app.rules.text.withholding import withheld

_OF_THEIR_OWN_PAGES = (
    whole_page.name,
    page_editor.name,
    leaf_through.name,
    card_editor.name,
)  # whose secrets went as they were copied


def ask(campaigns: Campaigns, seat: Seat, preview: str, params: Json) -> Value:
    """The rules do not know the GM's place, so it is filled in here."""
    if preview == open_section.name and not (params.get("page") or params.get("section")):
        params = params | bookmark_of(campaigns, seat).model_dump()
    elif preview == things_to_add.name and not params.get("page"):
        params = params | {"page": bookmark_of(campaigns, seat).page}
    answer = seat.campaign.game.preview(preview)(seat.campaign.table, seat.viewer, params)
    return answer if seat.viewer.is_gm or preview in _OF_THEIR_OWN_PAGES else withheld(answer)
