"""How a fight is likely to go."""

from fastapi import APIRouter

router = APIRouter(prefix="/api/v1/campaigns/{campaign_id}")
