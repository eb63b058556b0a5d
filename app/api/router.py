"""All the routes of the JSON API."""

from fastapi import APIRouter

from app.api import forecast, imports, log, odds, packs, portraits, prep, printed, routes, rules, seating, transfer

router = APIRouter()
for module in (routes, rules, seating, log, imports, packs, prep, portraits, printed, transfer, odds, forecast):
    router.include_router(module.router)
