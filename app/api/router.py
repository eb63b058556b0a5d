"""All the routes of the JSON API."""

from fastapi import APIRouter

from app.api import forecast, imports, log, odds, prep, routes, seating

router = APIRouter()
for module in (routes, seating, log, imports, prep, odds, forecast):
    router.include_router(module.router)
