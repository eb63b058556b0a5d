"""All the routes of the JSON API."""

from fastapi import APIRouter

from app.api import (
    forecast,
    imports,
    journal,
    log,
    maps,
    odds,
    packs,
    portraits,
    prep,
    printed,
    routes,
    rules,
    search,
    seating,
    transfer,
)

router = APIRouter()
for module in (
    routes,
    rules,
    seating,
    log,
    search,
    journal,
    imports,
    packs,
    prep,
    portraits,
    printed,
    maps,
    transfer,
    odds,
    forecast,
):
    router.include_router(module.router)
