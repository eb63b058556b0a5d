"""All the routes of the JSON API."""

from fastapi import APIRouter

from app.api import forecast, log, odds, prep, routes

router = APIRouter()
for module in (routes, log, prep, odds, forecast):
    router.include_router(module.router)
