"""The dice box, and odds for buttons."""

from fastapi import APIRouter

router = APIRouter(prefix="/c/{campaign_id}")
