"""What a phone needs to put Tableside on its home screen. Added from a campaign's page, it opens on that table."""

from fastapi import APIRouter
from fastapi.responses import JSONResponse

from app.web.assets import static_url
from app.web.seats import Seated

router = APIRouter()

_PAPER = "#f6efe2"  # the icons' background


@router.get("/app.webmanifest")
def for_the_server() -> JSONResponse:
    return _manifest("Tableside", "/")


@router.get("/c/{campaign_id}/app.webmanifest")
def for_a_campaign(seat: Seated) -> JSONResponse:
    # Not the seat's own link: a phone may send its maker the manifest.
    return _manifest(seat.campaign.name, f"/c/{seat.campaign.id}/")


def _manifest(name: str, start: str) -> JSONResponse:
    icons = [
        {"src": static_url(f"icon-{side}.png"), "sizes": f"{side}x{side}", "type": "image/png", "purpose": purpose}
        for side, purpose in ((192, "any"), (512, "any"), (512, "maskable"))
    ]
    place = {"id": start, "start_url": start, "scope": "/"}
    look = {"display": "standalone", "background_color": _PAPER, "icons": icons}
    return JSONResponse({"name": name, **place, **look}, media_type="application/manifest+json")
