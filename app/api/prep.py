"""The GM's preparation."""

from fastapi import APIRouter

router = APIRouter(prefix="/api/v1/campaigns/{campaign_id}")
