"""How a fight is likely to go."""

from fastapi import APIRouter

router = APIRouter(prefix="/c/{campaign_id}")
