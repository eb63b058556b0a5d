"""All the routes of the JSON API."""

from fastapi import APIRouter

from app.api import forecast, log, odds, prep, routes, seating

router = APIRouter()
for module in (routes, seating, log, prep, odds, forecast):
    router.include_router(module.router)
