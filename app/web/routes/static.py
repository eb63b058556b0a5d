"""Serving static files."""

from fastapi import APIRouter, Request, Response

from app.rules.core.errors import Missing
from app.web import assets
from app.web.live.compression import accepts_gzip

router = APIRouter(prefix="/static")

FOR_GOOD = "public, max-age=31536000, immutable"


@router.api_route("/{fingerprint}/{name:path}", methods=["GET", "HEAD"])
async def static_file(fingerprint: str, name: str, request: Request) -> Response:
    if not assets.exists(name):
        raise Missing("There is nothing at this address.")
    asset = assets.asset(name)
    # A page from another version gets the file as it is here, but must not keep it under that version's address.
    headers = {"Cache-Control": FOR_GOOD if fingerprint == asset.fingerprint else "no-store"}
    if asset.gzipped and accepts_gzip(request):
        headers |= {"Content-Encoding": "gzip", "Vary": "Accept-Encoding"}
        return Response(asset.gzipped, headers=headers, media_type=asset.media_type)
    return Response(asset.body, headers=headers, media_type=asset.media_type)
