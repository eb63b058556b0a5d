"""All the routes of the JSON API."""

from fastapi import APIRouter

from app.api import forecast, imports, log, odds, portraits, prep, routes, rules, seating, transfer

router = APIRouter()
for module in (routes, rules, seating, log, imports, prep, portraits, transfer, odds, forecast):
    router.include_router(module.router)
