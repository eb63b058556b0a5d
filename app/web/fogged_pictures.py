"""Maps in a menu's handouts, under the fog as it is now."""

from fastapi.responses import HTMLResponse
from markupsafe import Markup

from app.play.campaign import Seat
from app.rules.table.maps.views import versions_of
from app.web.templating.prose import pictures_drawn_in, with_versions


def with_current_fog(page: str, seat: Seat) -> HTMLResponse:
    """`page` is a rendered template."""
    return HTMLResponse(with_versions(Markup(page), versions_of(seat.campaign.table, pictures_drawn_in(page))))
