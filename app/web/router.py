"""All the routes of the pages."""

from fastapi import APIRouter

from app.web import actions, dice, forecast, lobby, log, pages, stream

router = APIRouter()
# `pages` comes last, because it takes any name for a page's.
for module in (lobby, actions, dice, log, forecast, stream, pages):
    router.include_router(module.router)
