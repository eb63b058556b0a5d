"""All the routes of the pages, but for `actions.quick_route`."""

from fastapi import APIRouter

from app.web.routes import (
    actions,
    demo,
    dice,
    display,
    forecast,
    host,
    imports,
    lobby,
    log,
    manifest,
    pages,
    portraits,
    printing,
    seating,
    static,
    stream,
    transfer,
)

router = APIRouter()
# `pages` comes last, because it takes any name for a page's.
for module in (
    static,
    actions,
    lobby,
    host,
    demo,
    display,
    seating,
    dice,
    log,
    manifest,
    forecast,
    imports,
    portraits,
    printing,
    transfer,
    stream,
    pages,
):
    router.include_router(module.router)
